"""Opens a journal's SQLite file for one transaction, and says in plain words what went wrong.

No connection outlives its transaction, so the file can be moved or deleted between any two. There
is no write-ahead log, which fails on network drives and leaves the data in several files.

Only SQLite opens the file. Closing any other handle on it would drop all of this process's locks.
"""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from spider_widget.engine.rules.errors import NotationError
from spider_widget.support import files

from . import schema

IN_BROWSER = sys.platform == "emscripten"
"""JupyterLite's drive has no locks, and stores a file only as it is closed. That damages a database
which SQLite writes in place, so there the file is read and replaced whole."""

_ERRNOS = {
    "SQLITE_BUSY": (errno.EBUSY, "Another program is using the file"),
    "SQLITE_FULL": (errno.ENOSPC, "The disk is full"),
    "SQLITE_READONLY": (errno.EACCES, "The file or its folder is read-only"),
    "SQLITE_CANTOPEN": (errno.EACCES, "The file cannot be opened for writing"),
    "SQLITE_IOERR": (errno.EIO, "The disk is full, or has failed"),
}
_OWN_COLUMNS = {"key", "suits", "seed", "player", "outcome", "undos", "moves", "winning_moves"}
# SQLite's own check does not look inside a long text, which may fill a page by itself.
_ZEROED_TEXT = """SELECT 1 FROM games WHERE instr(
    CAST(coalesce(start, '') || moves || coalesce(winning_moves, '') AS BLOB), x'00'
)"""
# Other programs can put a value of any type in any column, and reading it then raises these.
_BAD_VALUES = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)


class JournalError(NotationError):
    """The file is damaged, or is no journal."""


class NewerJournalError(JournalError):
    """The file is from a newer release."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong in a use of the file into a `JournalError` or an `OSError`."""
    try:
        yield
    except JournalError:
        raise
    except (sqlite3.Error, *_BAD_VALUES) as error:
        if (name := _name_of(error)) in _ERRNOS:
            raise OSError(*_ERRNOS[name], str(path)) from None
        if name == "SQLITE_NOTADB":
            raise _foreign(path) from None
        raise JournalError(  # without the cause, which might quote hidden cards
            f"{path}: The journal is damaged. Restore a copy, or choose another file."
        ) from None


def in_memory() -> Connection:
    """A journal with nothing in it."""
    connection = _blank()
    schema.upgrade(connection)
    return connection


@contextmanager
def reading(path: Path, wait: float) -> Iterator[Connection | None]:
    """Gives None if the file cannot be read in place. `copy_of` then serves."""
    if IN_BROWSER or not _has_content(path):
        yield None
        return
    with closing(_connected(path, wait)) as connection:
        connection.execute("BEGIN")
        yield connection if _is_current(connection, path) else None


def copy_of(path: Path, wait: float) -> Connection:
    """The journal in memory, in the current version. A missing or empty file has nothing in it."""
    copy = _blank()
    if _has_content(path):
        if IN_BROWSER:
            copy.deserialize(path.read_bytes())
            _check_is_ours(copy, path)
        else:
            with closing(_connected(path, wait)) as file:
                file.execute("BEGIN")
                schema.columns(file)  # takes the lock, for which `backup` would wait for ever
                file.backup(copy)
    _make_current(copy, path)
    return copy


@contextmanager
def writing(path: Path, wait: float) -> Iterator[Connection]:
    """Commits if the block ends normally. It makes or upgrades the file, if that is needed."""
    if IN_BROWSER:
        before = _content(path)
        with closing(copy_of(path, wait)) as copy:
            yield copy
            if _content(path) != before:
                raise OSError(*_ERRNOS["SQLITE_BUSY"], str(path))
            files.write(path, copy.serialize())
        return
    with closing(_connected(path, wait)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        _make_current(connection, path)
        yield connection
        connection.execute("COMMIT")


def check_every_page(connection: Connection) -> None:
    """A query meets only the damage that is in its way. This takes as long as the file is large."""
    is_sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if not is_sound or connection.execute(_ZEROED_TEXT).fetchone():
        raise ValueError


def _blank() -> Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def _is_current(connection: Connection, path: Path) -> bool:
    try:
        return schema.is_current(connection)
    except NotationError as error:
        raise NewerJournalError(f"{path}: {error}") from None


def _make_current(connection: Connection, path: Path) -> None:
    if not _is_current(connection, path):
        if schema.columns(connection):
            check_every_page(connection)
        schema.upgrade(connection)


def _foreign(path: Path) -> JournalError:
    return JournalError(f"{path}: This is not a Spider Widget journal. Choose another file.")


def _name_of(error: Exception) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _connected(path: Path, wait: float) -> Connection:
    if _has_content(path):
        # An ordinary connection may repair or add to another program's file. This one cannot.
        with closing(sqlite3.connect(f"{_uri(path)}?immutable=1", uri=True)) as glance:
            _check_is_ours(glance, path)
    return sqlite3.connect(path, timeout=wait, isolation_level=None)


def _uri(path: Path) -> str:
    """SQLite takes a network drive's server as part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _content(path: Path) -> bytes:
    return path.read_bytes() if _has_content(path) else b""


def _has_content(path: Path) -> bool:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def _check_is_ours(connection: Connection, path: Path) -> None:
    """An SQL dump leaves out the application id, so a restored journal is known by its columns."""
    try:
        (label,) = connection.execute("PRAGMA application_id").fetchone()
        is_restored = not label and schema.columns(connection) >= _OWN_COLUMNS
    except sqlite3.Error as error:
        if _name_of(error) == "SQLITE_CORRUPT":
            return  # or half written: only a connection that waits for the writer can tell
        raise
    if label != schema.APPLICATION_ID and not is_restored:
        raise _foreign(path)
