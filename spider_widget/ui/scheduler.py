"""Time and threads for the boards: all that happens later, or in the background, starts here.

Every callback runs with the game's lock held, so the features need no locks of their own.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar

from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import threads

_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")

Cancel = Callable[[], object]
"""Once this is called, with the lock held, none of a job's callbacks runs."""


class Clock:
    """Real time. Tests put a clock that they move by hand in its place."""

    def now(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel:
        """A thread fires even while a cell blocks the event loop, so that is the first choice."""
        cancelled = threading.Event()

        def wait() -> None:
            if not cancelled.wait(seconds):
                callback()

        if threads.try_to_start(wait, "spider-scheduler", daemon=True):
            return cancelled.set
        return asyncio.get_event_loop().call_later(seconds, callback).cancel


clock = Clock()


class Scheduler:
    def __init__(self, lock: AbstractContextManager[object]) -> None:
        self.lock = lock

    def now(self) -> float:
        """Seconds, from no particular start."""
        return clock.now()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel:
        cancelled = threading.Event()
        stop_waiting = clock.call_later(seconds, partial(self._call, callback, cancelled))

        def cancel() -> None:
            cancelled.set()
            stop_waiting()

        return cancel

    def in_background(
        self,
        work: Callable[[SearchControl], _T],
        *,
        done: Callable[[_T], None],
        failed: Callable[[BaseException], None],
        compiling: Callable[[], None] = lambda: None,
    ) -> Cancel:
        """Runs `work` without the lock, so it must touch only immutable or its own data."""
        cancelled = threading.Event()
        control = SearchControl(cancelled, partial(self._call, compiling, cancelled))

        def run() -> None:
            try:
                outcome = partial(done, work(control))
            except BaseException as error:  # noqa: BLE001 (a bot may raise anything)
                outcome = partial(failed, error)
            self._call(outcome, cancelled)

        clock.call_later(0, run)
        return cancelled.set

    def _call(self, callback: Callable[[], None], cancelled: threading.Event) -> None:
        with self.lock:
            if not cancelled.is_set():
                try:
                    callback()
                except Exception:
                    _logger.exception("A board's background job failed.")
