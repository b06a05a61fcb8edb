"""Plays moves at a pace that one can watch, without blocking the notebook."""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from threading import Event

from spider_widget.bots.places import in_words, place_of_bot
from spider_widget.bots.referee import ending_of
from spider_widget.bots.runner import Outcome, Runner
from spider_widget.compiled.cancelling import cancellable
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import Author, Change
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import Text, tr, verbatim
from spider_widget.support.arguments import quote
from spider_widget.ui.protocol.shapes import PlaybackAction, PlaybackState

from .bot_output import BotOutput
from .bot_thread import BotThread
from .scheduler import Job, Timer

MAX_DELAY = 3600
_MOVED_THE_GAME = tr(
    "The bot was stopped, as it changed the game itself. A bot only returns its move, and tries "
    "one out with view.after(move)."
)
SLOW_SECONDS = 5
_SLOW = tr("The bot is taking a long time. If it is stuck in a loop, Take over ends it.")
SPEEDS = (0.5, 1, 2, 4, 16)

_numbers = itertools.count(1)


def checked_delay(delay: float) -> float:
    if isinstance(delay, bool) or not isinstance(delay, Real):
        raise TypeError(f"delay must be a number of seconds, not {quote(delay)}.")
    if math.isnan(delay) or not 0 <= delay <= MAX_DELAY:
        raise ValueError(f"delay must be from 0 to {MAX_DELAY} seconds, not {quote(delay)}.")
    return float(delay)


class Playback:
    """Plays a list of moves, or a bot's. `SharedGame` ends it if anything else changes the game."""

    def __init__(
        self,
        game: Game,
        source: Iterable[Move] | Runner,
        delay: float,
        actor: Actor,
        output: BotOutput,
        refresh: Callable[[], None],
        on_stuck: Callable[[], None],
    ) -> None:
        self._author = Author(actor, f"playback-{next(_numbers)}")
        self.remark: Text | None = None
        """Why the bot stopped, or that it is slow."""
        self._game = game
        self._runner = source if isinstance(source, Runner) else None
        self._moves = deque(() if isinstance(source, Runner) else source)
        self._delay = delay
        self._output = output
        self._refresh = refresh
        self._speed: float = 1
        self._paused = False
        self._steps_owed = 0
        self._timer = Timer(store_of(game).lock)
        self._thinking = Job(store_of(game).lock, lambda: None)
        self._bot_thread = BotThread(store_of(game).lock, on_stuck)
        self._wait()

    @property
    def is_active(self) -> bool:
        return bool(self._moves or self._runner)

    @property
    def is_moving(self) -> bool:
        """Whether a move will come without a press of Step or Resume."""
        return self.is_active and bool(self._steps_owed or not self._paused)

    def describe(self) -> PlaybackState | None:
        if not self.is_active:
            return None
        return {
            "moves_left": None if self._runner else len(self._moves),
            "paused": self._paused,
            "speed": self._speed,
            "speeds": list(SPEEDS),
        }

    def control(self, action: PlaybackAction, speed: float = 1) -> None:
        match action:
            case "pause":
                self._paused = True
            case "resume":
                self._paused, self._steps_owed = False, 0
            case "step":
                self._paused = True
                self._steps_owed += 1
            case "speed" if speed in SPEEDS:
                self._speed = float(speed)
            case "stop":
                self.end()
        self._wait()
        self._refresh()

    def end(self) -> None:
        self._runner = None
        self._moves.clear()
        self._timer.cancel()
        self._thinking.cancel()
        self._bot_thread.end()
        if self.remark is _SLOW:
            self.remark = None

    def made(self, change: Change) -> bool:
        return change.author.id == self._author.id

    def give_way(self) -> bool:
        """Ends, as someone else has changed the game. Returns whether it has a remark on that."""
        self.end()
        if was_the_bot := self._bot_thread.is_current:
            self.remark = _MOVED_THE_GAME
        return was_the_bot

    def _wait(self) -> None:
        if self._thinking.is_working:
            return
        self._timer.cancel()
        if self.is_moving:
            seconds = 0 if self._steps_owed else self._delay / self._speed
            self._timer.start(seconds, self._advance)

    def _advance(self) -> None:
        if self._moves:
            self._steps_owed = max(0, self._steps_owed - 1)
            self._play(self._moves.popleft())
            self._wait()
        elif self._runner:
            self._ask(self._runner)

    def _ask(self, runner: Runner) -> None:
        """In the background, so that a slow bot holds up neither the board nor a cell."""
        history = store_of(self._game).history

        def think() -> list[Move] | Text:
            """Gives the bot's moves, or why it has stopped."""
            result: list[Move] | Outcome | BaseException
            try:
                with self._output.capturing(), cancellable(Event()):  # the bot's thread ends it
                    result = self._bot_thread.run(partial(runner.next, history.position))
            except BaseException as error:  # noqa: BLE001 (a bot may raise anything)
                if self.is_active:
                    self._output.write_traceback(error)
                result = error
            return result if isinstance(result, list) else _why_it_stopped(result, runner, history)

        self._thinking.start(think, self._on_answer)
        self._timer.start(SLOW_SECONDS, partial(self._say, _SLOW))

    def _say(self, remark: Text | None) -> None:
        self.remark = remark
        self._refresh()

    def _on_answer(self, answer: list[Move] | Text) -> None:
        if isinstance(answer, Text):
            self.remark = answer
            self.control("stop")
            return
        self._timer.cancel()
        if self.remark:
            self._say(None)
        self._moves.extend(answer)
        if self.is_moving:
            self._advance()

    def _play(self, move: Move) -> None:
        """Redoes the move if it is the next in the history, so that the rest is not dropped."""
        store = store_of(self._game)
        played, length = store.history.played, store.history.length
        if played < length and store.history.turn(played + 1)[0] == move:
            store.act(self._author, self._game.redo)
        else:
            store.play([move], self._author)


def _why_it_stopped(result: Outcome | BaseException, runner: Runner, history: History) -> Text:
    fault, _ = ending_of(result, runner, history, place_of_bot(runner.bot))
    why = verbatim(fault.message)
    if isinstance(result, BaseException):
        why = tr("The bot stopped. {error}", error=why)
    if not fault.place:
        return why
    place = in_words(fault.place)
    return Text(lambda language: f"{why.into(language)}\n{place.into(language)}")
