"""A recorder's use of one journal: it writes in batches, and outlasts failures."""

import errno
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.history import Origin
from spider_widget.engine.game.lock import GameLock
from spider_widget.messages.text import Text, tr

from . import database, table
from .lines import Line
from .mirror import Edit, mirror_of
from .records import Record, Summary

# A write that finds the file busy is tried again later, so that it holds up no move.
_SHORT_WAIT_SECONDS = 0.05

_logger = logging.getLogger("spider_widget")


class Writer:
    """Its reads include what is still unwritten.

    The constructor, `refresh` and `flush` use the disk, so call them without the game's lock. Call
    the rest with it.
    """

    def __init__(self, path: Path, lock: GameLock) -> None:
        """Makes the file if there is none, so that a place that cannot be written is an error."""
        self._mirror = mirror_of(path)
        self._mirror.refresh(database.WAIT_SECONDS)
        if not self._mirror.games:
            self._mirror.write({}, database.WAIT_SECONDS)
        self.path = path
        self.problem: Text | None = None
        self._lock = lock
        self._unwritten: dict[str, Record | None] = {}  # None is a record to remove
        self._seen: dict[str, float] = {}  # `updated`, as last read from the file or written to it
        self._failing_since: float | None = None

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    @property
    def removals(self) -> int:
        """How many games have gone from the file."""
        return len(self._mirror.removed)

    def has(self, key: str) -> bool:
        if key in self._unwritten:
            return self._unwritten[key] is not None
        return key in self._mirror.games

    def has_removed(self, key: str) -> bool:
        return key in self._mirror.removed and not self.has(key)

    def put(self, record: Record) -> None:
        self._unwritten[record.key] = record

    def remove(self, key: str) -> None:
        """Does nothing to a row that another recorder has changed since this one saw it."""
        self._unwritten[key] = None

    def get(self, key: str) -> Record | None:
        """Raises a `NotationError` if its moves cannot be played."""
        if key in self._unwritten:
            return self._unwritten[key]
        stored = self._mirror.games.get(key)
        return stored and stored.record(self.path)

    def note_seen(self, key: str) -> None:
        """The version in the file is being played on, so a later one may replace it."""
        if key not in self._unwritten and (stored := self._mirror.games.get(key)):
            self._seen[key] = stored.summary.updated

    def adopt(self, record: Record) -> None:
        """For a game that was taken up before this file was known. It may replace its own past."""
        stored = self._mirror.games.get(record.key)
        if stored and Line.of(record).goes_on_from(stored.line):
            self.note_seen(record.key)

    def summaries(self) -> dict[str, Summary]:
        written = self._mirror.games.items()
        found = {key: game.summary for key, game in written if key not in self._unwritten}
        return found | {key: record.summary() for key, record in self._unwritten.items() if record}

    def lines(self, origin: Origin) -> list[Line]:
        deal, unwritten = table.deal_of(origin), self._unwritten
        same_seed = [g for g in self._mirror.games.values() if g.summary.seed == origin.seed]
        written = [g.line for g in same_seed if g.deal == deal and g.summary.key not in unwritten]
        return written + [
            Line.of(r) for r in unwritten.values() if r and r.history.origin == origin
        ]

    def refresh(self) -> None:
        """Reads what others have written. If that fails, what is known stays."""
        with self._trying(patiently=False) as wait:
            self._mirror.refresh(wait)
            if not self._unwritten:
                self._failing_since = self.problem = None

    def flush(self, *, patiently: bool) -> list[Record]:
        """Writes all or nothing. Returns the records left out because they have diverged."""
        with self._lock.still:
            edits = {key: Edit(new, self._seen.get(key)) for key, new in self._unwritten.items()}
        if not edits:
            return []
        records = {key: record for key, (record, _) in edits.items() if record}
        with self._trying(patiently=patiently) as wait:
            stored, diverged = self._mirror.write(edits, wait)
            self._failing_since = self.problem = None
            with self._lock.still:
                self._seen |= {key: records[key].updated for key in stored}
                done = [key for key, edit in edits.items() if self._unwritten[key] is edit.record]
                for key in done:
                    del self._unwritten[key]
            return [records[key] for key in diverged if key in done]
        return []

    @contextmanager
    def _trying(self, *, patiently: bool) -> Iterator[float]:
        """Gives the seconds to wait for the file. A failure is kept in `problem`."""
        short_wait = _SHORT_WAIT_SECONDS if self._failing_since is None else 0
        try:
            yield database.WAIT_SECONDS if patiently else short_wait
        except NotationError as error:
            self._report(str(error).removeprefix(f"{self.path}: "))
        except OSError as error:
            now = time.monotonic()
            self._failing_since = since = self._failing_since or now
            if error.errno != errno.EBUSY or patiently or now - since >= database.WAIT_SECONDS:
                self._report(f"{error.strerror}.")

    def _report(self, cause: str) -> None:
        problem = tr(
            "Your games are not being saved to {file}. {cause}", file=self.path.name, cause=cause
        )
        if not self.problem:
            _logger.error(problem)
        self.problem = problem
