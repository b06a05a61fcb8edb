"""Reads and writes the rows of a journal's table of games."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.findings import Mistake
from spider_widget.engine.game.history import History, Origin, new_deal, origin_at
from spider_widget.engine.positions.position import Position, turns_from

from . import database
from .lines import Line, may_replace
from .records import Effort, Record, Strict, Summary, Win

if TYPE_CHECKING:
    from sqlite3 import Connection

_SUMMARY = ", ".join(Summary._fields)
_COLUMNS = (*Summary._fields, "played", "start", "moves", "winning_moves")
_INSERT = f"INSERT INTO games (id, {', '.join(_COLUMNS)}) VALUES (:id, :{', :'.join(_COLUMNS)})"
_UPDATE = f"UPDATE games SET {', '.join(f'{c} = :{c}' for c in _COLUMNS)} WHERE key = :key"
_WINNING_MOVES = "CASE outcome WHEN 'won' THEN coalesce(winning_moves, moves) END"
_ROWS = f"SELECT id, played, start, moves, {_WINNING_MOVES}, {_SUMMARY} FROM games"
_STRICT = (None, *get_args(Strict))
_LAST_TIME = 32e9  # the year 2984: some systems cannot make a date of a later time

Deal = tuple[int | None, int, str | None]
"""The seed, the suits and, if there is no seed, the starting position."""


class StoredGame(NamedTuple):
    """One row, with its moves still as text."""

    id: int
    played: int
    start: str | None
    moves: str
    winning_moves: str | None
    summary: Summary

    @property
    def line(self) -> Line:
        return Line(self.summary.key, self.summary.player, self.moves, self.winning_moves)

    @property
    def deal(self) -> Deal:
        return self.summary.seed, self.summary.suits, self.start

    def record(self, path: Path) -> Record:
        """Checks the game by playing every move. `path` is for the error."""
        with _checking(path):
            return _record(self)


@contextmanager
def opened(
    path: Path, *, write: bool = False, wait: float = database.WAIT_SECONDS
) -> Iterator["Table"]:
    """One transaction. It raises `NotationError` or `OSError`, and then changes nothing."""
    with database.transaction(path, write=write, wait=wait) as connection:
        yield Table(connection, path)


class Table:
    def __init__(self, connection: "Connection", path: Path) -> None:
        self._connection = connection
        self._run = connection.execute
        self._path = path

    def check(self) -> None:
        database.check_every_page(self._connection, self._path)

    def summaries(self) -> dict[int, Summary]:
        """By id, in that order."""
        rows = self._run(f"SELECT id, {_SUMMARY} FROM games ORDER BY id")
        with _checking(self._path):
            return {row[0]: _summary(row[1:]) for row in rows}

    def games(self) -> dict[str, StoredGame]:
        """By key."""
        return {game.summary.key: game for game in self._select("ORDER BY id")}

    def with_id(self, game_id: int) -> StoredGame | None:
        return next(iter(self._select("WHERE id = ?", game_id)), None)

    def with_key(self, key: str) -> StoredGame | None:
        return next(iter(self._select("WHERE key = ?", key)), None)

    def _select(self, clause: str, *values: object) -> list[StoredGame]:
        with _checking(self._path):
            return [_stored(row) for row in self._run(f"{_ROWS} {clause}", values)]

    def put(self, record: Record, seen: float | None, old_id: int | None = None) -> bool:
        """As `Memory.put`. A game that was removed gets its `old_id` back, if that is free."""
        line, stored = Line.of(record), self.with_key(record.key)
        if stored and stored.summary.updated != seen and not may_replace(line, stored.line):
            return False
        seed, _, start = deal_of(record.history.origin)
        row = record.summary()._asdict() | {
            "id": None if old_id is None or self.with_id(old_id) else old_id,
            "seed": None if seed is None else str(seed),  # it may be too large for SQLite
            "played": record.history.played,
            "start": start,
            "mistakes": json.dumps([x._asdict() for x in record.mistakes])
            if record.mistakes
            else None,
            "moves": line.moves,
            "winning_moves": None if line.winning_moves == line.moves else line.winning_moves,
        }
        self._run(_UPDATE if stored else _INSERT, row)
        return True

    def remove(self, key: str, seen: float | None) -> None:
        """As `Memory.remove`."""
        self._run("DELETE FROM games WHERE key = ? AND updated = ?", (key, seen))

    def delete(self, game_id: int) -> bool:
        """Returns whether there was such a game. It need not be one that can be read."""
        return self._run("DELETE FROM games WHERE id = ?", (game_id,)).rowcount > 0


@contextmanager
def _checking(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise database.damaged(path) from None  # the cause might quote hidden cards


def deal_of(origin: Origin) -> Deal:
    start = origin.position.to_text() if origin.seed is None else None
    return origin.seed, origin.suits, start


def _stored(row: Sequence[Any]) -> StoredGame:
    game_id, played, start, moves, winning_moves = row[:5]
    if not (isinstance(moves, str) and isinstance(winning_moves, str | None)):
        raise TypeError
    return StoredGame(game_id, played, start, moves, winning_moves, _summary(row[5:]))


def _summary(row: Sequence[Any]) -> Summary:
    """SQLite lets other programs put a value of any type in any column."""
    key, started, updated, suits, seed, player, outcome, *counts = row[:10]
    seconds, undos, hints, loss, strict, level, mistakes = row[10:]
    if not (0 <= started < _LAST_TIME and 0 <= updated < _LAST_TIME and math.isfinite(seconds)):
        raise ValueError
    if not 0 <= (loss or 0) < math.inf or not 0 <= (level or 0) <= 1 or strict not in _STRICT:
        raise ValueError
    if type(sum(counts, undos + hints)) is not int:
        raise TypeError
    score, move_count, length = counts
    number = None if seed is None else int(seed)
    about = (key, started, updated, suits, number, player, outcome)
    found = loss, strict, level, tuple(map(_mistake, json.loads(mistakes))) if mistakes else ()
    return Summary(*about, score, move_count, length, seconds, undos, hints, *found)


def _mistake(fields: dict[str, Any]) -> Mistake:
    mistake = Mistake(**fields)
    position, key_move, kind, loss, better, due, recall = mistake
    is_sound = type(position + key_move) is int and type(kind + better) is str
    if not (is_sound and 0 <= loss <= 1 and 0 <= due < _LAST_TIME):
        raise ValueError
    if recall is None:
        return mistake
    last, stability, difficulty = recall
    if not (0 <= last < _LAST_TIME and 0 < stability < math.inf and 1 <= difficulty <= 10):
        raise ValueError
    return mistake._replace(recall=(last, stability, difficulty))


def _record(stored: StoredGame) -> Record:
    _, played, start, moves, win, game = stored
    if game.seed is None:
        origin = origin_at(Position.from_text(start or ""))
    else:
        origin = new_deal(game.suits, game.seed)
    history = _replayed(origin, moves)
    if not 0 <= played <= history.length:
        raise ValueError
    effort = Effort(game.seconds, game.undos, game.hints)
    best = None if win is None else Win(history if win == moves else _replayed(origin, win), effort)
    about = game.key, game.started, game.updated, game.player
    return Record(
        *about, history.at(played), effort, best, game.loss, game.strict, game.level, game.mistakes
    )


def _replayed(origin: Origin, moves: str) -> History:
    turns = turns_from(origin.position, [Move.parse(word) for word in moves.split()])
    return History.starting_at(origin).extended(turns)
