"""Keeps a game in its journal, for all the boards that show it."""

import atexit
from collections.abc import Callable
from typing import ClassVar, Protocol

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Change, Listener
from spider_widget.engine.history.findings import Findings, Mistake
from spider_widget.engine.history.history import History
from spider_widget.journal import mistakes
from spider_widget.journal.database import Database
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.journal.storage import Storage
from spider_widget.teach.session.progress import Progress

from .scheduler import Timer, now

SAVE_SECONDS = 0.5
"""The longest that a cell's move waits to be recorded. The end of the cell records it sooner."""
CHECK_SECONDS = 2.0
"""How often a journal that is failing is tried again, or one is asked who has the game."""
WATCH_SECONDS = 1800
"""For how long it is asked after a page's last message. Each message asks too."""


class Member(Protocol):
    """One board of the game."""

    progress: Progress

    @property
    def wants_strict(self) -> bool: ...

    @property
    def is_for_show(self) -> bool: ...

    def note_help(self) -> None: ...

    def refresh(self) -> None: ...


class Keeper(Listener):
    """Lives from when a game's first board opens until its last one closes."""

    _of_game: ClassVar[dict[Game, "Keeper"]] = {}

    def __init__(self, game: Game, memory: Database, is_real_game: Callable[[], bool]) -> None:
        self._game = game
        self._store = store = store_of(game)
        self.boards: list[Member] = []
        self.recorder = Recorder(
            store, Storage(memory), is_real_game, self._wants_strict, self._may_keep
        )
        self.saver = Saver(self.recorder, store)
        self._has_chosen = False
        self._heard_at = -float("inf")
        self._was_shown: object = None
        self._save_timer, self._check_timer = Timer(store.lock), Timer(store.lock)
        store.on_analysis, store.on_notes = self.note_analysis, self._on_notes
        store.listen(self)

    @classmethod
    def join(
        cls, game: Game, board: Member, memory: Database, is_real_game: Callable[[], bool]
    ) -> "Keeper":
        """It has no file until `choose`, so a board that fails to open changes none."""
        if game not in cls._of_game:
            cls._of_game[game] = cls(game, memory, is_real_game)
        cls._of_game[game].boards.append(board)
        return cls._of_game[game]

    def leave(self, board: Member) -> None:
        afterwards(board.progress.save)
        self.boards.remove(board)
        if not self.boards:
            self._save_timer.cancel()
            self._check_timer.cancel()
            afterwards(lambda: self.saver.save(patiently=True))
            self._store.stop_listening(self)
            self._store.on_analysis = self._store.on_notes = None
            del self._of_game[self._game]

    def refresh(self) -> None:
        for board in self.boards.copy():
            board.refresh()

    @property
    def storage(self) -> Storage:
        return self.recorder.storage

    def _wants_strict(self) -> bool:
        return any(each.wants_strict for each in self.boards)

    def _may_keep(self) -> bool:
        return self.storage.is_named or not all(each.is_for_show for each in self.boards)

    # What it is told, under the lock

    def on_change(self, change: Change) -> None:
        self.recorder.on_change(change)
        self._save_soon()

    def _on_notes(self) -> None:
        self.recorder.entry.record = self.recorder.record.noted(self._store.history)
        self._save_soon()
        self.refresh()

    def note_help(self, key: str | None = None) -> None:
        self.recorder.note_help(key)
        for board in self.boards if key is None else ():
            board.note_help()
        self._save_soon()

    def note_analysis(self, history: History, found: Findings) -> None:
        self.recorder.notes.append(lambda storage: storage.note_findings(history, found))
        self._save_soon()

    def note_practice(self, key: str, mistake: Mistake) -> None:
        self.recorder.notes.append(
            lambda x: x.home_of(key).write(mistakes.note_practice, key, mistake)
        )
        self._save_soon()

    def _save_soon(self) -> None:
        if not self._save_timer.is_waiting and self.boards:
            self._save_timer.start(SAVE_SECONDS, self._save_afterwards)

    def _save_afterwards(self) -> None:
        afterwards(self.save)

    # The disk, without the lock

    def choose(self, storage: Storage, *, is_default: bool) -> None:
        """A game has one journal: the last file that a board has named, or else the last choice."""
        if storage.is_named or not (self.storage.is_named or (is_default and self._has_chosen)):
            self.saver.use(storage)
        self._has_chosen = True

    def catch_up(self) -> None:
        """For each message from a page."""
        self._heard_at = now()
        for board in self.boards.copy():
            board.progress.has_a_page |= not board.is_for_show
        self.save()

    def save(self) -> None:
        """Writes what is new, and reads what others have written."""
        progresses = [board.progress for board in self.boards.copy()]
        self.saver.save()
        for progress in progresses:
            progress.catch_up()
        entry, main = self.recorder.entry, self.storage.main
        shown = (
            (main.problem, main.news, self.saver.shown, entry.is_taken, entry.record.forfeited),
            [(each.revision, each.problem) for each in progresses],
        )
        was_shown, self._was_shown = self._was_shown, shown
        self._store.lock.run(self._after_saving, was_shown != shown)

    def _after_saving(self, has_news: bool) -> None:
        entry, file = self.recorder.entry, self.storage.file
        if has_news:
            self.refresh()
        is_failing = self.storage.main.is_behind or any(x.progress.problem for x in self.boards)
        is_watched = file and entry.home is file and not entry.is_taken
        is_wanted = is_failing or (is_watched and now() < self._heard_at + WATCH_SECONDS)
        if is_wanted and self.boards and not self._check_timer.is_waiting:
            self._check_timer.start(CHECK_SECONDS, self._save_afterwards)

    @classmethod
    def save_all(cls, memory: Database) -> None:
        """Brings all the boards of one person up to date with each other."""
        for keeper in list(cls._of_game.values()):
            if keeper.storage.memory is memory:
                keeper.save()

    @classmethod
    def save_at_exit(cls) -> None:
        """A script may end before the timer that would have saved its last moves."""
        for keeper in list(cls._of_game.values()):
            if keeper.storage.file and keeper.saver.is_behind:
                keeper.saver.save(patiently=True)


atexit.register(Keeper.save_at_exit)
