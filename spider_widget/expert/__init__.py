"""The expert bot: a search over the visible cards, judged by a network fitted in self-play.

`asking` is the way in, and needs only the standard library to be imported. It imports `planning`,
and so Numba, once the solver's `loading` has made it ready.
"""
