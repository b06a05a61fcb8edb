"""Search with every card known.

`solving` and `reviewing` are the way in, and need only the standard library to be imported. They
import `search`, and so Numba, once `loading` has made it ready.
"""
