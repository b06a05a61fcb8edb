"""Runs a watched bot, and ends one that does not return once it is no longer wanted."""

import logging
import threading
from collections.abc import Callable
from typing import TypeVar

from spider_widget.compiled import loading
from spider_widget.engine.game.lock import GameLock
from spider_widget.i18n.text import tr

from .scheduler import Timer

GRACE_SECONDS = 1.0
STUCK = tr(
    "The bot is stuck, and could not be ended. It runs on until you restart the kernel. "
    "Look for a loop or a wait that never ends."
)
_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


class BotEnded(BaseException):
    """Raised within a bot, just as an interrupt is within a cell."""


class BotThread:
    """`on_stuck` is called, with the game's lock, if the bot outlasts being ended."""

    def __init__(self, lock: GameLock, on_stuck: Callable[[], None]) -> None:
        self._timer = Timer(lock)
        self._on_stuck = on_stuck
        self._mutex = threading.RLock()
        self._is_ended = False
        self._thread: int | None = None

    @property
    def is_current(self) -> bool:
        """Whether the bot itself is the caller."""
        return self._thread == threading.get_ident()

    def run(self, ask_the_bot: Callable[[], _T]) -> _T:
        """It may raise `BotEnded`, which then never comes after it has returned."""
        try:
            try:
                self._thread = threading.get_ident()
                if self._is_ended:  # just before it began
                    raise BotEnded
                return ask_the_bot()
            finally:
                self._leave()
        finally:
            self._leave()  # again, as the one `BotEnded` may have cut the first short

    def _leave(self) -> None:
        with self._mutex:
            self._thread = None  # a `BotEnded` that is on its way arrives by the end of this call

    def end(self) -> None:
        """A bot gets a moment to return by itself."""
        self._is_ended = True
        if self._thread is not None and not self._timer.is_waiting:
            self._timer.start(GRACE_SECONDS, self._interrupt)

    def _interrupt(self) -> None:
        if loading.is_loading():  # for which the bot is only waiting
            self.end()
            return
        import ctypes  # which a browser's Python need not have

        with self._mutex:
            if self._thread is None:
                return
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread), ctypes.py_object(BotEnded)
            )
        self._timer.start(2 * GRACE_SECONDS, self._check)

    def _check(self) -> None:
        if self._thread is not None:
            _logger.warning(STUCK)  # for a board that has been closed
            self._on_stuck()
