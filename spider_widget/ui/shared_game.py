"""What all the boards of one game have in common."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from spider_widget.bots.runner import Runner
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.changes import Actor, Author, Change
from spider_widget.engine.game.game import Game, store_of

from .features.bot_output import BotOutput
from .features.playback import Playback
from .features.turn_log import TurnLog
from .scheduler import Scheduler

_LONGEST_CLOCK = 10**9


class SharedGame:
    """Lives from when a game's first board opens until its last one closes."""

    _of_game: ClassVar[dict[Game, "SharedGame"]] = {}

    def __init__(self, game: Game, scheduler: Scheduler) -> None:
        self.game = game
        self.scheduler = scheduler
        self.playback: Playback | None = None
        """The newest. It stays after its end, for its remark, until the game moves on."""
        self.output = BotOutput()
        self.turns = TurnLog(store_of(game).history)
        self.seconds = 0.0
        self._boards: list[Callable[[], None]] = []

    @classmethod
    def join(
        cls, game: Game, refresh: Callable[[], None], scheduler: Scheduler | None = None
    ) -> "SharedGame":
        """Adds a board. `refresh` is called when there is news other than a change to the game."""
        store = store_of(game)
        if game not in cls._of_game:
            cls._of_game[game] = cls(game, scheduler or Scheduler(store.lock))
            store.listen(cls._of_game[game])
        shared = cls._of_game[game]
        shared._boards.append(refresh)  # noqa: SLF001 (this class's own)
        return shared

    def leave(self, refresh: Callable[[], None]) -> None:
        self._boards.remove(refresh)
        if not self._boards:
            self.stop_playback()
            store_of(self.game).stop_listening(self)
            del self._of_game[self.game]

    def on_change(self, change: Change) -> None:
        self.turns.on_change(change)
        if self.playback and change.author != self.playback.author:
            self.playback.end()
            self.playback = None
        if change.starts_over:
            self.seconds, self.output = 0.0, BotOutput()

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        pass

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        """Starts a playback, in place of any that any board has started."""
        if self.playback:
            self.playback.end()
        self.output = BotOutput()
        self.playback = playback = Playback(
            self.game, self.scheduler, source, delay, actor, self.output, self._refresh
        )
        self._refresh()
        return playback

    def stop_playback(self) -> None:
        if self.playback and self.playback.is_active:
            self.playback.control("stop")

    def note_clock(self, seconds: object) -> None:
        """The page runs the clock. It is kept here for other pages, and to outlast a reload."""
        if isinstance(seconds, int | float) and self.seconds < seconds < _LONGEST_CLOCK:
            self.seconds = float(seconds)

    def _refresh(self) -> None:
        for refresh in self._boards.copy():
            refresh()
