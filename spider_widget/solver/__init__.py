"""The solver, which searches for a win with every card known.

The `solve` and `review` modules hold the public functions, and import without Numba. They import
`search`, and so Numba, only after `compiled.loading` has loaded it. `search` runs `beam` to find a
win, `proof` to prove a loss, and `shortening` on any win found.
"""
