"""The Numba form of the game, which the solver and the expert share, and how it is compiled."""
