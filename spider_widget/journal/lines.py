"""Compares games of one deal by their moves."""

from collections.abc import Collection, Sequence
from itertools import takewhile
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


class Match(NamedTuple):
    key: str | None = None
    """The known game that it goes on from, if there is one."""
    is_repeat: bool = False
    """Whether a known game holds all its moves, so that it is not worth a record of its own."""


def match(ours: Line, known: Sequence[Line], given_up: Collection[str], is_loaded: bool) -> Match:
    """Which known game of its deal this is. It is all that the journal infers.

    Code plays the same moves each time that it is run, and a save does not say who played. So a
    game with all the moves of a known one goes on as that, and one with only its first moves is a
    repeat. Those with the keys in `given_up` can be repeated, but not taken up again.
    """
    others = [line for line in known if line.key != ours.key]
    alike = [line for line in others if line.player == ours.player]
    is_repeat = any(line.includes(ours) for line in alike)
    # A loaded game may prove to be a bot's. A bot's never becomes a person's.
    candidates = others if is_loaded and ours.player == "person" else alike
    begun = [line for line in candidates if line.key not in given_up and ours.goes_on_from(line)]
    best = max(begun, key=lambda line: (len(line.moves), line.player == ours.player), default=None)
    if best and (best.moves == ours.moves or not is_repeat):
        return Match(best.key, is_repeat)
    return Match(None, is_repeat)


def played_by_a_person(history: History, known: Sequence[Line]) -> int:
    """How many of its first moves a person has made in one of the known games of its deal."""
    moves = _text(history).split()
    own = [line for line in known if line.player == "person"]
    texts = [text for line in own for text in (line.moves, line.winning_moves) if text]
    return max((_shared(moves, text.split()) for text in texts), default=0)


def _shared(ours: list[str], theirs: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, ours, theirs)))


def _text(history: History) -> str:
    return " ".join([str(move) for move, _ in history.turns()])


def _begins_with(moves: str, first: str) -> bool:
    return f"{moves} ".startswith(f"{first} ")
