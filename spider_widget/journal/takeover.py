"""Copies games from one journal to another, and takes over the files that older releases kept."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from spider_widget.engine.rules.errors import NotationError

from . import games, mistakes, player
from .database import FileDatabase

Taking = Callable[[Connection, float | None], object]
"""Is given the file's time of change when it was last taken over, if it ever was."""

_logger = logging.getLogger("spider_widget")
_unreadable: set[Path] = set()


class Copy(NamedTuple):
    games: list[dict[str, Any]]
    mistakes: list[tuple[object, ...]]


def copy_games(tables: Connection, where: str, *values: object) -> Copy:
    rows = tables.execute(f"SELECT * FROM games WHERE {where} ORDER BY id", values)
    names = [each[0] for each in rows.description]
    keys = f"SELECT key FROM games WHERE {where}"
    return Copy(
        [dict(zip(names[1:], row[1:], strict=True)) for row in rows],  # each gets a new id
        tables.execute(f"SELECT * FROM mistakes WHERE game IN ({keys})", values).fetchall(),
    )


def paste_games(tables: Connection, copy: Copy) -> None:
    """A game that both journals have keeps its id here, and takes the later state."""
    for row in copy.games:
        changes = ", ".join(f"{name} = :{name}" for name in row)
        tables.execute(f"UPDATE games SET {changes} WHERE key = :key AND updated < :updated", row)
        games.insert(tables, row)
        tables.execute("INSERT OR IGNORE INTO seen VALUES (:suits, coalesce(:seed, :start))", row)
    for mistake in copy.mistakes:
        mistakes.insert(tables, mistake)


def take_over(journal: FileDatabase, file: Path, read: Callable[[Path], Taking]) -> None:
    """Leaves the file as it is. An old notebook may go on using it, so each change is taken too."""
    name = file.as_uri()
    try:
        modified = file.stat().st_mtime
        if file != journal.path and journal.read(_last_taken, name) != modified:
            journal.hold(partial(_take, name=name, modified=modified, taking=read(file)))
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, NotationError) as error:
        if file not in _unreadable:
            _unreadable.add(file)
            _logger.warning("An older file of yours could not be taken over. %s", error)


def read_journal(file: Path) -> Taking:
    def everything(tables: Connection) -> tuple[Copy, dict[str, player.Standing]]:
        games.summaries(tables, "1")  # these two check every value
        mistakes.analysed(tables)
        return copy_games(tables, "1"), player.lessons(tables)

    copy, lessons = FileDatabase(file).read_or_raise(everything)

    def take(tables: Connection, last_time: float | None) -> None:
        # A game that has not changed since then may have been deleted here on purpose.
        changed = [x for x in copy.games if last_time is None or x["updated"] > last_time]
        paste_games(tables, copy._replace(games=changed))
        tables.execute("DELETE FROM mistakes WHERE game NOT IN (SELECT key FROM games)")
        player.add_to_lessons(tables, lessons, is_new=False)

    return take


def _last_taken(tables: Connection, name: str) -> float | None:
    row = tables.execute("SELECT modified FROM taken_over WHERE file = ?", (name,)).fetchone()
    return float(row[0]) if row else None


def _take(tables: Connection, name: str, modified: float, taking: Taking) -> None:
    if (last_time := _last_taken(tables, name)) != modified:  # or another kernel was quicker
        taking(tables, last_time)
        tables.execute("INSERT OR REPLACE INTO taken_over VALUES (?, ?)", (name, modified))
