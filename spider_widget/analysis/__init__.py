"""Advice and game analysis, from the expert and from what a player sees alone.

`chances` puts a number on a view and on a plan, and `reasons` puts plans into words. `advice` and
`game_analysis` hold the public functions. Only `chances` uses Numba, and not until it is called.
"""
