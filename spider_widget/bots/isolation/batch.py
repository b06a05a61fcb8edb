"""Plays some of one bot's games in one process, and starts another whenever that one ends."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from typing import NamedTuple

from spider_widget.bots.generators import Generators
from spider_widget.bots.places import Place
from spider_widget.bots.referee import BotError, Played, forfeit, play_game
from spider_widget.bots.runner import Outcome
from spider_widget.support import threads

from .pipe import Entrant
from .process import BotProcess, Limits

MAX_STOPS = 5
"""A bot whose process ends in so many games in a row forfeits the rest."""

_WATCH_SECONDS = 0.05
_REST_PER_WATCH = 5  # so that measuring a large bot does not take its core


class Result(NamedTuple):
    played: Played
    was_stopped: bool
    """Whether the game cost the bot its process."""


class Batch:
    """A task for a worker. In the caller's own process, it can also be read and cancelled."""

    def __init__(self, entrant: Entrant, suits: int, seeds: list[int], limits: Limits) -> None:
        self.results: list[Result] = []
        self._arguments = entrant, suits, seeds, limits
        self._entrant, self._suits, self._seeds, self._limits = self._arguments
        self._process: BotProcess | None = None
        self._home: Place | None = None
        self._lock = threading.Lock()
        self._is_cancelled = False

    def __reduce__(self) -> tuple[Callable[..., "Batch"], tuple[object, ...]]:
        return Batch, self._arguments

    def play(self) -> list[Result]:
        """The results, which end early if the bot cannot load or is stopped too often."""
        try:
            # The other thread waits on pipes. This one stays free to watch, and to be interrupted.
            games = threads.submit(self._play_games, "spider-referee")
            taken = 0.0
            while not wait([games], max(_WATCH_SECONDS, _REST_PER_WATCH * taken)).done:
                started = time.thread_time()
                if process := self._process:
                    process.enforce_limits()
                taken = time.thread_time() - started
            games.result()
        finally:
            self.cancel()
        return self.results

    def cancel(self) -> None:
        """When this returns, the batch has no process, and `results` will not change."""
        with self._lock:
            self._is_cancelled = True
            if self._process:
                self._process.end()

    def _play_games(self) -> None:
        stops = 0
        try:
            for seed in self._seeds:
                result = self._play_game(seed)
                with self._lock:
                    if self._is_cancelled or result is None:
                        return
                    self.results.append(result)
                stops = stops + 1 if result.was_stopped else 0
                if stops == MAX_STOPS or not result.played.was_dealt:
                    return
        finally:
            if self._process:
                self._process.close()

    def _play_game(self, seed: int) -> Result | None:
        process = self._process
        if process is None or process.has_ended:
            if (process := self._start()) is None:
                return None
            try:
                self._home = process.load()
            except BotError as error:
                lost = forfeit(self._suits, seed, error.fault)
                return Result(lost._replace(output=process.output), True)
        process.begin_game(Generators.for_deal(seed))
        played = play_game(process, self._home, self._suits, seed, self._limits.max_moves)
        failed = played.row["outcome"] in (Outcome.ERROR, Outcome.TIMEOUT)
        was_stopped = failed and process.has_ended
        return Result(process.end_game(played), was_stopped)

    def _start(self) -> BotProcess | None:
        with self._lock:
            if self._is_cancelled:
                return None
            if self._process:
                self._process.close()
            self._process = BotProcess(self._entrant, self._limits)
            return self._process
