"""The player's game, which is recorded."""
