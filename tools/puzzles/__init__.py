"""Mines the puzzles of `Course.puzzles()` from the bots' games. See docs/reference/puzzles.md."""
