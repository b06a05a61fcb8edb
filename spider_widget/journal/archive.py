"""The memory and the journal, as one place to keep records and find them again."""

from operator import attrgetter

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.history import Origin

from .lines import DivergedError, Line
from .memory import Memory
from .records import Record, Summary
from .writer import Writer


class Archive:
    """Each recorder has its own, as it notes which version of each record that recorder saw.

    Where two boards or kernels play one record on in different ways, neither overwrites the other:
    the second to store its moves is given a new record.
    """

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._seen: dict[str, float] = {}
        self.writer: Writer | None = None

    def put(self, record: Record) -> Record:
        """Returns the record, which has a new key if it has diverged."""
        try:
            is_stored = self._memory.put(record, self._seen.get(record.key))
        except DivergedError:
            return self.put(_apart(record))
        if is_stored:
            self._seen[record.key] = record.updated
            if self.writer:
                self.writer.put(record)
        return record

    def remove(self, key: str) -> None:
        self._memory.remove(key, self._seen.pop(key, None))
        if self.writer:
            self.writer.remove(key)

    def take(self, key: str) -> Record | None:
        """The best version, to be played on. Raises the journal's errors if memory has none."""
        remembered, written = self._memory.get(key), None
        try:
            written = self.writer.get(key) if self.writer else None
        except (OSError, NotationError):
            if remembered is None:
                raise
        if remembered:
            self._seen[key] = remembered.updated
        if self.writer and written and (remembered is None or _supersedes(written, remembered)):
            self.writer.note_seen(written)
            return written
        return remembered

    def flush(self, *, patiently: bool = False) -> dict[str, Record]:
        """Returns the records that have diverged, by their old keys."""
        if self.writer is None:
            return {}
        moved = {}
        for record in self.writer.flush(patiently=patiently):
            self._memory.remove(record.key, self._seen.pop(record.key, None))
            moved[record.key] = self.put(_apart(record))
        if moved:
            self.writer.flush()
        return moved

    def lines(self, origin: Origin) -> list[Line]:
        """Those of the counted games of this deal."""
        if self.writer:
            return list(self.writer.lines(origin).values())
        return [Line.of(record) for record in self._memory.records(origin)]

    def counted(self) -> list[Summary]:
        """What the statistics are of. With a journal, the games of other boards have no part."""
        if self.writer:
            return list(self.writer.summaries().values())
        return self._memory.forgotten() + [record.summary() for record in self._memory.records()]

    def resumable(self) -> list[Summary]:
        """The one that was played last comes first."""
        games = self.writer.summaries() if self.writer else {}
        for record in self._memory.records():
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
