"""What is remembered of one game, as immutable values."""

import datetime
import secrets
import time
from typing import Literal, NamedTuple

from spider_widget.engine.hints.dead_ends import dead_end
from spider_widget.engine.history.findings import Mistake
from spider_widget.engine.history.history import History, Origin, new_deal, origin_at
from spider_widget.engine.history.movers import Player, is_yours, player_of
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.rules import Status

Result = Literal["won", "lost", "unfinished"]
Strict = Literal["counted", "repeat"]
"""A game that was begun as a strict one is in the strict record, unless its deal had been seen."""

LAST_TIME = 32e9  # the year 2984: some systems cannot make a date of a later time
_TICK = 1e-6
_last_time = 0.0


def iso_time(seconds: float) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat(timespec="seconds")


def now(after: float = 0.0) -> float:
    """Seconds since 1970. Each is later than the last and than `after`, even on a bad clock."""
    global _last_time
    _last_time = max(time.time(), _last_time + _TICK)
    return max(_last_time, after + _TICK)


def new_key() -> str:
    return secrets.token_hex(8)


class Deal(NamedTuple):
    """An `Origin`, as a journal stores it. A seed may be too large for SQLite's numbers."""

    suits: int
    seed: str | None
    start: str | None
    """Position text, if there is no seed."""

    @staticmethod
    def of(origin: Origin) -> "Deal":
        if origin.seed is None:
            return Deal(origin.suits, None, origin.position.to_text())
        return Deal(origin.suits, str(origin.seed), None)

    def origin(self) -> Origin:
        if self.seed is None:
            return origin_at(Position.from_text(self.start or ""))
        return new_deal(self.suits, int(self.seed))


class Effort(NamedTuple):
    seconds: float = 0.0
    undos: int = 0
    hints: int = 0

    def at_least(self, other: "Effort") -> "Effort":
        return Effort._make(map(max, self, other))


class Win(NamedTuple):
    history: History
    effort: Effort


class Summary(NamedTuple):
    """A game without its cards. A won game has the figures of its best win."""

    key: str
    started: float
    updated: float
    suits: int
    seed: int | None
    player: Player
    yours: bool
    """Whether it is the person's to come back to, even if it is not in their statistics."""
    outcome: Result
    score: int
    move_count: int
    length: int
    """How many moves resuming it brings back, with those to redo."""
    seconds: float
    undos: int
    hints: int
    strict: Strict | None
    forfeited: bool
    loss: float | None = None
    level: float | None = None
    mistakes: tuple[Mistake, ...] = ()
    """Only `mistakes.analysed` fills these in."""

    @property
    def is_unaided_win(self) -> bool:
        return self.outcome == "won" and self.player == "person" and not (self.undos or self.hints)

    @property
    def is_to_come_back_to(self) -> bool:
        return self.yours and self.outcome == "unfinished"


class Record(NamedTuple):
    """A game with its cards."""

    key: str
    """Names the game in any journal."""
    started: float
    updated: float
    """When a journal last took its moves. A change by someone else means that they have it now."""
    history: History
    effort: Effort
    win: Win | None = None
    """The best so far. It stands, whatever is undone or played afterwards."""
    strict: Strict | None = None
    forfeited: bool = False
    """Whether it was left, helped or undone as a strict game, before it was won."""

    @staticmethod
    def new(history: History, effort: Effort) -> "Record":
        return Record(new_key(), now(), 0, history, effort).moved(history)

    @property
    def line(self) -> History:
        """The moves that it is counted by: its best win, if it has one."""
        return (self.win or self).history

    @property
    def player(self) -> Player:
        return player_of(self.history.movers)

    def moved(self, history: History) -> "Record":
        key, started, updated, before, effort, win, strict, forfeited = self
        if is_won(history) and (win is None or history.score > win.history.score):
            # A second win took an undo, though a journal counts none that came after the first.
            win = Win(history, effort.at_least(Effort(undos=win.effort.undos + 1 if win else 0)))
        started = started if before.length else now()
        return Record(key, started, updated, history, effort, win, strict, forfeited)

    def helped(self, *, undos: int = 0, hints: int = 0) -> "Record":
        seconds, undone, hinted = self.effort
        return self.left()._replace(effort=Effort(seconds, undone + undos, hinted + hints))

    def noted(self, history: History) -> "Record":
        """With the notes of `history`, which has the same turns."""
        win = self.win and self.win._replace(
            history=self.win.history._replace(notes=()).with_notes_of(history)
        )
        return self._replace(history=self.history._replace(notes=history.notes), win=win)

    def left(self) -> "Record":
        return self._replace(forfeited=True) if self.strict and not self.win else self

    def continuing(self, older: "Record") -> "Record":
        """This game, as the next state of `older`."""
        effort = self.effort.at_least(older.effort)
        record = older.left() if effort[1:] != older.effort[1:] else older
        record = record._replace(effort=effort)
        return (record.moved(self.win.history) if self.win else record).moved(self.history)

    def summary(self) -> Summary:
        history, effort = self.win or (self.history, self.effort)
        return Summary(
            self.key,
            self.started,
            self.updated,
            history.origin.suits,
            history.origin.seed,
            self.player,
            is_yours(self.history.movers),
            "won" if self.win else "lost" if is_lost(history) else "unfinished",
            history.score,
            history.played,
            self.history.length,
            *effort,
            self.strict,
            self.forfeited,
        )


def is_strict(game: Record | Summary) -> bool:
    """Whether it was begun as a strict game, and is one still. Nothing else decides that."""
    return game.strict is not None and not game.forfeited


def bars_help(game: Summary) -> bool:
    """Whether it is a strict game that is not over, which nothing may review."""
    return is_strict(game) and game.outcome == "unfinished"


def has_same_moves(history: History, other: History) -> bool:
    """Those to redo do not count."""
    return history.played == other.played <= history.turns_shared_with(other)


def text_of(history: History) -> str:
    """Every move, with those to redo."""
    return " ".join([str(move) for move, _ in history.turns()])


def is_won(history: History) -> bool:
    # Looking for cards first spares nearly every move the search for a legal one.
    position = history.position
    return not any(visible_state(position).up) and position.status is Status.WON


def is_lost(history: History) -> bool:
    position = history.position
    return position.status is Status.LOST or dead_end(visible_state(position)) is not None
