"""Writes and reads a game as a save, a line, a script or a page, and JSON and CSV for all."""
