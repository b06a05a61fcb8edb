"""Reads and writes position text, view text, JSON and rows."""
