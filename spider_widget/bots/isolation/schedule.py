"""Shares every bot's games among the workers, and gathers them in the order of the seeds."""

import threading
from collections.abc import Iterator, Sequence

from joblib import delayed

from spider_widget.bots.referee import Fault, Played, forfeit
from spider_widget.bots.runner import Outcome
from spider_widget.bots.workers import Run

from .batch import MAX_STOPS, Batch, Result
from .pipe import Entrant
from .process import Limits

BATCH_SIZE = 20
"""Whatever the number of workers, so that a bot which remembers earlier games gets one mark."""

_Key = tuple[int, int]  # of a batch: the number of its bot, and of its first game


def play_all(
    entrants: Sequence[Entrant], suits: int, seeds: list[int], limits: Limits, run: Run
) -> list[list[Played]]:
    """Each bot's games. Unless the run is cut short, every bot has one for every seed."""
    records = [_Record(suits, seeds) for _ in entrants]
    under_way: dict[_Key, Batch] = {}
    lock = threading.Lock()  # joblib takes the next task on a thread of its own
    is_over = False

    def tasks() -> Iterator[object]:
        # The bots take turns, so that after an interrupt they have deals in common.
        for first in range(0, len(seeds), BATCH_SIZE):
            for bot, entrant in enumerate(entrants):
                with lock:
                    if is_over:
                        return
                    if first > records[bot].last:
                        continue
                    batch = Batch(entrant, suits, seeds[first : first + BATCH_SIZE], limits)
                    under_way[bot, first] = batch
                yield delayed(_play)((bot, first), batch)

    def keep(finished: tuple[_Key, list[Result]]) -> int:
        (bot, first), results = finished
        with lock:
            records[bot].add(first, results)
            del under_way[bot, first]
        return sum(record.settled for record in records)

    try:
        # The bots think in their own processes, so threads are enough to referee them.
        run.do(tasks(), keep, prefer="threads", pre_dispatch="n_jobs")
    finally:
        with lock:
            is_over = True
        for (bot, first), batch in under_way.items():
            batch.cancel()
            records[bot].add(first, batch.results)
    return [record.games() for record in records]


def _play(key: _Key, batch: Batch) -> tuple[_Key, list[Result]]:
    return key, batch.play()


class _Record:
    """One bot's games. Which it forfeits follows from the order of the seeds, not of the work."""

    def __init__(self, suits: int, seeds: list[int]) -> None:
        self._suits, self._seeds = suits, seeds
        self._played: dict[int, Played] = {}
        self._stops: set[int] = set()
        self.last = len(seeds) - 1
        """The last game that the bot gets to play."""

    @property
    def settled(self) -> int:
        return len(self._played) + len(self._seeds) - 1 - self.last

    def add(self, first: int, results: list[Result]) -> None:
        last = self.last
        for n, (played, was_stopped) in enumerate(results[: max(0, last + 1 - first)], first):
            self._played[n] = played
            if not played.was_dealt:
                last = min(last, n)
            elif was_stopped:
                self._stops.add(n)
                ends = (end for end in range(n, n + MAX_STOPS) if self._ends_a_streak(end))
                last = min([last, *ends])
        if last < self.last:
            self.last = last
            self._played = {n: played for n, played in self._played.items() if n <= last}

    def games(self) -> list[Played]:
        games = [self._played[n] for n in sorted(self._played)]
        if unplayed := self._seeds[self.last + 1 :]:
            row = games[-1].row
            reason = row["reason"]
            if games[-1].was_dealt:
                reason = (
                    f"Not played, as the bot was stopped in {MAX_STOPS} games in a row. {reason}"
                )
            fault = Fault(Outcome(row["outcome"]), reason)
            games += [forfeit(self._suits, seed, fault) for seed in unplayed]
        return games

    def _ends_a_streak(self, n: int) -> bool:
        return all(n - back in self._stops for back in range(MAX_STOPS))
