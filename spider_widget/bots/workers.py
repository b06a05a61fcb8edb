"""Hands games to joblib's workers, shows the progress, and outlasts an interrupt."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from joblib import Parallel, delayed
from joblib.parallel import MultiprocessingBackend, get_active_backend

from spider_widget.support.progress_bar import progress_bar

from .generators import Generators
from .packing import Parcel
from .runner import Bot

_T = TypeVar("_T")

# loky's and Dask's errors, by name, as Dask need not be installed and a browser has no loky.
_DEATHS = ("TerminatedWorkerError", "KilledWorker")


@contextmanager
def _safe_start() -> Iterator[None]:
    """Otherwise a new worker would take a random.py in the current folder for Python's own."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop("PYTHONSAFEPATH", None)


class Run:
    """One call's worth of games, which number `total`."""

    def __init__(self, jobs: int, total: int, progress: bool) -> None:
        self._jobs, self._total, self._progress = jobs, total, progress
        self._cause = "Interrupted"

    def do(self, tasks: Iterable[object], keep: Callable[[Any], int], **options: str) -> None:
        """Runs joblib's `tasks`. `keep` takes each result, and says how many games are finished."""
        if isinstance(get_active_backend()[0], MultiprocessingBackend):
            # That one gives no result before the last, and waits for ever for a dead worker.
            options["backend"] = "loky"
        finished = 0
        try:
            with _safe_start(), progress_bar(self._total, "game", shown=self._progress) as bar:
                pool = Parallel(
                    self._jobs, return_as="generator_unordered", batch_size=1, **options
                )
                for result in pool(tasks):
                    before, finished = finished, keep(result)
                    bar.update(finished - before)
        except KeyboardInterrupt:
            pass
        except Exception as error:
            # A pool that breaks at once, with no death, could not load the bot. Its error says why.
            broke_later = isinstance(error, BrokenExecutor) and finished
            if not broke_later and type(error).__name__ not in _DEATHS:
                raise
            self._cause = "A worker process died"

    def play_each(
        self, play: Callable[[Bot, int], _T], bot: Bot, seeds: list[int]
    ) -> dict[int, _T]:
        """What `play(bot, seed)` gives for the games that finish, in order and by their index."""
        games: dict[int, _T] = {}

        def keep(result: tuple[int, _T]) -> int:
            games[result[0]] = result[1]
            return len(games)

        parcel = Parcel(bot)
        self.do((delayed(_play)(n, play, parcel, seed) for n, seed in enumerate(seeds)), keep)
        return dict(sorted(games.items()))

    def warn_if_cut_short(self, finished: int) -> None:
        """The warning points at whoever called the caller."""
        if finished < self._total:
            message = f"{self._cause}: the report has only {finished} of {self._total} games."
            warnings.warn(message, RuntimeWarning, stacklevel=3)


def _play(index: int, play: Callable[[Bot, int], _T], parcel: Parcel, seed: int) -> tuple[int, _T]:
    with Generators.for_deal(seed).borrowed():
        return index, play(parcel.bot, seed)
