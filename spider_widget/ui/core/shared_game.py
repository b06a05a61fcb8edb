"""What all the boards of one game have in common."""

import atexit
from collections.abc import Callable, Iterable
from typing import ClassVar, Protocol

from spider_widget.bots.places import in_words, place_of_error
from spider_widget.bots.runner import Runner, describe_error
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.changes import PLAY, Author, Change
from spider_widget.engine.game.findings import Findings
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.game.movers import PERSONS, Actor
from spider_widget.journal.database import Database
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.journal.storage import Storage
from spider_widget.messages.text import NO_TEXT, tr
from spider_widget.teach.session.progress import Progress
from spider_widget.ui.protocol.messages import Notice

from .bot_output import BotOutput
from .bot_thread import STUCK
from .gestures import Gestures
from .playback import Playback
from .scheduler import Timer, now

SAVE_SECONDS = 0.5
"""The longest that a move waits to be recorded. The end of a cell records it sooner."""
CHECK_SECONDS = 2.0
"""How often a journal that is failing is tried again, or one is asked who has the game."""
WATCH_SECONDS = 1800
"""For how long it is asked after a page's last message. Each message asks too."""


class Member(Protocol):
    """One board of the game."""

    progress: Progress
    is_strict: bool

    @property
    def wants_strict(self) -> bool: ...

    @property
    def is_for_show(self) -> bool: ...

    def refresh(self) -> None:
        """There is news other than a change to the game."""


class SharedGame:
    """Lives from when a game's first board opens until its last one closes."""

    _of_game: ClassVar[dict[Game, "SharedGame"]] = {}

    def __init__(self, game: Game, storage: Storage, is_real_game: Callable[[], bool]) -> None:
        self.game = game
        self._store = store = store_of(game)
        self.playback: Playback | None = None
        """The newest. It stays after its end, for its remark, until the game moves on."""
        self.output = BotOutput()
        self.gestures = Gestures()
        self.boards: list[Member] = []
        self.recorder = Recorder(store, storage, is_real_game, self._wants_strict, self._may_keep)
        self.saver = Saver(self.recorder, store)
        self._has_chosen = False
        self._heard_at = -float("inf")
        self._was_shown: object = None
        self.failure: Notice | None = None
        """The last error in a user's callback, until the player's next move or click."""
        self._is_showing_failure = False
        self._save_timer = Timer(store.lock)
        self._check_timer = Timer(store.lock)
        store.on_failure = self._show_failure
        store.on_analysis = self.note_analysis
        store.listen(self)

    @classmethod
    def join(
        cls, game: Game, board: Member, storage: Storage, is_real_game: Callable[[], bool]
    ) -> "SharedGame":
        if game not in cls._of_game:
            cls._of_game[game] = cls(game, storage, is_real_game)
        cls._of_game[game].boards.append(board)
        return cls._of_game[game]

    def leave(self, board: Member) -> None:
        afterwards(board.progress.save)
        self.boards.remove(board)
        if not self.boards:
            self.stop_playback()
            self._save_timer.cancel()
            self._check_timer.cancel()
            afterwards(lambda: self.saver.save(patiently=True))
            self._store.stop_listening(self)
            self._store.on_analysis = self._store.on_failure = None
            del self._of_game[self.game]

    def refresh(self) -> None:
        for board in self.boards.copy():
            board.refresh()

    def on_change(self, change: Change) -> None:
        self.gestures.on_change(change)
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

    @property
    def storage(self) -> Storage:
        return self.recorder.storage

    def choose(self, storage: Storage, *, is_default: bool) -> None:
        """A game has one journal: the last file that a board has named, or else the last choice.

        Call it without the lock, as a board opens.
        """
        if storage.is_named or not (self.storage.is_named or (is_default and self._has_chosen)):
            self.saver.use(storage)
        self._has_chosen = True

    def _wants_strict(self) -> bool:
        return any(each.wants_strict for each in self.boards)

    def _may_keep(self) -> bool:
        return self.storage.is_named or not all(each.is_for_show for each in self.boards)

    @classmethod
    def save_all(cls, memory: Database) -> None:
        """Brings all the boards of one person up to date with each other."""
        for shared in list(cls._of_game.values()):
            if shared.storage.memory is memory:
                shared.save()

    @classmethod
    def save_at_exit(cls) -> None:
        """A script may end before the timer that would have saved its last moves."""
        for shared in list(cls._of_game.values()):
            if shared.storage.file and shared.saver.is_behind:
                shared.saver.save(patiently=True)

    def catch_up(self) -> None:
        """Call it without the lock, for each message from a page."""
        self._heard_at = now()
        for board in self.boards.copy():
            board.progress.has_a_page |= not board.is_for_show
        self.save()

    def save(self) -> None:
        """Writes what is new, and reads what others have written. Call it without the lock."""
        progresses = [board.progress for board in self.boards.copy()]
        self.saver.save()
        for progress in progresses:
            progress.catch_up()
        entry, main = self.recorder.entry, self.storage.main
        shown = (
            (main.problem, main.news, self.saver.shown, entry.is_taken),
            [(each.revision, each.problem) for each in progresses],
        )
        was_shown, self._was_shown = self._was_shown, shown
        self._store.lock.run(self._after_saving, was_shown != shown)

    def _after_saving(self, has_news: bool) -> None:
        entry, file = self.recorder.entry, self.storage.file
        if entry.is_taken:
            self.stop_playback()
        if has_news or any(each.is_strict != self.recorder.is_strict for each in self.boards):
            self.refresh()
        is_failing = self.storage.main.is_behind or any(x.progress.problem for x in self.boards)
        is_watched = file and entry.home is file and not entry.is_taken
        is_wanted = is_failing or (is_watched and now() < self._heard_at + WATCH_SECONDS)
        if is_wanted and self.boards and not self._check_timer.is_waiting:
            self._check_timer.start(CHECK_SECONDS, self._save_afterwards)

    def save_soon(self) -> None:
        if self.boards and not self._save_timer.is_waiting:
            self._save_timer.start(SAVE_SECONDS, self._save_afterwards)

    def _save_afterwards(self) -> None:
        afterwards(self.save)

    def note_analysis(self, history: History, found: Findings) -> None:
        self.recorder.note_analysis(history, found)
        self.save_soon()

    def dismiss_earlier(self) -> None:
        self.recorder.offer = False

    # Playbacks

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        """Starts a playback, in place of any that any board has started."""
        if self.playback:
            self.playback.end()
        self.dismiss_earlier()  # whose notice would crowd out the playback's words
        self.output = BotOutput()
        self.playback = playback = Playback(
            self.game, source, delay, actor, self.output, self.refresh, self._show_stuck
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


atexit.register(SharedGame.save_at_exit)
