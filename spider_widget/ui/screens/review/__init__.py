"""A copy of a game, on which nothing counts."""
