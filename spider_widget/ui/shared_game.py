"""What all the boards of one game have in common."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from spider_widget.bots.runner import Runner
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.changes import Actor, Author, Change
from spider_widget.engine.game.game import Game, store_of
from spider_widget.journal.recorder import Recorder

from .features.bot_output import BotOutput
from .features.past_games import PastGames
from .features.playback import Playback
from .features.turn_log import TurnLog
from .scheduler import Scheduler


class SharedGame:
    """Lives from when a game's first board opens until its last one closes."""

    _of_game: ClassVar[dict[Game, "SharedGame"]] = {}

    def __init__(self, game: Game, scheduler: Scheduler, recorder: Recorder) -> None:
        self.game = game
        self.scheduler = scheduler
        self.playback: Playback | None = None
        """The newest. It stays after its end, for its remark, until the game moves on."""
        self.output = BotOutput()
        self.turns = TurnLog(store_of(game).history)
        self.past = PastGames(recorder, scheduler, self._refresh)
        store_of(game).on_analysis = self.past.note_loss
        self._boards: list[Callable[[], None]] = []

    @classmethod
    def join(
        cls,
        game: Game,
        refresh: Callable[[], None],
        record: Callable[[], Recorder],
        scheduler: Scheduler | None = None,
    ) -> "SharedGame":
        """Adds a board. `refresh` is called when there is news other than a change to the game."""
        store = store_of(game)
        if game not in cls._of_game:
            cls._of_game[game] = cls(game, scheduler or Scheduler(store.lock), record())
            store.listen(cls._of_game[game])
        shared = cls._of_game[game]
        shared._boards.append(refresh)  # noqa: SLF001 (this class's own)
        return shared

    def leave(self, refresh: Callable[[], None]) -> None:
        self._boards.remove(refresh)
        if not self._boards:
            self.stop_playback()
            self.past.close()
            store_of(self.game).stop_listening(self)
            store_of(self.game).on_analysis = None
            del self._of_game[self.game]

    def on_change(self, change: Change) -> None:
        self.turns.on_change(change)
        self.past.on_change(change)
        if self.playback and change.author != self.playback.author and not self.playback.give_way():
            self.playback = None
        if change.starts_over:
            self.output = BotOutput()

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

    def replay_from_start(self, delay: float) -> None:
        moves, store = self.game.moves, store_of(self.game)
        with store.changed_by(Author(Actor.REPLAY)):
            store.seek(0)
        self.play_back(moves, delay, Actor.REPLAY)

    def _refresh(self) -> None:
        for refresh in self._boards.copy():
            refresh()
