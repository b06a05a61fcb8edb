"""Reads and writes positions, saves, scripts, rows and files."""
