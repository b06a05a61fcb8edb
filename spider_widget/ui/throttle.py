"""Keeps a burst of changes from flooding the page, without ever losing the last one."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from .timers import call_later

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
                call_later(wait, self._on_timer)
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
