"""The record of the game that is on a board, and whether that game is one already known."""

from collections.abc import Collection
from contextlib import suppress

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.history import History

from .archive import Archive
from .lines import Line
from .records import Effort, Record


class Entry:
    """Stores each change at once, as a new game. `match` may later find that it is none.

    Code plays the same moves each time that it is run, so until a hand has made a move, the game
    is compared with the known games of its deal:

    - If it has all the moves of one, and perhaps more, it goes on as that game.
    - If it has only the first moves of one, it is a repeat, which is not stored or counted.
    """

    def __init__(self, archive: Archive, record: Record, *, is_kept: bool = True) -> None:
        self.record = record
        self.is_kept = is_kept
        """False in a lesson."""
        self.is_repeat = False
        self.is_identified = False
        """Whether it is beyond doubt which game this is."""
        self.may_be_anyones = False
        """Whether its moves were loaded or replayed, and so may have been a person's or a bot's."""
        self._archive = archive
        self._is_matched = False

    @property
    def exists(self) -> bool:
        """A game exists once a move is made."""
        return self.is_kept and self.record.history.length > 0

    def update(self, history: History, effort: Effort) -> None:
        has_moved = history is not self.record.history
        self.record = self.record.changed(history, effort)
        if has_moved:
            self.is_repeat = self._is_matched = False
        self.store()

    def store(self) -> None:
        if self.exists and not self.is_repeat:
            self.record = self._archive.put(self.record)

    def match(self, given_up: Collection[str] = (), *, afresh: bool = False) -> None:
        """The games with the keys in `given_up` can be repeated, but not taken up again."""
        if self.is_identified or not self.exists or (self._is_matched and not afresh):
            return
        self._is_matched = True
        ours = Line.of(self.record)
        known = [x for x in self._archive.lines(self.record.history.origin) if x.key != ours.key]
        begun = [x for x in known if x.key not in given_up and self._may_continue(ours, x)]
        best = max(begun, key=lambda x: (len(x.moves), x.player == ours.player), default=None)
        is_repeat = any(self._repeats(ours, line) for line in known)
        if best and (best.moves == ours.moves or not is_repeat) and self._take_up(best.key):
            return
        if is_repeat != self.is_repeat:
            self.is_repeat = is_repeat
            self._archive.remove(ours.key)
            self.store()

    def _may_continue(self, ours: Line, known: Line) -> bool:
        """A loaded game may prove to be a bot's. A bot's never becomes a person's."""
        fits = known.player == ours.player or (self.may_be_anyones and known.player == "bot")
        return fits and ours.goes_on_from(known)

    def _repeats(self, ours: Line, known: Line) -> bool:
        """A replay may repeat a person's game. A person's first moves never repeat a bot's."""
        fits = known.player == ours.player or (self.may_be_anyones and known.player == "person")
        return fits and known.includes(ours)

    def _take_up(self, key: str) -> bool:
        older = None
        with suppress(OSError, NotationError):
            older = self._archive.take(key)
        if older is None or not self.record.history.begins_with(older.history):
            return False
        self._archive.remove(self.record.key)
        self.record = self.record.continuing(older)
        self.is_repeat, self.is_identified = False, True
        self.store()
        return True
