"""Finds lessons in positions from real games. It needs Numba, and the lessons do not."""
