"""The queries and changes of all that is not a game: lessons, settings, and the last table."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from spider_widget.engine.history.history import Origin

from .records import Deal

MOST_STARS = 3


class Tally(NamedTuple):
    attempts: int = 0
    hints: int = 0
    mistakes: int = 0
    stars: int = 0
    """The best so far. A lesson with any has been passed."""

    def plus(self, more: "Tally") -> "Tally":
        return Tally(
            self.attempts + more.attempts,
            self.hints + more.hints,
            self.mistakes + more.mistakes,
            max(self.stars, more.stars),
        )


class Standing(NamedTuple):
    """How a player stands with one lesson."""

    tally: Tally = Tally()
    opened: float = 0
    """When they last went to it, in seconds since 1970, or 0."""

    def plus(self, more: "Standing") -> "Standing":
        return Standing(self.tally.plus(more.tally), max(self.opened, more.opened))


class LastTable(NamedTuple):
    """What a hand last had before it."""

    game: str | None
    """Its key, or None for a deal with no move yet."""
    origin: Origin
    wound_back_to: int | None
    """The move that was showing, if a review had gone back to one."""
    was_helped: bool
    strict: bool
    """Whether new games were to be strict."""


def lessons(tables: Connection) -> dict[str, Standing]:
    found = {}
    for name, *counts, opened in tables.execute("SELECT * FROM lessons"):
        if type(sum(counts)) is not int or not 0 <= counts[-1] <= MOST_STARS or opened < 0:
            raise ValueError
        found[name] = Standing(Tally(*counts), opened)
    return found


def add_to_lessons(
    tables: Connection, more: Mapping[str, Standing], *, is_new: bool = True
) -> None:
    """Counts that are not new may include those that the journal has, so the larger ones stay."""
    merged = "{0} = {0} + ?" if is_new else "{0} = max({0}, ?)"
    counts = ", ".join(map(merged.format, ("attempts", "hints", "mistakes")))
    for name, (tally, opened) in more.items():
        tables.execute("INSERT OR IGNORE INTO lessons (id) VALUES (?)", (name,))
        tables.execute(
            f"UPDATE lessons SET {counts}, stars = max(stars, ?), opened = max(opened, ?) "
            "WHERE id = ?",
            (*tally, opened, name),
        )


def settings(tables: Connection) -> dict[str, object]:
    return {name: json.loads(value) for name, value in tables.execute("SELECT * FROM settings")}


def set_setting(tables: Connection, name: str, value: object, *, replace: bool = True) -> None:
    verb = "REPLACE" if replace else "IGNORE"
    tables.execute(f"INSERT OR {verb} INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def last_table(tables: Connection) -> LastTable | None:
    if not (row := tables.execute("SELECT * FROM last_table").fetchone()):
        return None
    game, suits, seed, start, wound_back_to, helped, strict = row
    played = None if wound_back_to is None else int(wound_back_to)
    return LastTable(game, Deal(suits, seed, start).origin(), played, bool(helped), bool(strict))


def set_last_table(tables: Connection, table: LastTable) -> None:
    game, origin, *rest = table
    tables.execute("DELETE FROM last_table")
    values = game, *Deal.of(origin), *rest
    tables.execute("INSERT INTO last_table VALUES (?, ?, ?, ?, ?, ?, ?)", values)
