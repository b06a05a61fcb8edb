"""A game's lock, and the calls that wait until it is released.

Users' code and the disk never run under the lock. Whatever needs them is put off with
`afterwards`, and the same thread calls it once it holds the lock no more.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

PATIENCE_SECONDS = 0.25
"""How long a change gives way to the calls that another thread's change has set off."""

_logger = logging.getLogger("spider_widget")


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.waiting: deque[Callable[[], object]] = deque()
        self.is_calling = False


_this_thread = _ThisThread()


def afterwards(call: Callable[[], object]) -> None:
    """Use it within `GameLock.run`, which makes such calls, in order, before it returns."""
    _this_thread.waiting.append(call)


class GameLock:
    """To read several things at one moment, hold `still`. To change anything, use `run`.

    Threads take turns to change a game, so that a subscriber finds it as the change left it. A turn
    is only a courtesy, and so cannot deadlock: no reader and no subscriber waits for one, and a
    slow one is overtaken.
    """

    def __init__(self) -> None:
        self.still = threading.RLock()
        self.is_held: Callable[[], bool] = self.still._is_owned  # type: ignore[attr-defined]
        """Whether this thread holds the lock. `threading.Condition` asks in the same way."""
        self._turn = threading.RLock()
        self._turns_taken = 0

    # This is no context manager, since an interrupt could leave one with the lock held.
    def run(self, action: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Calls `action` with the lock held, and then whatever was put off until afterwards."""
        if self.is_held():
            return action(*arguments)
        thread, turn = _this_thread, self._turn
        was_calling = thread.is_calling
        if not turn.acquire(False):
            turn = _taken() if was_calling else self._wait_for_turn()
        try:
            self._turns_taken += 1
            with self.still:
                return action(*arguments)
        finally:
            try:
                thread.is_calling, waiting = True, thread.waiting
                while waiting:
                    try:
                        waiting.popleft()()
                    except Exception:
                        _logger.exception("A board failed to follow a change. The change stands.")
            finally:
                thread.is_calling = was_calling
                turn.release()

    def _wait_for_turn(self) -> "threading.RLock":
        while True:
            turn, taken = self._turn, self._turns_taken
            if turn.acquire(timeout=PATIENCE_SECONDS):
                return turn
            if taken == self._turns_taken:
                self._turn = turn = _taken()  # so that nobody waits for the slow one again
                return turn


def _taken() -> "threading.RLock":
    turn = threading.RLock()
    turn.acquire()
    return turn
