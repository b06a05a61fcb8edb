"""The game in Numba, shared by the solver and the expert, and the code that compiles it.

`cancelling` and `loading` need only the standard library. The other modules import Numba.
"""
