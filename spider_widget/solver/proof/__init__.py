"""The searches that prove a position lost."""
