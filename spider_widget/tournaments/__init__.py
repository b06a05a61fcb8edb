"""Grades bots: reads what pupils hand in, has it played, and ranks it."""
