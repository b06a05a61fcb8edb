"""Time and threads for the boards: all that happens later, or in the background, starts here.

Timers and jobs are used with the game's lock held, and call back with it held.
"""

import asyncio
import contextvars
import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from spider_widget.compiled.cancelling import cancellable
from spider_widget.engine.game.lock import GameLock
from spider_widget.support import threads

_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


class Clock:
    """Real time. Tests put a clock that they move by hand in its place."""

    def now(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        """Returns a function that cancels the call.

        A thread fires even while a cell blocks the event loop, so that is the first choice.
        JupyterLite has no threads.
        """
        cancelled, waiting = threading.Event(), [callback]

        def wait() -> None:
            cancelled.wait(seconds)
            for call in waiting.copy():
                call()

        def cancel() -> None:
            waiting.clear()  # now, so that the thread keeps no closed board alive
            cancelled.set()

        if threads.try_to_start(wait, "spider-scheduler", daemon=True):
            return cancel
        if not threading.main_thread().is_alive():  # Python is shutting down
            return lambda: None
        return asyncio.get_event_loop().call_later(seconds, callback).cancel


clock = Clock()


def now() -> float:
    """Seconds, from no particular start."""
    return clock.now()


def _call_locked(lock: GameLock, callback: Callable[[], None]) -> None:
    try:
        lock.run(callback)
    except Exception:
        _logger.exception("A board's background job failed.")


class Timer:
    """Makes one call later. Starting it again replaces that call."""

    def __init__(self, lock: GameLock) -> None:
        self._lock = lock
        self._stop_waiting: Callable[[], object] | None = None
        self.is_waiting = False

    def start(self, seconds: float, callback: Callable[[], None]) -> None:
        def fire() -> None:
            if self._stop_waiting is stop_waiting:
                self._stop_waiting, self.is_waiting = None, False
                callback()

        self.cancel()
        stop_waiting = clock.call_later(seconds, partial(_call_locked, self._lock, fire))
        self._stop_waiting, self.is_waiting = stop_waiting, True

    def cancel(self) -> None:
        if self._stop_waiting:
            self._stop_waiting()
        self._stop_waiting, self.is_waiting = None, False


class _Task(NamedTuple):
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None] | None
    compiling: Callable[[], None] | None
    cancelled: threading.Event


class Job:
    """Slow work, one piece at a time and on one thread. A new piece cancels the last.

    `show` is called after each of a piece's callbacks.
    """

    def __init__(self, lock: GameLock, show: Callable[[], None]) -> None:
        self._lock = lock
        self._show = show
        self._delay = Timer(lock)
        self._task: _Task | None = None
        self._thread_is_busy = False

    @property
    def is_working(self) -> bool:
        return self._task is not None

    def start(
        self,
        work: Callable[[], _T],
        done: Callable[[_T], None],
        *,
        failed: Callable[[Exception], None] | None = None,
        compiling: Callable[[], None] | None = None,
        delay: float = 0,
    ) -> None:
        """Runs `work` without the lock, so it must touch only immutable data, or its own.

        Args:
            work: Its search is stopped by `cancel`.
            done: Is given the result.
            failed: Is given the error, which is logged in any case.
            compiling: Is called if the work has to wait for the compiler.
            delay: Seconds to wait first, for work that the next move would replace.
        """
        self.cancel()
        self._task = _Task(work, done, failed, compiling, threading.Event())
        if delay:
            self._delay.start(delay, self._launch)
        else:
            self._launch()

    def cancel(self) -> None:
        """After this, none of the callbacks runs."""
        self._delay.cancel()
        if self._task:
            self._task.cancelled.set()
        self._task = None

    def _launch(self) -> None:
        if self._task and not self._thread_is_busy and not self._delay.is_waiting:
            self._thread_is_busy = True
            clock.call_later(0, partial(self._run, self._task))

    def _run(self, task: _Task) -> None:
        # What the callbacks set off must not be cancelled along with this work.
        tell = partial(self._tell, task, task.compiling)
        compiling = partial(contextvars.copy_context().run, _call_locked, self._lock, tell)
        outcome: Callable[[], None] | None = None
        try:
            if not task.cancelled.is_set():
                with cancellable(task.cancelled, compiling):
                    outcome = partial(task.done, task.work())
        except Exception as error:
            if not task.cancelled.is_set():
                _logger.exception("A board's background job failed.")
                outcome = task.failed and partial(task.failed, error)
        finally:
            _call_locked(self._lock, partial(self._finish, task, outcome))

    def _tell(self, task: _Task, news: Callable[[], None] | None) -> None:
        if news and task is self._task:
            news()
            self._show()

    def _finish(self, task: _Task, outcome: Callable[[], None] | None) -> None:
        self._thread_is_busy = False
        if task is self._task:
            self._task = None
            if outcome:
                outcome()
            self._show()
        self._launch()
