"""Reads and writes the rows of a journal's table of games."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.history import History, Origin, new_deal, origin_at, turns_from
from spider_widget.engine.positions.position import Position

from . import database
from .lines import Line, may_replace
from .records import Effort, Record, Summary, Win

if TYPE_CHECKING:
    from sqlite3 import Connection

_SUMMARY = ", ".join(Summary._fields)
_COLUMNS = (*Summary._fields, "played", "start", "moves", "winning_moves")
_INSERT = f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
_UPDATE = f"UPDATE games SET {', '.join(f'{c} = :{c}' for c in _COLUMNS)} WHERE key = :key"
_WINNING_MOVES = "CASE outcome WHEN 'won' THEN coalesce(winning_moves, moves) END"
_LINE = f"key, player, CAST(moves AS TEXT), CAST({_WINNING_MOVES} AS TEXT)"
_LAST_TIME = 32e9  # the year 2984: some systems cannot make a date of a later time


@contextmanager
def opened(
    path: Path, *, write: bool = False, wait: float = database.WAIT_SECONDS
) -> Iterator["Table"]:
    """One transaction. It raises `NotationError` or `OSError`, and then changes nothing."""
    with database.transaction(path, write=write, wait=wait) as connection:
        yield Table(connection, path)


class Table:
    def __init__(self, connection: "Connection", path: Path) -> None:
        self._run = connection.execute
        self._path = path

    def is_empty(self) -> bool:
        return not self._run("SELECT 1 FROM games").fetchone()

    def summaries(self) -> dict[int, Summary]:
        """By id, in that order."""
        rows = self._run(f"SELECT id, {_SUMMARY} FROM games ORDER BY id")
        with self._checking():
            return {row[0]: _summary(row[1:]) for row in rows}

    def lines(self, origin: Origin) -> list[Line]:
        query = f"SELECT {_LINE} FROM games WHERE seed IS ? AND suits = ? AND start IS ?"
        return [Line(*row) for row in self._run(query, _deal(origin))]

    def key_of(self, game_id: int) -> str | None:
        row = self._run("SELECT key FROM games WHERE id = ?", (game_id,)).fetchone()
        return row[0] if row else None

    def get(self, key: str) -> Record | None:
        """Checks the game by playing every move."""
        query = (
            f"SELECT played, start, moves, {_WINNING_MOVES}, {_SUMMARY} FROM games WHERE key = ?"
        )
        if not (row := self._run(query, (key,)).fetchone()):
            return None
        with self._checking():
            return _record(_summary(row[4:]), *row[:4])

    def put(self, record: Record, seen: float | None) -> bool:
        """As `Memory.put`."""
        line = Line.of(record)
        query = f"SELECT updated, {_LINE} FROM games WHERE key = ?"
        stored = self._run(query, (record.key,)).fetchone()
        if stored and stored[0] != seen and not may_replace(line, Line(*stored[1:])):
            return False
        seed, _, start = _deal(record.history.origin)
        row = record.summary()._asdict() | {
            "seed": seed,
            "played": record.history.played,
            "start": start,
            "moves": line.moves,
            "winning_moves": None if line.winning_moves == line.moves else line.winning_moves,
        }
        self._run(_UPDATE if stored else _INSERT, row)
        return True

    def remove(self, key: str, seen: float | None) -> None:
        """As `Memory.remove`."""
        self._run("DELETE FROM games WHERE key = ? AND updated = ?", (key, seen))

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, AttributeError, OverflowError):
            raise database.damaged(self._path) from None  # the cause might quote hidden cards


def _deal(origin: Origin) -> tuple[str | None, int, str | None]:
    """The seed, suits and start. A seed is text, as it may be too large for SQLite's integers."""
    if origin.seed is None:
        return None, origin.suits, origin.position.to_text()
    return str(origin.seed), origin.suits, None


def _summary(row: Sequence[Any]) -> Summary:
    """SQLite lets other programs put a value of any type in any column."""
    key, started, updated, suits, seed, player, outcome, *counts, seconds, undos, hints, loss = row
    if not (0 <= started < _LAST_TIME and 0 <= updated < _LAST_TIME and math.isfinite(seconds)):
        raise ValueError
    if loss is not None and not 0 <= loss < math.inf:
        raise ValueError
    if type(sum(counts, undos + hints)) is not int:
        raise TypeError
    score, move_count, length = counts
    number = None if seed is None else int(seed)
    about = (key, started, updated, suits, number, player, outcome)
    return Summary(*about, score, move_count, length, seconds, undos, hints, loss)


def _record(game: Summary, played: int, start: str, moves: str, win: str | None) -> Record:
    if game.seed is None:
        origin = origin_at(Position.from_text(start))
    else:
        origin = new_deal(game.suits, game.seed)
    history = _replayed(origin, moves)
    if not 0 <= played <= history.length:
        raise ValueError
    effort = Effort(game.seconds, game.undos, game.hints)
    best = None if win is None else Win(history if win == moves else _replayed(origin, win), effort)
    about = game.key, game.started, game.updated, game.player
    return Record(*about, history.at(played), effort, best, game.loss)


def _replayed(origin: Origin, moves: str) -> History:
    turns = turns_from(origin.position, [Move.parse(word) for word in moves.split()])
    return History.starting_at(origin).extended(turns)
