"""Remembers the games played on boards: in memory, and in a journal file if there is one."""
