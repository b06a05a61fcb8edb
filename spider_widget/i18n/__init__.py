"""Everything that a player or a pupil reads, in each language.

`text.tr` makes a message, `languages` finds a catalogue, and `python -m tools.languages` keeps the
files in `catalogues/` in step with the code.
"""
