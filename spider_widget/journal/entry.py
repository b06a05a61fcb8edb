"""The record of one line of play, while it is on a board."""

from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.history import History

from .archive import Archive
from .lines import Line, match
from .records import Effort, Record


class Standing(Enum):
    OPEN = auto()
    """Only code has played it, so it may yet prove to be a known game."""
    REPEAT = auto()
    """So far it only repeats a known game, and is not stored."""
    KNOWN = auto()
    """It is beyond doubt which game this is."""


class Entry:
    """Set `history` and `effort` as they change, which costs nothing. `settle` stores them."""

    def __init__(self, archive: Archive, record: Record, standing: Standing) -> None:
        self.history: History = record.history
        self.effort: Effort = record.effort
        self.record = record
        self.standing = standing
        self._archive = archive
        self._settled = record if standing is Standing.KNOWN else None

    @property
    def is_counted(self) -> bool:
        """A game counts once a move is made."""
        return self.history.length > 0 and self.standing is not Standing.REPEAT

    @property
    def is_settled(self) -> bool:
        record = self.record
        is_current = self.history is record.history and self.effort == record.effort
        return not self.history.length or (is_current and record is self._settled)

    def note(self) -> None:
        """Brings the record up to date, without storing it."""
        if self.history is not self.record.history or self.effort != self.record.effort:
            self.record = self.record.changed(self.history, self.effort)

    def reopen(self, standing: Standing) -> None:
        """Makes the next `settle` store it, changed or not."""
        self.standing, self._settled = standing, None

    def settle(self, given_up: Collection[str], *, is_loaded: bool = False) -> None:
        """Finds out which game it is, if that is in doubt, and stores it."""
        if self.is_settled:
            return
        self.note()
        if self.standing is not Standing.KNOWN:
            self._identify(given_up, is_loaded)
        if self.standing is not Standing.REPEAT:
            self.record = self._archive.put(self.record)
        self._settled = self.record

    def moved(self, record: Record) -> None:
        """Takes the new key of a record that has diverged."""
        self.record = self._settled = record

    def _identify(self, given_up: Collection[str], is_loaded: bool) -> None:
        archive, history, older = self._archive, self.history, None
        found = match(Line.of(self.record), archive.lines(history.origin), given_up, is_loaded)
        with suppress(NotationError):
            older = archive.get(found.key) if found.key else None
        if older and history.begins_with(older.history):
            archive.remove(self.record.key)
            archive.take(older)
            self.record, self.standing = self.record.continuing(older), Standing.KNOWN
            self.effort = self.record.effort
        elif found.is_repeat:
            archive.remove(self.record.key)
            self.standing = Standing.REPEAT
        else:
            self.standing = Standing.OPEN
