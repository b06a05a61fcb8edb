"""Plays moves at a pace that one can watch, without blocking the notebook."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable
from numbers import Real

from spider_widget.bots.runner import REASONS, Outcome, Runner, fault
from spider_widget.engine.core.arguments import quote
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.game import Game
from spider_widget.ui.protocol.snapshot import Json
from spider_widget.ui.timers import call_later

MAX_DELAY = 3600
SPEEDS = (0.5, 1, 2, 4, 16)

_logger = logging.getLogger("spider_widget")


def checked_delay(delay: float) -> float:
    if isinstance(delay, bool) or not isinstance(delay, Real):
        raise TypeError(f"delay must be a number of seconds, not {quote(delay)}.")
    if math.isnan(delay) or not 0 <= delay <= MAX_DELAY:
        raise ValueError(f"delay must be from 0 to {MAX_DELAY} seconds, not {quote(delay)}.")
    return float(delay)


class Playback:
    """Plays a list of moves, or a bot's. It ends if anything else changes the game.

    Every method but the timer's is called with the game's lock held.
    """

    def __init__(
        self, game: Game, source: Iterable[Move] | Runner, delay: float, changed: Callable[[], None]
    ) -> None:
        self._game = game
        self._runner = source if isinstance(source, Runner) else None
        self._moves = deque(() if isinstance(source, Runner) else source)
        self._delay = delay
        self._changed = changed
        self._speed: float = 1
        self._paused = False
        self._steps_owed = 0
        self._thinking = False
        self._revision = game._revision
        self._ticket = 0  # a timer acts only if its ticket is still the latest
        self._ending = None if self._moves or self._runner else ""  # once set, it has ended
        self._wait()

    @property
    def active(self) -> bool:
        return self._ending is None and self._revision == self._game._revision

    @property
    def made_last_change(self) -> bool:
        """For the game's subscribers, who hear of each change as it is made."""
        return self._revision == self._game._revision

    def describe(self) -> Json | None:
        """For the page's controls."""
        if not self.active:
            return None
        return {
            "moves_left": None if self._runner else len(self._moves),
            "paused": self._paused,
            "speed": self._speed,
            "speeds": list(SPEEDS),
        }

    def remark(self) -> str | None:
        """Why a bot stopped, until the game moves on."""
        return self._ending or None if self._revision == self._game._revision else None

    def control(self, command: Json) -> None:
        match command:
            case {"action": "pause"}:
                self._paused = True
            case {"action": "resume"}:
                self._paused, self._steps_owed = False, 0
            case {"action": "step"}:
                self._paused = True
                self._steps_owed += 1
            case {"action": "speed", "speed": speed} if speed in SPEEDS:
                self._speed = float(speed)
            case {"action": "stop"}:
                self._ending = ""
        self._wait()
        self._changed()

    def _wait(self) -> None:
        self._ticket = ticket = self._ticket + 1
        if self.active and (self._steps_owed or not self._paused):
            seconds = 0 if self._steps_owed else self._delay / self._speed
            call_later(seconds, lambda: self._on_timer(ticket))

    def _on_timer(self, ticket: int) -> None:
        game = self._game
        with game._lock:
            if ticket != self._ticket or not self.active or self._thinking:
                return
            runner, position = None if self._moves else self._runner, game.position
            self._thinking = runner is not None
        ending = None
        if runner:
            # Unlocked, so that a slow bot holds up neither the board nor a cell.
            try:
                answer = runner.next(position)
            except (Exception, SystemExit) as error:
                _logger.exception("The bot failed.")
                ending = f"The bot stopped. {fault(error)}"
            else:
                if isinstance(answer, Outcome):
                    ending = REASONS[answer]
                else:
                    self._moves.extend(answer)
        with game._lock:
            self._thinking = False
            self._advance(ending)

    def _advance(self, ending: str | None) -> None:
        if not self.active:
            return
        if self._moves and (self._steps_owed or not self._paused):
            move = self._moves.popleft()
            self._steps_owed = max(0, self._steps_owed - 1)
            self._ending = None if self._moves or self._runner else ""
            self._revision += 1  # first, so that the snapshot of this move finds us still active
            self._play(move)
        elif ending is not None:
            self._ending = ending
            self._changed()
        self._wait()

    def _play(self, move: Move) -> None:
        """Redoes the move if it is the next in the history, so that the rest is not dropped."""
        game = self._game
        if any(move == redone for redone, _ in game._turns[game._played : game._played + 1]):
            game.redo()
        else:
            game.play(move)
