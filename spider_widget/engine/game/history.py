"""The parts that a game's history is made of."""

from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex

from spider_widget.engine.core import shuffle
from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import Position

Turn = tuple[Move, Position]
"""A move, and the position that it led to."""


class Origin(NamedTuple):
    """How a game began. A new deal is a new object; a restart keeps the old one."""

    position: Position
    suits: int
    seed: int | None


class History(NamedTuple):
    origin: Origin
    turns: list[Turn]
    played: int
    """The turns from here on are waiting to be redone."""


def new_deal(suits: SupportsIndex, seed: SupportsIndex | None) -> Origin:
    mode = shuffle.checked_suits(suits)
    number = shuffle.short_seed() if seed is None else shuffle.checked_seed(seed)
    return Origin(Position.shuffled(mode, number), mode, number)


def origin_at(position: Position) -> Origin:
    return Origin(position, shuffle.suit_mode(position._layout), None)


def checked_moves(position: Position, moves: Sequence[Move]) -> list[Move]:
    """`moves` with their counts filled in, or the error of the first that is refused."""
    return [move for move, _ in turns_from(position, moves)]


def turns_from(position: Position, moves: Sequence[Move]) -> list[Turn]:
    """Plays `moves` in order. Of several, an error says which one was refused."""
    turns: list[Turn] = []
    for move in moves:
        try:
            turns.append(position._play(move))
        except IllegalMoveError as error:
            if len(moves) == 1:
                raise
            place = f"Move {len(turns) + 1} of {len(moves)} ({move})"
            raise IllegalMoveError(f"{place}: {error}", error.code) from None
        position = turns[-1][1]
    return turns
