"""Cards, moves, the shuffle and the rules. Start at `rules.py`."""
