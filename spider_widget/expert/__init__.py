"""The expert bot: a search over the visible cards, guided by a network trained by self-play.

`bot` holds the public function, and imports without Numba. It imports `planning`, and so Numba,
only after `compiled.loading` has loaded it. `planning` runs `search` to find where a plan could
end, and then `rollouts` to choose between the best of those endpoints.
"""
