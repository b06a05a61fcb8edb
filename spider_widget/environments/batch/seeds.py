"""The seeds of each game's deals to come."""

import numpy as np

from spider_widget.compiled.compiler import Array, jit_entry
from spider_widget.environments.episodes import next_seeds

_AHEAD = 64


class Seeds:
    """A generator for each game. Seeds are drawn ahead, since a call costs as much as a step."""

    def __init__(self, generators: list[np.random.Generator]) -> None:
        self._generators = generators
        self._drawn = np.zeros((len(generators), _AHEAD), np.uint64)
        self._used = np.zeros(len(generators), np.int64)
        for row, generator in enumerate(generators):
            self.restart(row, generator)

    def restart(self, row: int, generator: np.random.Generator) -> None:
        self._generators[row] = generator
        self._drawn[row] = next_seeds(generator, _AHEAD)
        self._used[row] = 0

    def take(self, rows: Array) -> Array:
        """The next seed of each of `rows`."""
        seeds = np.empty(len(rows), np.uint64)
        if _take(self._drawn, self._used, rows, seeds):
            for row in rows[self._used[rows] == _AHEAD]:
                self.restart(row, self._generators[row])
        return seeds


@jit_entry
def _take(drawn: Array, used: Array, rows: Array, seeds: Array) -> bool:
    """Fills `seeds`, and returns whether a game has used its last."""
    ran_out = False
    for index, row in enumerate(rows):
        seeds[index] = drawn[row, used[row]]
        used[row] += 1
        ran_out |= used[row] == _AHEAD
    return ran_out
