"""Refusals, and the two errors that the engine raises."""

from dataclasses import dataclass
from typing import Self

from .words import StringEnum


class RefusalCode(StringEnum):
    """Why a move is not allowed. Each member equals its lower-case name."""

    NO_SUCH_COLUMN = "no_such_column"
    SAME_COLUMN = "same_column"
    EMPTY_SOURCE = "empty_source"
    BAD_COUNT = "bad_count"
    FACE_DOWN = "face_down"
    NOT_IN_SEQUENCE = "not_in_sequence"
    MIXED_SUITS = "mixed_suits"
    WRONG_RANK = "wrong_rank"
    KING_NEEDS_GAP = "king_needs_gap"
    COLUMN_EMPTY = "column_empty"
    STOCK_EMPTY = "stock_empty"
    GAME_OVER = "game_over"


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is not allowed: a `code` for programs and a `message` for people."""

    code: RefusalCode
    message: str

    def __str__(self) -> str:
        return self.message


class IllegalMoveError(ValueError):
    """The rules forbid a move. `code` tells which rule; nothing has changed."""

    def __init__(self, message: str, code: RefusalCode) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type[Self], tuple[str, RefusalCode]]:
        return type(self), (str(self), self.code)


class NotationError(ValueError):
    """Text does not spell a card, a move or a position."""
