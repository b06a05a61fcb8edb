"""The memory and the journals, as one place to keep records and find them again."""

from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.history import Origin

from .lines import DivergedError, Line
from .memory import Memory
from .records import Record, Summary
from .writer import Writer


class Removed(NamedTuple):
    record: Record
    writers: tuple[Writer, ...]
    """Of the journals that had it."""


class Archive:
    """Each recorder has its own, as it notes which version of each record that recorder saw.

    Where two boards or kernels play one record on in different ways, neither overwrites the other:
    the second to store its moves is given a new record. Nothing here uses the disk.
    """

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._seen: dict[str, float] = {}
        self.writers: tuple[Writer, ...] = ()
        """One for each journal that a board of the game has."""

    def put(self, record: Record) -> Record:
        """Returns the record, which has a new key if it has diverged."""
        try:
            is_stored = self._memory.put(record, self._seen.get(record.key))
        except DivergedError:
            return self.put(_apart(record))
        if is_stored:
            self._seen[record.key] = record.updated
            for writer in self.writers:
                writer.put(record)
        return record

    def amend(self, record: Record) -> None:
        """Changes what is noted of a past game, wherever that game is kept."""
        if remembered := self._memory.get(record.key):
            self._memory.put(record, remembered.updated)
        for writer in self.writers:
            if writer.has(record.key):
                writer.note_seen(record.key)
                writer.put(record)

    def has_seen(self, origin: Origin) -> bool:
        """Whether any game of that deal is known."""
        deal = origin.suits, origin.seed
        is_old = origin.seed is not None and any(
            (x.suits, x.seed) == deal for x in self._memory.forgotten()
        )
        return is_old or bool(self._memory.records(origin) or self.lines(origin))

    def put_apart(self, diverged: Record) -> Record:
        """For a record that a journal would not take."""
        self._memory.remove(diverged.key, self._seen.pop(diverged.key, None))
        return self.put(_apart(diverged))

    def remove(self, key: str) -> None:
        """Takes back what this recorder has put, or has taken."""
        if key in self._seen:
            self._memory.remove(key, self._seen.pop(key))
            for writer in self.writers:
                writer.remove(key)

    def forget(self, record: Record) -> Removed:
        removed = Removed(record, tuple(each for each in self.writers if each.has(record.key)))
        self.take(record)
        self.remove(record.key)
        return removed

    def put_back(self, removed: Removed) -> None:
        with suppress(DivergedError):  # another board has played it on meanwhile
            self._memory.put(removed.record, None)
            for writer in removed.writers:
                writer.put(removed.record)

    def has_removed(self, key: str) -> bool:
        """Whether it was deleted from a journal, and is in none."""
        is_kept = any(each.has(key) for each in self.writers)
        return not is_kept and any(each.has_removed(key) for each in self.writers)

    def get(self, key: str) -> Record | None:
        """The best version. Raises a journal's `NotationError` only if memory has none."""
        best = None if self.has_removed(key) else self._memory.get(key)
        for writer in self.writers:
            try:
                written = writer.get(key)
            except NotationError:
                if best is None:
                    raise
                continue
            if written and (best is None or _supersedes(written, best)):
                best = written
        return best

    def take(self, record: Record) -> None:
        """Notes that what `get` gave is being played on, so that a later version may replace it."""
        self._seen[record.key] = (self._memory.get(record.key) or record).updated
        for writer in self.writers:
            writer.note_seen(record.key)

    def lines(self, origin: Origin) -> list[Line]:
        """Those of the counted games of this deal."""
        if self.writers:
            return [line for writer in self.writers for line in writer.lines(origin)]
        return [Line.of(record) for record in self._memory.records(origin)]

    def counted(self, writer: Writer | None) -> list[Summary]:
        """What the statistics are of. With a journal, the games of other boards have no part."""
        if writer:
            return list(writer.summaries().values())
        return self._memory.forgotten() + [record.summary() for record in self._memory.records()]

    def resumable(self, writer: Writer | None) -> list[Summary]:
        """The one that was played last comes first."""
        games = writer.summaries() if writer else {}
        for record in self._memory.records():
            if writer and writer.has_removed(record.key):
                continue
            if record.key not in games or games[record.key].updated < record.updated:
                games[record.key] = record.summary()
        return sorted(games.values(), key=attrgetter("updated"), reverse=True)


def _supersedes(record: Record, other: Record) -> bool:
    ours, theirs = record.history, other.history
    if ours.length > theirs.length and ours.begins_with(theirs):
        return True
    return record.updated >= other.updated


def _apart(record: Record) -> Record:
    """An earlier win stays with the old record, so that it is not counted twice."""
    return Record.new(record.history, record.player, record.effort)
