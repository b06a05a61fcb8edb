"""Keeps a burst of changes from flooding the page, without ever losing the last one."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

INTERVAL = 1 / 30


class Throttle:
    """Calls `send` at most once an interval, and always after the last request."""

    def __init__(self, send: Callable[[], None], lock: AbstractContextManager[object]) -> None:
        self._send = send
        self._lock = lock
        self._owed = False
        self._timer_is_set = False
        self._last = -INTERVAL

    def request(self) -> None:
        with self._lock:
            self._owed = True
            wait = self._last + INTERVAL - time.monotonic()
            if wait <= 0:
                self.flush()
            elif not self._timer_is_set:
                _call_later(wait, self._on_timer)
                self._timer_is_set = True

    def flush(self) -> None:
        """Send now, if anything is owed."""
        with self._lock:
            if self._owed:
                self._send()
                self._owed = False
                self._last = time.monotonic()

    def _on_timer(self) -> None:
        with self._lock:
            self._timer_is_set = False
            if self._owed:
                self.request()


def _call_later(seconds: float, callback: Callable[[], None]) -> None:
    # A thread fires even while a cell blocks the event loop, but Pyodide cannot start one.
    if sys.platform == "emscripten":
        asyncio.get_event_loop().call_later(seconds, callback)
    else:
        timer = threading.Timer(seconds, callback)
        timer.daemon = True
        timer.start()
