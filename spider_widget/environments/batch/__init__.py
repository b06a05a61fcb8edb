"""Many v1 games at once, in Numba, on the solver's form of the game."""
