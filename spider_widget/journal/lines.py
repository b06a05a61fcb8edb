"""Compares games of one deal by their moves."""

from typing import NamedTuple

from spider_widget.engine.game.history import History

from .records import Player, Record


class Line(NamedTuple):
    """The moves of a record, as text, so that a journal's can be compared without playing them."""

    key: str
    player: Player
    moves: str
    """With those to redo."""
    winning_moves: str | None

    @staticmethod
    def of(record: Record) -> "Line":
        win = record.win and _text(record.win.history)
        return Line(record.key, record.player, _text(record.history), win)

    def goes_on_from(self, other: "Line") -> bool:
        """Whether these moves begin with all of the other's."""
        return _begins_with(self.moves, other.moves)

    def includes(self, other: "Line") -> bool:
        """Whether keeping only this one would lose no move, and no win, of the other."""
        if other.winning_moves and not self.winning_moves:
            return False
        return self.goes_on_from(other) or _begins_with(self.winning_moves or "", other.moves)


class DivergedError(Exception):
    """Another board or kernel has played the same record on, with other moves."""


def may_replace(ours: Line, theirs: Line) -> bool:
    """For a record that another board or kernel has changed. False if ours is only behind it."""
    if ours.includes(theirs) and ours.goes_on_from(theirs):
        return True
    if theirs.includes(ours):
        return False
    raise DivergedError


def _text(history: History) -> str:
    return " ".join([str(move) for move, _ in history.turns()])


def _begins_with(moves: str, first: str) -> bool:
    return f"{moves} ".startswith(f"{first} ")
