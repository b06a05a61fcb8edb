"""Keeps a game in a file as it is played."""

# ruff: noqa: SLF001 (an autosave looks at the others of its own class)

import atexit
import logging
import threading
from contextlib import suppress
from pathlib import Path
from typing import ClassVar
from weakref import WeakSet, WeakValueDictionary

from spider_widget.engine.game.game import Game, game_of, store_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.history import History
from spider_widget.engine.rules.errors import NotationError
from spider_widget.i18n.text import Text, tr, tr_as, verbatim
from spider_widget.support import files
from spider_widget.support.files import stamp
from spider_widget.ui.board.presenter import BoardFeature, Presenter
from spider_widget.ui.protocol.shapes import Notice
from spider_widget.ui.protocol.table import warning
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.scheduler import now

# Each change is saved at once, unless a long script would then spend all its time saving. Past
# this allowance, the game is saved only before it is shown, so nothing seen is ever lost.
_ALLOWANCE_SECONDS = 1.0
_SHARE_OF_TIME = 0.1

_writers: "WeakValueDictionary[Path, threading.RLock]" = WeakValueDictionary()
"""Boards take turns to write one file."""
_logger = logging.getLogger("spider_widget")


class Autosave(BoardFeature):
    """Only `is_wanted`, `on_change`, `stop`, the notices and `reopen` run under the game's lock."""

    _all: ClassVar[WeakSet["Autosave"]] = WeakSet()

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._game, self._store = board.game, board.store
        self._saved = board.store.history
        self._at_the_close: History | None = None
        self._allowance = _ALLOWANCE_SECONDS
        self._topped_up = now()
        self._replaced = False
        self._problem: Text | None = None
        self._aside: tuple[Path, History] | None = None
        """The game that the file had, until the one that was asked for changes."""

    @property
    def _latest(self) -> History:
        """It has no moves from after the board closed."""
        return self._at_the_close or self._store.history

    def is_wanted(self) -> bool:
        return self in self._all

    def keep_in(self, name: files.FileName) -> None:
        """Resumes the game from the file, or starts the file. If that fails, neither changes.

        A deal that was asked for is dealt, and the file's other game is moved to a file of its own.
        """
        self._path = path = files.resolved(files.checked_name(name, "autosave"))
        self._saving = _writers.setdefault(path, threading.RLock())
        # Running a cell again leaves its old widget alive, out of sight, and perhaps still playing.
        rivals = [x for x in list(self._all) if x._path == path and x._game is not self._game]
        for old in rivals:
            old.save()
        with self._saving:
            ours = self._store.history
            theirs = store_of(Game.load(path)).history if path.exists() else None
            if (
                theirs
                and theirs.origin != ours.origin
                and self._store.is_chosen
                and not ours.length
            ):
                self._aside = (files.set_aside(path), theirs) if theirs.length else None
                theirs = _bring_back(path, ours)
            noted = ours.with_notes_of(theirs or ours)  # where both have one, the cell's is newer
            if theirs is None or self._is_ahead(ours, theirs):
                game_of(theirs := noted).save(path)
            for old in rivals:
                old._replaced = True
            self._saved, self._stamp = theirs, stamp(path)
        if theirs._replace(notes=ours.notes) != ours:
            self._store.replace(theirs)
        merged = theirs._replace(notes=()).with_notes_of(noted).with_notes_of(theirs)
        self._store.lock.run(self._store.set_notes, merged.notes)
        self._all.add(self)

    def _is_ahead(self, ours: History, theirs: History) -> bool:
        """Whether the game has nothing to take from the file."""
        if not ours.length or theirs.begins_with(ours):
            return False
        if ours.begins_with(theirs):
            return True
        raise ValueError(
            f"{self._path} holds another game, and this one has moves of its own, so one of "
            "them would be lost. Choose another file, or leave out the game to resume that one."
        )

    def start(self) -> None:
        if self._latest == self._saved:
            self._saved = self._latest

    def stop(self) -> None:
        self._at_the_close = self._store.history
        afterwards(self.save)

    def on_change(self, change: Change) -> None:
        self._aside = None
        afterwards(self._save_within_allowance)

    def warnings(self) -> list[Notice]:
        return [warning(self._problem)] if self._problem else []

    def notices(self) -> dict[str, Notice | None]:
        if not self._aside:
            return {}
        text = tr(
            "{file} held another game, which is now in {other}.",
            file=self._path.name,
            other=self._aside[0].name,
        )
        title = tr("Your earlier game is kept")
        return {"set_aside": Notice(kind="note", title=title, text=text, actions=("reopen",))}

    @command()
    def reopen(self) -> None:
        """Goes back to the game that the file had, which then needs no file of its own."""
        if self._aside:
            path, history = self._aside
            self._store.replace(history)
            afterwards(lambda: self._remove_once_saved(path, history))

    def _remove_once_saved(self, path: Path, history: History) -> None:
        self.save()
        if self._saved is history:
            path.unlink(missing_ok=True)

    def _save_within_allowance(self) -> None:
        start = now()
        earned = (start - self._topped_up) * _SHARE_OF_TIME
        self._allowance, self._topped_up = min(_ALLOWANCE_SECONDS, self._allowance + earned), start
        if self._allowance > 0:
            self.save()
            self._allowance -= now() - start

    def save(self) -> None:
        """Saves now, if the file is behind. A failure is shown, and tried again."""
        if self not in self._all:
            return
        with self._saving:
            if (history := self._latest) is self._saved:
                return
            cause = self._write(history)
        problem = cause and tr(
            "This game is not being saved to {file}: {cause}.", file=self._path.name, cause=cause
        )
        if problem and not self._problem and not self._replaced:
            _logger.error(problem)
        if problem != self._problem:
            self._problem = problem
            self.board.refresh()

    def _write(self, history: History) -> Text | None:
        """Returns why it could not, if it could not."""
        try:
            if obstacle := self._obstacle():
                return obstacle
            game_of(history).save(self._path)
            self._saved, self._stamp = history, stamp(self._path)
        except OSError as error:
            return verbatim(error.strerror or "")
        except ValueError as error:
            return verbatim(str(error).rstrip("."))
        return None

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
        ours = (self._saved, self._latest)
        if all(theirs.origin.position != history.origin.position for history in ours):
            return tr_as("why a file is not saved to", "it now holds another game")
        if any(history.begins_with(theirs) for history in ours):
            return None
        return tr_as(
            "why a file is not saved to",
            "it now holds other moves of this deal, which would be lost",
        )

    @classmethod
    def save_all(cls) -> None:
        """A script may end before the timer that would have saved its last moves."""
        for autosave in list(cls._all):
            autosave.save()


def _bring_back(path: Path, wanted: History) -> History | None:
    """Gives the file back the game of that deal, if one was set aside from it."""
    for aside in files.set_aside_from(path):
        with suppress(OSError, NotationError):
            if (history := store_of(Game.load(aside)).history).origin == wanted.origin:
                aside.replace(path)
                return history
    return None


atexit.register(Autosave.save_all)
