"""Opens a journal's SQLite file for one transaction. The format is described in docs/formats.md.

No connection outlives its transaction, so the file can be moved or deleted between any two. There
is no write-ahead log, which fails on network drives and leaves the data in several files.
"""

import errno
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.disk import files
from spider_widget.engine.formats import limits

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 2
APPLICATION_ID = b"SpdW"
WAIT_SECONDS = 5.0
"""How long to wait for another kernel that is using the file."""

_SQLITE_MARK = b"SQLite format 3\0"
_APPLICATION_ID_AT = 68
_HEADER_SIZE = 100
_IN_BROWSER = sys.platform == "emscripten"
_WHOLE = -1
_SCHEMA = (
    f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}",
    f"PRAGMA user_version = {VERSION}",
    """CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    suits INTEGER NOT NULL CHECK (suits IN (1, 2, 4)),
    seed TEXT,
    player TEXT NOT NULL CHECK (player IN ('person', 'bot')),
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'unfinished')),
    score INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    length INTEGER NOT NULL,
    seconds REAL NOT NULL,
    undos INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    played INTEGER NOT NULL,
    start TEXT,
    moves TEXT NOT NULL,
    winning_moves TEXT,
    loss REAL
)""",
    "CREATE INDEX games_by_seed ON games (seed)",
)
_UPGRADE_FROM_1 = ("ALTER TABLE games ADD COLUMN loss REAL", f"PRAGMA user_version = {VERSION}")
# Reading changes no file. A temporary view hides the table of the same name.
_READ_VERSION_1 = (
    "PRAGMA temp_store = MEMORY",
    "CREATE TEMP VIEW games AS SELECT *, NULL AS loss FROM main.games",
)
_ERRNOS = {
    "SQLITE_BUSY": (errno.EBUSY, "Another program is using the file"),
    "SQLITE_FULL": (errno.ENOSPC, "The disk is full"),
    "SQLITE_READONLY": (errno.EACCES, "The file or its folder is read-only"),
    "SQLITE_CANTOPEN": (errno.EACCES, "The file cannot be opened for writing"),
    "SQLITE_IOERR": (errno.EIO, "The disk is full, or has failed"),
}

# Closing any handle on a file drops all of a process's locks on it. So no thread may look at a
# file's header while another has a transaction open.
_one_at_a_time = threading.RLock()


@contextmanager
def transaction(path: Path, *, write: bool, wait: float) -> Iterator["Connection"]:
    """Commits if the block ends normally. A missing or empty file is a journal with no games.

    Raises `NotationError` for a file that is not a sound journal, and otherwise `OSError`.
    """
    import sqlite3  # some builds of Python lack it, and boards without a journal must work there

    with _one_at_a_time:
        try:
            with _connected(path, write, wait) as connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                for statement in _preparation(connection, path, write):
                    connection.execute(statement)
                yield connection
                connection.execute("COMMIT" if write else "ROLLBACK")
        except sqlite3.Error as error:
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if name in _ERRNOS:
                raise OSError(*_ERRNOS[name], str(path)) from None
            raise damaged(path) from error


def damaged(path: Path) -> NotationError:
    return NotationError(f"{path}: The journal is damaged. Restore a copy, or choose another file.")


def _connected(path: Path, write: bool, wait: float) -> AbstractContextManager["Connection"]:
    import sqlite3

    if _IN_BROWSER:
        return _copied_to_memory(path, write)
    header = _checked_content(path, _HEADER_SIZE)
    target = path if header or write else ":memory:"
    return closing(sqlite3.connect(target, timeout=wait, isolation_level=None))


@contextmanager
def _copied_to_memory(path: Path, write: bool) -> Iterator["Connection"]:
    """JupyterLite's drive has no locks, and stores a file only as it is closed.

    That damages a database which SQLite writes in place, so the file is read and replaced whole.
    """
    import sqlite3

    content = _checked_content(path, _WHOLE)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        if content:
            connection.deserialize(content)
        yield connection
        if write:
            if _checked_content(path, _WHOLE) != content:
                raise OSError(*_ERRNOS["SQLITE_BUSY"], str(path))
            files.write(path, connection.serialize())


def _checked_content(path: Path, size: int) -> bytes:
    """Checked before SQLite sees the file, as it may repair or add to another program's."""
    try:
        with path.open("rb") as file:
            content = file.read(size)
    except FileNotFoundError:
        files.check_folder(path)
        if path.parent.is_dir():
            return b""
        raise
    is_sqlite = content.startswith(_SQLITE_MARK)
    if content and not (is_sqlite and content.startswith(APPLICATION_ID, _APPLICATION_ID_AT)):
        raise NotationError(f"{path}: This is not a Spider Widget journal. Choose another file.")
    return content


def _preparation(connection: "Connection", path: Path, write: bool) -> tuple[str, ...]:
    """The statements that make the database one of the current version."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if not version and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        return _SCHEMA
    try:
        limits.check_version(version, VERSION, "journal")
    except NotationError as error:
        raise NotationError(f"{path}: {error}") from None
    if version == VERSION:
        return ()
    return _UPGRADE_FROM_1 if write else _READ_VERSION_1
