"""Opens a journal's SQLite file for one transaction. docs/reference/formats.md has the format.

No connection outlives its transaction, so the file can be moved or deleted between any two. There
is no write-ahead log, which fails on network drives and leaves the data in several files.

Only SQLite opens the file. Closing any other handle on it would drop all of this process's locks.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.disk import files
from spider_widget.engine.formats import limits

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 3
APPLICATION_ID = b"SpdW"
WAIT_SECONDS = 5.0
"""How long to wait for another kernel that is using the file."""

_IN_BROWSER = sys.platform == "emscripten"
_LABELS = (
    f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}",
    f"PRAGMA user_version = {VERSION}",
)
_SCHEMA = (
    *_LABELS,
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
    loss REAL,
    strict TEXT,
    level REAL,
    mistakes TEXT
)""",
    "CREATE INDEX games_by_seed ON games (seed)",
)
_LATER_COLUMNS = {"loss": "REAL", "strict": "TEXT", "level": "REAL", "mistakes": "TEXT"}
"""Version 2 added the first, and version 3 the rest. They are NULL in an older game."""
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


@contextmanager
def transaction(path: Path, *, write: bool, wait: float) -> Iterator["Connection"]:
    """Commits if the block ends normally. A missing or empty file is a journal with no games.

    Raises `NotationError` for a file that is not a sound journal, and otherwise `OSError`.
    """
    import sqlite3  # some builds of Python lack it, and boards without a journal must work there

    try:
        with _connected(path, write, wait) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            for statement in _preparation(connection, path, write):
                connection.execute(statement)
            yield connection
            connection.execute("COMMIT" if write else "ROLLBACK")
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damage
        if (name := _name_of(error)) in _ERRNOS:
            raise OSError(*_ERRNOS[name], str(path)) from None
        raise (_foreign(path) if name == "SQLITE_NOTADB" else damaged(path)) from None


def check_every_page(connection: "Connection", path: Path) -> None:
    """A query meets only the damage that is in its way."""
    is_sound = connection.execute("PRAGMA main.integrity_check(1)").fetchone() == ("ok",)
    if not is_sound or connection.execute(_ZEROED_TEXT).fetchone():
        raise damaged(path)


def damaged(path: Path) -> NotationError:
    return NotationError(f"{path}: The journal is damaged. Restore a copy, or choose another file.")


def _foreign(path: Path) -> NotationError:
    return NotationError(f"{path}: This is not a Spider Widget journal. Choose another file.")


def _name_of(error: Exception) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _connected(path: Path, write: bool, wait: float) -> AbstractContextManager["Connection"]:
    import sqlite3

    if _IN_BROWSER:
        return _copied_to_memory(path, write)
    if has_content := _has_content(path):
        # An ordinary connection may repair or add to another program's file. This one cannot.
        with closing(sqlite3.connect(f"{_uri(path)}?immutable=1", uri=True)) as glance:
            _check_is_ours(glance, path)
    target = path if has_content or write else ":memory:"
    return closing(sqlite3.connect(target, timeout=wait, isolation_level=None))


def _uri(path: Path) -> str:
    """SQLite takes a network drive's server as part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def _copied_to_memory(path: Path, write: bool) -> Iterator["Connection"]:
    """JupyterLite's drive has no locks, and stores a file only as it is closed.

    That damages a database which SQLite writes in place, so the file is read and replaced whole.
    """
    import sqlite3

    content = _content(path)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        if content:
            connection.deserialize(content)
            _check_is_ours(connection, path)
        yield connection
        if write:
            if _content(path) != content:
                raise OSError(*_ERRNOS["SQLITE_BUSY"], str(path))
            files.write(path, connection.serialize())


def _content(path: Path) -> bytes:
    return path.read_bytes() if _has_content(path) else b""


def _has_content(path: Path) -> bool:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        files.check_folder(path)
        if path.parent.is_dir():
            return False
        raise


def _check_is_ours(connection: "Connection", path: Path) -> None:
    """An SQL dump leaves out the application id, so a restored journal is known by its columns."""
    import sqlite3

    try:
        (label,) = connection.execute("PRAGMA application_id").fetchone()
        is_ours = label == int.from_bytes(APPLICATION_ID)
        is_restored = not label and _columns(connection) >= _OWN_COLUMNS
    except sqlite3.Error as error:
        if _name_of(error) == "SQLITE_CORRUPT":
            return  # or half written: only a connection that waits for the writer can tell
        raise
    if not (is_ours or is_restored):
        raise _foreign(path)


def _columns(connection: "Connection") -> set[str]:
    return {row[1] for row in connection.execute("PRAGMA table_info(games)")}


def _preparation(connection: "Connection", path: Path, write: bool) -> tuple[str, ...]:
    """The statements that make the database one of the current version."""
    (label,) = connection.execute("PRAGMA user_version").fetchone()
    if not label and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        return _SCHEMA
    try:
        limits.check_version(label or VERSION, VERSION, "journal")
    except NotationError as error:
        raise NotationError(f"{path}: {error}") from None
    if label == VERSION:
        return ()
    lacking = [name for name in _LATER_COLUMNS if name not in _columns(connection)]
    if write:
        added = (f"ALTER TABLE games ADD COLUMN {name} {_LATER_COLUMNS[name]}" for name in lacking)
        return (*added, *_LABELS)
    # Reading changes no file. A temporary view hides the table of the same name.
    nulls = "".join(f", NULL AS {name}" for name in lacking)
    return (
        "PRAGMA temp_store = MEMORY",
        f"CREATE TEMP VIEW games AS SELECT *{nulls} FROM main.games",
    )
