"""A journal as boards use it: in memory, or in a file whose failures never stop them.

All of it may use the disk, or wait for a thread that does, so call it without a game's lock.
"""

import errno
import logging
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from spider_widget.i18n.text import Text, tr
from spider_widget.support import files

from . import connection, games
from .connection import JournalError, NewerJournalError

WAIT_SECONDS = 5.0
"""How long a file may be busy before that is an error."""
SHORT_WAIT_SECONDS = 0.5
"""How long a board waits for it. What could not be written goes with a later write."""

_T = TypeVar("_T")
_P = ParamSpec("_P")
_Change = Callable[[Connection], object]
_logger = logging.getLogger("spider_widget")


class Database:
    """A journal in memory. Queries and changes are functions of a connection."""

    problem: Text | None = None
    """Why changes are not reaching the file."""
    is_unusable = False
    """Whether the file is damaged or too new, which no waiting will mend."""
    is_behind = False
    """Whether changes wait to be written."""
    news = 0
    """Goes up when another program is found to have changed the file."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._memory: Connection | None = None
        self._close: weakref.finalize[[], Database] | None = None

    def read(
        self, query: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **more: _P.kwargs
    ) -> _T:
        with self._lock:
            return self._read(lambda tables: query(tables, *args, **more))

    def write(
        self,
        change: Callable[Concatenate[Connection, _P], object],
        *args: _P.args,
        **more: _P.kwargs,
    ) -> None:
        """Reads are sure to see it only after `flush`.

        It may be run more than once, on copies, so it must change nothing but the database.
        """
        with self._lock:
            self._write(lambda tables: change(tables, *args, **more))

    def flush(self, *, patiently: bool = False) -> None:
        """Writes all that waits, or none of it. A failure is kept in `problem`."""

    def _read(self, query: Callable[[Connection], _T]) -> _T:
        return query(self._memory or self._use(connection.in_memory()))

    def _write(self, change: _Change) -> None:
        self._read(change)

    def _use(self, memory: Connection) -> Connection:
        self._drop_memory()
        self._memory, self._close = memory, weakref.finalize(self, memory.close)
        self._close.atexit = False  # the last save needs it then
        return memory

    def _drop_memory(self) -> None:
        if self._close:
            self._close()
        self._memory = None


class FileDatabase(Database):
    """Changes wait in a queue until a transaction takes them.

    While the file lacks some, or cannot be read in place, reads are answered by a stand-in: a copy
    of the file in memory, on which the waiting changes have been made.
    """

    def __init__(self, path: Path, *, is_own: bool = False) -> None:
        super().__init__()
        self.path = path
        self._is_own = is_own
        self._waiting: list[_Change] = []
        self._is_holding = False
        self._failing_since: float | None = None
        self._stamp: object = None
        """Of the file, when it was last used."""
        self._copied: object = None
        """Of the file, when the stand-in was copied from it."""
        self._in_stand_in = 0
        """How many of the waiting changes the stand-in has."""

    def hold(self, change: _Change) -> None:
        """For a change that is no reason to write. Reads see it, and it goes with the next."""
        with self._lock:
            self._waiting.append(change)
            self._is_holding = True

    def flush(self, *, patiently: bool = False) -> None:
        with self._lock:
            if not (self.is_behind or self._failing_since):
                return
            try:
                if self._note_stamp() or not self.is_unusable:
                    self._flush(WAIT_SECONDS if patiently else self._wait)
            except (OSError, JournalError) as error:
                self._note_failure(error, patiently=patiently)

    def read_or_raise(self, query: Callable[[Connection], _T]) -> _T:
        """Waits for a busy file, and raises `OSError` or `JournalError` if it cannot be read."""
        with self._lock:
            return self._read_file(query, WAIT_SECONDS)

    def write_or_raise(self, change: _Change) -> None:
        """Likewise, for a change that is made now or never."""
        with self._lock:
            self._commit([*self._waiting, change], WAIT_SECONDS)

    def set_aside(self) -> Path | None:
        """Renames an unusable file, and starts a new one with all that has waited for it."""
        with self._lock:
            self.flush()  # another kernel may have done so already
            if not self.is_unusable:
                return None
            aside = files.set_aside(self.path)
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
            self.flush()
            return aside

    @property
    def _wait(self) -> float:
        return 0 if self._failing_since else SHORT_WAIT_SECONDS

    def _write(self, change: _Change) -> None:
        self._waiting.append(change)
        self.is_behind = True

    def _flush(self, wait: float) -> None:
        if self.is_behind:
            self._commit(self._waiting, wait)
        else:
            self._read_file(games.latest, wait)
            self._note_success()

    def _commit(self, changes: list[_Change], wait: float) -> None:
        if self._is_own:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        files.check_folder(self.path)
        with connection.explained(self.path), connection.writing(self.path, wait) as tables:
            for change in changes:
                change(tables)
        self._waiting, self._is_holding, self.is_behind = [], False, False
        self._stamp = files.stamp(self.path)
        self._note_success()

    def _read(self, query: Callable[[Connection], _T]) -> _T:
        if not self._failing_since:
            try:
                return self._read_file(query, self._wait)
            except (OSError, JournalError) as error:
                self._note_failure(error, patiently=False)
        if not self.is_unusable:
            try:
                with connection.explained(self.path):
                    return query(self._stand_in(0))
            except JournalError as error:
                self._note_failure(error, patiently=False)
            except OSError:
                pass  # so the last copy has to do
        return query(self._caught_up())

    def _read_file(self, query: Callable[[Connection], _T], wait: float) -> _T:
        with connection.explained(self.path):
            self._note_stamp()
            if not self._is_holding:
                with connection.reading(self.path, wait) as tables:
                    if tables:
                        return query(tables)
            return query(self._stand_in(wait))

    def _stand_in(self, wait: float) -> Connection:
        now = files.stamp(self.path)
        if self._memory is None or now != self._copied:
            self._use(connection.copy_of(self.path, wait))
            self._copied, self._in_stand_in = now, 0
        return self._caught_up()

    def _caught_up(self) -> Connection:
        """The last copy, or else an empty journal, with every waiting change."""
        memory = self._memory or self._use(connection.in_memory())
        for change in self._waiting[self._in_stand_in :]:
            self._in_stand_in += 1
            change(memory)
        return memory

    def _drop_stand_in(self) -> None:
        self._drop_memory()
        self._copied, self._in_stand_in = object(), 0

    def _note_stamp(self) -> bool:
        """Returns whether another program has changed the file."""
        before, self._stamp = self._stamp, files.stamp(self.path)
        self.news += before != self._stamp
        return before != self._stamp

    def _note_success(self) -> None:
        self._failing_since, self.problem, self.is_unusable = None, None, False
        self._drop_stand_in()

    def _note_failure(self, error: OSError | JournalError, *, patiently: bool) -> None:
        now = time.monotonic()
        self._failing_since = since = self._failing_since or now
        self.is_unusable = isinstance(error, JournalError)
        if self.is_unusable:
            self._drop_stand_in()
        is_busy = isinstance(error, OSError) and error.errno == errno.EBUSY
        if patiently or not is_busy or now - since >= WAIT_SECONDS:
            is_news, self.problem = not self.problem, self._in_words(error)
            if is_news and not self._is_own:  # a script may be waiting for that file
                _logger.error(self.problem)

    def _in_words(self, error: OSError | JournalError) -> Text:
        file = self.path if self._is_own else self.path.name
        if isinstance(error, OSError):
            cause = f"{error.strerror}."
            return tr("Your games are not being saved to {file}. {cause}", file=file, cause=cause)
        if isinstance(error, NewerJournalError):
            return tr(
                "Nothing is being saved, as {file} is from a newer release. Upgrade Spider Widget "
                "to use it.",
                file=file,
            )
        return tr("Nothing is being saved, as {file} is damaged.", file=file)
