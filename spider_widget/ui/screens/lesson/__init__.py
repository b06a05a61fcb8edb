"""A lesson or a puzzle."""
