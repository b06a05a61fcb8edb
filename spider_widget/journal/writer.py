"""A recorder's use of a journal: writes in batches, reads from a cache, and outlasts failures."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.disk.files import stamp
from spider_widget.engine.game.history import Origin
from spider_widget.messages.text import Text, tr

from . import database, table
from .lines import DivergedError, Line
from .records import Record, Summary

# After a failure, a file that stays locked must not hold up every move.
_SHORT_WAIT_SECONDS = 0.05

_logger = logging.getLogger("spider_widget")


class Writer:
    """Its reads include what is still unwritten, and give what is known if the file fails."""

    def __init__(self, path: Path) -> None:
        """Makes the file if there is none, so that a place that cannot be written is an error."""
        with table.opened(path) as games:
            is_empty = games.is_empty()
        if is_empty:
            with table.opened(path, write=True):
                pass
        self.path = path
        self.problem: Text | None = None
        self._unwritten: dict[str, Record | None] = {}  # None is a record to remove
        self._seen: dict[str, float] = {}  # `updated`, as last read from the file or written to it
        self._stamp = stamp(path)
        self._summaries: dict[str, Summary] | None = None
        self._lines: dict[Origin, list[Line]] = {}
        self._has_failed = False

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    def put(self, record: Record) -> None:
        self._unwritten[record.key] = record

    def remove(self, key: str) -> None:
        self._unwritten.pop(key, None)
        if key in self._seen:
            self._unwritten[key] = None

    def get(self, key: str) -> Record | None:
        """Unlike the other reads, it raises the file's errors."""
        if key in self._unwritten:
            return self._unwritten[key]
        with self._opened() as games:
            return games.get(key)

    def note_seen(self, record: Record) -> None:
        """This version is being played on, so a later one may replace it."""
        if record.key not in self._unwritten:
            self._seen[record.key] = record.updated

    def summaries(self) -> dict[str, Summary]:
        self._notice_other_writers()
        if self._summaries is None:
            with suppress(OSError, NotationError), self._opened() as games:
                self._summaries = {game.key: game for game in games.summaries().values()}
        found = dict(self._summaries or {})
        _apply(self._unwritten, found)
        return found

    def lines(self, origin: Origin) -> dict[str, Line]:
        self._notice_other_writers()
        if origin not in self._lines:
            with suppress(OSError, NotationError), self._opened() as games:
                self._lines = {origin: games.lines(origin)}
        unwritten = [r for r in self._unwritten.values() if r and r.history.origin == origin]
        written = [line for line in self._lines.get(origin, ()) if line.key not in self._unwritten]
        return {line.key: line for line in (*written, *map(Line.of, unwritten))}

    def flush(self, *, patiently: bool = False) -> list[Record]:
        """Writes all or nothing. Returns the records left out because they have diverged."""
        if not self._unwritten:
            return []
        self._notice_other_writers()
        self._has_failed &= not patiently
        try:
            written, diverged = self._write()
        except (OSError, NotationError) as error:
            self._report(error)
            return []
        self._seen |= {key: record.updated for key, record in written.items() if record}
        if self._summaries is not None:
            _apply(written, self._summaries)
        self._unwritten, self._lines, self._stamp, self.problem = {}, {}, stamp(self.path), None
        return diverged

    def _write(self) -> tuple[dict[str, Record | None], list[Record]]:
        written: dict[str, Record | None] = {}
        diverged = []
        with self._opened(write=True) as games:
            for key, record in self._unwritten.items():
                if record is None:
                    games.remove(key, self._seen[key])
                    self._summaries = None
                    continue
                try:
                    if games.put(record, self._seen.get(key)):
                        written[key] = record
                except DivergedError:
                    diverged.append(record)
        return written, diverged

    @contextmanager
    def _opened(self, *, write: bool = False) -> Iterator[table.Table]:
        wait = _SHORT_WAIT_SECONDS if self._has_failed else database.WAIT_SECONDS
        self._has_failed = True
        with table.opened(self.path, write=write, wait=wait) as games:
            yield games
        self._has_failed = not write and self.problem is not None

    def _notice_other_writers(self) -> None:
        with suppress(OSError):
            if (current := stamp(self.path)) != self._stamp:
                self._stamp, self._summaries, self._lines = current, None, {}

    def _report(self, error: OSError | NotationError) -> None:
        if isinstance(error, OSError):
            cause = f"{error.strerror}."
        else:
            cause = str(error).removeprefix(f"{self.path}: ")
        problem = tr(
            "Your games are not being saved to {file}. {cause}", file=self.path.name, cause=cause
        )
        if not self.problem:
            _logger.error(problem)
        self.problem = problem


def _apply(changes: dict[str, Record | None], summaries: dict[str, Summary]) -> None:
    for key, record in changes.items():
        if record:
            summaries[key] = record.summary()
        else:
            summaries.pop(key, None)
