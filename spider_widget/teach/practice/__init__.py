"""Helps a player to improve: their own mistakes as exercises, their weak spots, and puzzles."""
