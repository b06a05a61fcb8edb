"""What is remembered of one game, as immutable values."""

import secrets
import time
from typing import Literal, NamedTuple

from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.findings import Findings, Mistake
from spider_widget.engine.game.history import History
from spider_widget.engine.hints.dead_ends import dead_end
from spider_widget.engine.positions.position import visible_state

Player = Literal["person", "bot"]
Result = Literal["won", "lost", "unfinished"]
Strict = Literal["open", "won", "ended", "repeat"]
"""How a game that was begun as a strict one stands in the strict record: it can still be won, was
won, was left or helped, or is of a deal that was seen before, and so is not counted."""

_TICK = 1e-6
_last_time = 0.0


def now() -> float:
    """Seconds since 1970. Each is later than the last, even where the clock is coarse."""
    global _last_time
    _last_time = moment = max(time.time(), _last_time + _TICK)
    return moment


class Effort(NamedTuple):
    seconds: float = 0.0
    undos: int = 0
    hints: int = 0

    def at_least(self, other: "Effort") -> "Effort":
        return Effort(
            max(self.seconds, other.seconds),
            max(self.undos, other.undos),
            max(self.hints, other.hints),
        )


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
    outcome: Result
    score: int
    move_count: int
    length: int
    """How many moves resuming it brings back, with those to redo."""
    seconds: float
    undos: int
    hints: int
    loss: float | None
    strict: Strict | None
    level: float | None
    mistakes: tuple[Mistake, ...]

    @property
    def counts_as_strict(self) -> bool:
        return self.strict not in (None, "repeat")

    @property
    def is_strict_and_going(self) -> bool:
        return self.strict == "open" and self.outcome == "unfinished"

    @property
    def is_unaided_win(self) -> bool:
        return self.outcome == "won" and self.player == "person" and not (self.undos or self.hints)


class Record(NamedTuple):
    key: str
    """Names the game in memory and in any journal."""
    started: float
    updated: float
    """When it last changed, which also tells one version of the record from another."""
    player: Player
    history: History
    effort: Effort
    win: Win | None
    """The best so far. It stands, whatever is undone or played afterwards."""
    loss: float | None = None
    """This and `level` are what an analysis found of the `line`, as far as it is played."""
    strict: Strict | None = None
    level: float | None = None
    mistakes: tuple[Mistake, ...] = ()
    """Each stays for as long as its moves are in the `line`."""

    @property
    def line(self) -> History:
        """The moves that it is counted by: its best win, if it has one."""
        return (self.win or self).history

    @staticmethod
    def new(history: History, player: Player, effort: Effort) -> "Record":
        moment = now()
        record = Record(secrets.token_hex(8), moment, moment, player, history, effort, None)
        return record.changed(history, effort)

    def changed(self, history: History, effort: Effort) -> "Record":
        moment, win = now(), self.win
        if is_won(history) and (win is None or history.score > win.history.score):
            # A second win took an undo, though a journal counts none that came after the first.
            win = Win(history, effort.at_least(Effort(undos=win.effort.undos + 1 if win else 0)))
        started = self.started if self.history.length else moment
        is_same_line = win is self.win if win else _has_same_moves(history, self.history)
        loss, level = (self.loss, self.level) if is_same_line else (None, None)
        strict, mistakes = self.strict, self.mistakes
        if strict == "open" and (effort.undos or effort.hints or win):
            strict = "ended" if effort.undos or effort.hints else "won"
        if mistakes:
            shared = (win.history if win else history).turns_shared_with(self.line)
            mistakes = tuple(each for each in mistakes if each.key_move <= shared)
        about = self.key, started, moment, self.player
        return Record(*about, history, effort, win, loss, strict, level, mistakes)

    def analysed(self, history: History, found: Findings) -> "Record":
        """With what was found of those moves, as far as they are still the record's."""
        line = self.line
        shared = line.turns_shared_with(history) if line.origin == history.origin else -1
        known = {each.position for each in self.mistakes}
        new = [x for x in found.mistakes if x.key_move <= shared and x.position not in known]
        record = self._replace(mistakes=tuple(sorted([*self.mistakes, *new])))
        if line.played == history.played <= shared:
            return record._replace(loss=found.loss, level=found.level)
        return record

    def practised(self, mistake: Mistake) -> "Record":
        mistakes = (mistake if x.position == mistake.position else x for x in self.mistakes)
        return self._replace(mistakes=tuple(mistakes))

    def left(self) -> "Record":
        """Its player has gone on to another game, or to another line of this one."""
        return self._replace(strict="ended") if self.strict == "open" else self

    def continuing(self, older: "Record") -> "Record":
        """This game, as the next version of `older`."""
        wins = [win for win in (older.win, self.win) if win]
        analysed = older if _has_same_moves(self.history, older.history) else self
        return older.changed(self.history, self.effort.at_least(older.effort))._replace(
            loss=analysed.loss,
            level=analysed.level,
            win=max(wins, key=lambda win: win.history.score, default=None),
        )

    def summary(self) -> Summary:
        history, effort = self.win or (self.history, self.effort)
        return Summary(
            self.key,
            self.started,
            self.updated,
            history.origin.suits,
            history.origin.seed,
            self.player,
            "won" if self.win else "lost" if is_lost(history) else "unfinished",
            history.score,
            history.played,
            self.history.length,
            *effort,
            self.loss,
            self.strict,
            self.level,
            self.mistakes,
        )


def _has_same_moves(history: History, other: History) -> bool:
    """Those to redo do not count."""
    return history.played == other.played <= history.turns_shared_with(other)


def is_won(history: History) -> bool:
    # Looking for cards first spares nearly every move the search for a legal one.
    position = history.position
    return not any(visible_state(position).up) and position.status is Status.WON


def is_lost(history: History) -> bool:
    position = history.position
    return position.status is Status.LOST or dead_end(visible_state(position)) is not None
