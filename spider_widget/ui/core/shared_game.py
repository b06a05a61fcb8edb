"""What all the boards of one game have in common."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from spider_widget.bots.places import in_words, place_of_error
from spider_widget.bots.runner import Runner, describe_error
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.changes import PERSONS, PLAY, Actor, Author, Change
from spider_widget.engine.game.findings import Findings
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.engine.game.lock import afterwards
from spider_widget.journal.memory import Memory
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.messages.text import NO_TEXT, tr
from spider_widget.ui.protocol.messages import Notice

from .bot_output import BotOutput
from .bot_thread import STUCK
from .playback import Playback
from .scheduler import Timer
from .turn_log import TurnLog

SAVE_SECONDS = 0.5
"""The longest that a move waits to be recorded. The end of a cell records it sooner."""
RETRY_SECONDS = 2.0
"""How often a journal that is failing is tried again."""


class SharedGame:
    """Lives from when a game's first board opens until its last one closes."""

    _of_game: ClassVar[dict[Game, "SharedGame"]] = {}

    def __init__(self, game: Game, memory: Memory, is_real_game: Callable[[], bool]) -> None:
        self.game = game
        self.memory = memory
        self._store = store = store_of(game)
        self.playback: Playback | None = None
        """The newest. It stays after its end, for its remark, until the game moves on."""
        self.output = BotOutput()
        self.turns = TurnLog()
        self.recorder = Recorder(game, memory, is_real_game)
        self.strict_boards: set[object] = set()
        """Those whose `strict` option is on."""
        self.recorder.wants_strict = lambda: bool(self.strict_boards)
        self.saver = Saver(self.recorder, store.lock)
        self.boards: list[Callable[[], None]] = []
        """Each is called when there is news other than a change to the game."""
        self.failure: Notice | None = None
        """The last error in a user's callback, until the player's next move or click."""
        self._is_showing_failure = False
        self._save_timer = Timer(store.lock)
        store.on_failure = self._show_failure
        store.on_analysis = self.note_analysis
        store.listen(self)

    @classmethod
    def join(
        cls, game: Game, board: Callable[[], None], memory: Memory, is_real_game: Callable[[], bool]
    ) -> "SharedGame":
        if game not in cls._of_game:
            cls._of_game[game] = cls(game, memory, is_real_game)
        cls._of_game[game].boards.append(board)
        return cls._of_game[game]

    def leave(self, board: Callable[[], None]) -> None:
        self.boards.remove(board)
        if not self.boards:
            self.stop_playback()
            self._save_timer.cancel()
            afterwards(self.saver.close)
            self._store.stop_listening(self)
            self._store.on_analysis = self._store.on_failure = None
            del self._of_game[self.game]

    def refresh(self) -> None:
        for refresh in self.boards.copy():
            refresh()

    def on_change(self, change: Change) -> None:
        self.turns.on_change(change)
        self.recorder.on_change(change)
        if not self._save_timer.is_waiting:
            self._save_timer.start(SAVE_SECONDS, self._save_afterwards)
        playback = self.playback
        if playback and not playback.made(change) and not playback.give_way():
            self.playback = None
        if change.kind is not PLAY and change.starts_over:
            self.output = BotOutput()
        if self.failure and change.author.actor in PERSONS:
            self.failure = None

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        pass

    # Errors in callbacks, which hosts would show in a log that few people open

    def _show_failure(self, error: Exception) -> None:
        if self._is_showing_failure:  # which an observer hears of, and may fail at again
            return
        title = tr("Error in your code")
        notice: Notice = {
            "kind": "warning",
            "title": title,
            "text": describe_error(error),
            "actions": (),
        }
        if place := place_of_error(error):
            notice["detail"] = in_words(place)
        self.failure, self._is_showing_failure = notice, True
        try:
            self.refresh()
        finally:
            self._is_showing_failure = False

    def _show_stuck(self) -> None:
        self.failure = {"kind": "warning", "title": NO_TEXT, "text": STUCK, "actions": ()}
        self.refresh()

    def forget_failure(self) -> None:
        if self.failure:
            self.failure = None
            self.refresh()

    # The record

    @classmethod
    def save_all(cls, memory: Memory) -> None:
        """For a board that is about to open, and must know of one person's other games."""
        for shared in list(cls._of_game.values()):
            if shared.memory is memory:
                shared.save()

    def save(self) -> None:
        """Call it without the lock."""
        saver, recorder = self.saver, self.recorder

        def shown() -> object:
            removed = [each.removals for each in recorder.archive.writers]
            return saver.problem, recorder.earlier, recorder.effort, removed

        if saver.is_behind or recorder.archive.writers:
            before = shown()
            saver.save()
            if before != shown():
                self.refresh()
            self._store.lock.run(self.save_soon)

    def save_soon(self) -> None:
        if self.saver.is_behind and self.boards and not self._save_timer.is_waiting:
            seconds = RETRY_SECONDS if self.saver.problem else SAVE_SECONDS
            self._save_timer.start(seconds, self._save_afterwards)

    def _save_afterwards(self) -> None:
        afterwards(self.save)

    def note_analysis(self, history: History, found: Findings, key: str | None = None) -> None:
        self.recorder.note_analysis(history, found, key)
        self.save_soon()

    # Playbacks

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        """Starts a playback, in place of any that any board has started."""
        if self.playback:
            self.playback.end()
        own_moves = 0
        if actor is Actor.REPLAY and not isinstance(source, Runner):
            own_moves = self.recorder.own_moves_among(source := list(source))
        self.recorder.dismiss_earlier()  # whose notice would crowd out the playback's words
        self.output = BotOutput()
        self.playback = playback = Playback(
            self.game, source, delay, actor, self.output, self.refresh, own_moves, self._show_stuck
        )
        self.refresh()
        return playback

    def stop_playback(self) -> None:
        if self.playback and self.playback.is_active:
            self.playback.control("stop")

    def replay_from_start(self, delay: float) -> None:
        moves, store = self.game.moves, self._store
        store.act(Author(Actor.REPLAY), lambda: store.seek(0))
        self.play_back(moves, delay, Actor.REPLAY)
