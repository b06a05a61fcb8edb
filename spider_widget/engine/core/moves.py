"""Moves, and their notation: "3>7", "3>7:2" and "deal"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from .arguments import integer, quote, visible_text
from .errors import NotationError

MAX_MOVES_AT_ONCE = 1_000_000
MAX_MOVE_TEXT = 16 * MAX_MOVES_AT_ONCE

_NUMBER = r"(-?[0-9]{1,9})"
_MOVE = re.compile(rf"{_NUMBER}\s*+>\s*+{_NUMBER}(?:\s*+:\s*+{_NUMBER})?")
# Spaces end a move, unless they stand beside its ">" or ":".
_WORD = re.compile(r"[^\s,](?:[^\s,]|(?<=[>:])\s++|\s++(?=[>:]))*+")


@dataclass(frozen=True, slots=True)
class Move:
    """A move of cards from one column to another. The constant `DEAL` is the move that deals.

    Making a move does not play it, or check that it is legal. Wherever a `Move` is taken, so is a
    string such as "3>7", "3>7:2" or "deal".

    Args:
        source: The column that the cards leave, from 0 to 9.
        target: The column that they go to, from 0 to 9.
        count: How many cards, from the end of `source`. The default, None, means the group that
            fits the target, or the longest group if the target is empty.

    Attributes:
        source, target, count: As given. In `DEAL`, all three are None.

    Example:
        >>> str(Move(3, 7)), str(Move(3, 7, 2)), str(DEAL)
        ('3>7', '3>7:2', 'deal')
    """

    source: int | None
    target: int | None
    count: int | None = None

    def __post_init__(self) -> None:
        if self.source is None and self.target is None and self.count is None:
            return
        for name in ("source", "target") if self.count is None else ("source", "target", "count"):
            object.__setattr__(self, name, integer(getattr(self, name), name))

    @staticmethod
    def parse(text: str) -> "Move":
        """Read one move from text. This is the inverse of `str(move)`.

        Args:
            text: "source>target", "source>target:count" or "deal".

        Returns:
            The move.

        Raises:
            NotationError: The text is not one move.

        Example:
            >>> Move.parse("3>7:2")
            Move(3, 7, 2)
        """
        word = visible_text(text, "A move").strip()
        if word.lower() == "deal":
            return DEAL
        match = _MOVE.fullmatch(word)
        if match is None:
            raise NotationError(
                f"{quote(word)} is not a move. Write 3>7 to move from column 3 to column 7, "
                "3>7:2 to move two cards, or deal."
            )
        source, target, count = match.groups()
        return shared_move(int(source), int(target), None if count is None else int(count))

    def __reduce__(self) -> str | tuple[object, ...]:
        return "DEAL" if self is DEAL else (Move, (self.source, self.target, self.count))

    def __str__(self) -> str:
        if self.source is None:
            return "deal"
        return f"{self.source}>{self.target}" + ("" if self.count is None else f":{self.count}")

    def __repr__(self) -> str:
        if self.source is None:
            return "DEAL"
        count = "" if self.count is None else f", {self.count}"
        return f"Move({self.source}, {self.target}{count})"


DEAL = Move(None, None)
"""The move that deals one card from the stock onto each column."""


@lru_cache(maxsize=4096)
def shared_move(source: int, target: int, count: int | None) -> Move:
    """One object for each move, so that long histories and move lists stay cheap."""
    return Move(source, target, count)


def as_column_move(move: Move) -> tuple[int, int, int] | None:
    """The source, target and count of a move that has its count. None for a deal."""
    if move.source is None or move.target is None or move.count is None:
        return None
    return move.source, move.target, move.count


def as_move(move: Move | str) -> Move:
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return Move.parse(move)
    advice = " Use its .move." if hasattr(move, "move") else ""
    raise TypeError(f"A move must be a Move or a string such as '3>7', not {quote(move)}.{advice}")


def as_moves(moves: Move | str | Iterable[Move | str]) -> list[Move]:
    """A move, a string of moves, or an iterable of either, as a list."""
    if isinstance(moves, Move):
        return [moves]
    items = moves if isinstance(moves, Iterable) and not isinstance(moves, str) else [moves]
    found = list(islice(_flatten(items), MAX_MOVES_AT_ONCE + 1))
    if len(found) > MAX_MOVES_AT_ONCE:
        raise ValueError(f"At most {MAX_MOVES_AT_ONCE:,} moves can be played in one call.")
    return found


def _flatten(items: Iterable[Move | str]) -> Iterator[Move]:
    for item in items:
        if isinstance(item, str):
            yield from _parse_all(item)
        else:
            yield as_move(item)


def _parse_all(text: str) -> Iterator[Move]:
    if len(text) > MAX_MOVE_TEXT:
        raise NotationError(f"A string of moves may have at most {MAX_MOVE_TEXT:,} characters.")
    for word in _WORD.finditer(visible_text(text, "Moves")):
        yield Move.parse(word[0])
