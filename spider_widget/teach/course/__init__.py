"""Lessons as data: goals, course files, checks and progress files."""
