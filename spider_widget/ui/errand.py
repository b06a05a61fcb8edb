"""Slow work done for a board in the background, so that the board stays live."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar

from spider_widget.compiled.control import SearchControl

_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


class Errand:
    """Runs `work` in a thread. Its callbacks run with the lock held, and never after `cancel`."""

    def __init__(
        self,
        lock: AbstractContextManager[object],
        work: Callable[[SearchControl], _T],
        *,
        done: Callable[[_T], None],
        failed: Callable[[Exception], None],
        compiling: Callable[[], None],
    ) -> None:
        self._lock = lock
        self._watch = SearchControl(on_compile=lambda: self._report(compiling))

        def run() -> None:
            try:
                outcome = partial(done, work(self._watch))
            except Exception as error:
                _logger.exception("The search failed.")
                outcome = partial(failed, error)
            self._report(outcome)

        threading.Thread(target=run, name="spider-errand", daemon=True).start()

    def cancel(self) -> None:
        """The caller holds the lock."""
        self._watch.cancel.set()

    def _report(self, callback: Callable[[], None]) -> None:
        with self._lock:
            if not self._watch.cancel.is_set():
                callback()
