"""The seeds of each game's deals to come."""

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.environments.episodes import next_seeds

_AHEAD = 64


class Seeds:
    """A generator for each game, as Gymnasium seeds it.

    Making one costs as much as a hundred steps, and calling it as much as one. So it is made when
    it is first needed, and seeds are drawn ahead.
    """

    def __init__(self, sources: list[int]) -> None:
        self.sources = sources
        """What each game's generator was seeded with."""
        self._generators: dict[int, np.random.Generator] = {}
        self._drawn = np.zeros((len(sources), _AHEAD), np.uint64)
        self._used = np.full(len(sources), _AHEAD)

    def restart(self, row: int, source: int) -> None:
        self.sources[row] = source
        self._generators.pop(row, None)
        self._used[row] = _AHEAD

    def take(self, rows: Array) -> Array:
        """The next seed of each of `rows`."""
        for row in rows[self._used[rows] == _AHEAD].tolist():
            if row not in self._generators:
                self._generators[row] = np.random.default_rng(self.sources[row])
            self._drawn[row] = next_seeds(self._generators[row], _AHEAD)
            self._used[row] = 0
        used = self._used[rows]
        self._used[rows] = used + 1
        seeds: Array = self._drawn[rows, used]
        return seeds
