"""Keeps a game in a file as it is played."""

# ruff: noqa: SLF001 (an autosave looks at the others of its own class)

import atexit
import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import ClassVar
from weakref import WeakSet

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.disk import files
from spider_widget.engine.disk.files import stamp
from spider_widget.engine.game.game import Game, store_of
from spider_widget.messages.text import Text, tr, tr_as, verbatim

# Each change is saved at once, unless a long script would then spend all its time saving. Past
# this allowance, the game is saved only before it is shown, so nothing seen is ever lost.
_ALLOWANCE_SECONDS = 1.0
_SHARE_OF_TIME = 0.1
_EXIT_WAIT_SECONDS = 10

_logger = logging.getLogger("spider_widget")


class Autosave:
    _all: ClassVar[WeakSet["Autosave"]] = WeakSet()

    def __init__(self, game: Game, name: files.FileName, now: Callable[[], float]) -> None:
        """Resumes `game` from the file, or starts the file. If that fails, neither changes."""
        self._game = game
        self._store = store_of(game)
        self._now = now
        self._path = files.resolved(files.checked_name(name, "autosave"))
        self._allowance = _ALLOWANCE_SECONDS
        self._topped_up = self._now()
        self._replaced = False
        self.problem: Text | None = None
        # Running a cell again leaves its old widget alive, out of sight, and perhaps still playing.
        rivals = [old for old in self._all if old._path == self._path and old._game is not game]
        with ExitStack() as locks:
            for old in rivals:
                locks.enter_context(old._store.lock)
                old.flush()
            if not (self._path.exists() and self._resume(Game.load(self._path))):
                game.save(self._path)
            for old in rivals:
                old._replaced = True
        self._note_saved()
        self._all.add(self)

    def _resume(self, saved: Game) -> bool:
        """Returns False if the game is ahead of the file, and so has nothing to take from it."""
        ours, theirs = self._store.history, store_of(saved).history
        if ours == theirs:
            return True
        if not ours.length or theirs.begins_with(ours):
            self._store.replace(theirs)
            return True
        if ours.begins_with(theirs):
            return False
        raise ValueError(
            f"{self._path} holds another game, and this one has moves of its own, so one of "
            "them would be lost. Choose another file, or leave out the game to resume that one."
        )

    def _note_saved(self) -> None:
        self._revision, self._saved = self._store.revision, self._store.history
        self._stamp = stamp(self._path)
        self._is_behind = False

    def on_change(self) -> None:
        self._is_behind = True  # unlike the revision, this ignores moves after the board has closed
        now = self._now()
        earned = (now - self._topped_up) * _SHARE_OF_TIME
        self._allowance, self._topped_up = min(_ALLOWANCE_SECONDS, self._allowance + earned), now
        if self._allowance > 0:
            self.flush()
            self._allowance -= self._now() - now

    def flush(self) -> None:
        """Save now, if the file is behind. A failure is kept in `problem`, and tried again."""
        if self._revision == self._store.revision:
            return
        try:
            cause = self._obstacle()
            if cause is None:
                self._game.save(self._path)
                self._note_saved()
        except OSError as error:
            cause = verbatim(error.strerror or "")
        except ValueError as error:
            cause = verbatim(str(error).rstrip("."))
        problem = cause and tr(
            "This game is not being saved to {file}: {cause}.", file=self._path.name, cause=cause
        )
        if problem and not self.problem and not self._replaced:
            _logger.error(problem)
        self.problem = problem

    def _obstacle(self) -> Text | None:
        """Why the file must not be overwritten, if it must not."""
        if self._replaced:
            return tr_as("why a file is not saved to", "a newer board has taken it over")
        # Another board of this game may have written the file, with moves since taken back.
        twins = [each for each in list(self._all) if each._game is self._game]
        if stamp(self._path) in (None, *[twin._stamp for twin in twins]):
            return None
        try:
            theirs = store_of(Game.load(self._path)).history
        except NotationError:
            # The error itself might quote hidden cards.
            return tr_as("why a file is not saved to", "it was changed, and cannot be read")
        ours = (self._saved, self._store.history)
        if all(theirs.origin.position != history.origin.position for history in ours):
            return tr_as("why a file is not saved to", "it now holds another game")
        if any(history.begins_with(theirs) for history in ours):
            return None
        return tr_as(
            "why a file is not saved to",
            "it now holds other moves of this deal, which would be lost",
        )

    @classmethod
    def flush_all(cls) -> None:
        """A script may end before the timer that would have saved its last moves."""
        for autosave in list(cls._all):
            if autosave._is_behind and autosave._store.lock.acquire(timeout=_EXIT_WAIT_SECONDS):
                try:
                    autosave.flush()
                finally:
                    autosave._store.lock.release()


atexit.register(Autosave.flush_all)
