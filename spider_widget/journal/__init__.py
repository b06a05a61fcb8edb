"""Remembers a player in SQLite: their games, mistakes, lessons and settings.

`schema.py` has the tables, and `database.py` is the way to them. A `Recorder` follows one game, and
its `Saver` stores what has changed.
"""
