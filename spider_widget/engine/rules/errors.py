"""Refusals, and the two errors that the engine raises."""

import traceback
from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, Self

from spider_widget.i18n.text import (
    Text,
    in_english,
    in_english_only,
    message_of,
    sentences,
    tr,
    verbatim,
)
from spider_widget.support.frozen import read_only
from spider_widget.support.own_code import is_own, place_in_words
from spider_widget.support.words import StringEnum

_P = ParamSpec("_P")


class RefusalCode(StringEnum):
    """Why a move is not allowed. Each member equals its name in lower case, such as "face_down".

    Attributes:
        NO_SUCH_COLUMN: A column is not one of 0 to 9.
        SAME_COLUMN: The source is the target.
        EMPTY_SOURCE: The source has no cards.
        BAD_COUNT: The count is below 1, or above the number of cards in the column.
        FACE_DOWN: The count includes a face-down card.
        NOT_IN_SEQUENCE: The cards do not descend by one rank at a time.
        MIXED_SUITS: The cards descend, but not in one suit.
        WRONG_RANK: The target's last card is not one rank higher.
        KING_NEEDS_GAP: A King can go only into an empty column.
        COLUMN_EMPTY: The stock does not deal while a column is empty.
        STOCK_EMPTY: No deal is left.
        GAME_OVER: The game is won or lost.
    """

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


@read_only
class Refusal:
    """Why a move is not allowed. `Game.why_not` and `View.why_not` return these.

    Attributes:
        code: The `RefusalCode`, for programs.
        message: The explanation, for people. `str(refusal)` gives it too.
    """

    code: RefusalCode
    message: str

    def __str__(self) -> str:
        return self.message


class _PlainError(Exception):
    """An error in what a user gave. The library's own lines would only push its message away."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of the traceback."""
        frames = [
            each for each in traceback.extract_tb(self.__traceback__) if is_own(each.filename)
        ]
        return [
            *(f"In {place_in_words(f.filename, f.lineno, f.name)}:\n    {f.line}" for f in frames),
            f"{type(self).__name__.removeprefix('_Plain')}: {self}",
            *getattr(self, "__notes__", ()),
        ]


class _PlainValueError(_PlainError, ValueError):
    pass


class _PlainTypeError(_PlainError, TypeError):
    pass


def shown_plainly(check: Callable[_P, None]) -> Callable[_P, None]:
    """For a constructor whose `ValueError`s and `TypeError`s are all about its arguments."""

    @wraps(check)
    def checked(*arguments: _P.args, **named: _P.kwargs) -> None:
        try:
            check(*arguments, **named)
        except (TypeError, ValueError) as error:
            if type(error) not in (TypeError, ValueError):
                raise
            kind = _PlainTypeError if isinstance(error, TypeError) else _PlainValueError
            raise kind(*error.args) from None

    return checked


class IllegalMoveError(_PlainValueError):
    """A `ValueError` for a move that the rules forbid. The game is left as it was.

    Args:
        message: The explanation, which `str(error)` gives.
        code: The rule that was broken.

    Attributes:
        code: The `RefusalCode`.

    Example:
        >>> from spider_widget import Game
        >>> try:
        ...     Game().move(3, 3)
        ... except IllegalMoveError as error:
        ...     print(error.code)
        same_column
    """

    def __init__(self, message: str, code: RefusalCode) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type[Self], tuple[str, RefusalCode]]:
        return type(self), (str(self), self.code)


def refusal_behind(error: IllegalMoveError) -> Refusal:
    return Refusal(error.code, message_of(error))


def refusal_text(refusal: Refusal) -> Text:
    """Its message, which the public class promises only as a string."""
    return verbatim(refusal.message)


class NotationError(_PlainValueError):
    """A `ValueError` for text that cannot be read.

    It is raised for cards, moves, positions, saves, courses and progress files.
    """

    def __str__(self) -> str:
        """Always in English, as its files are. A board shows it in its own language."""
        return in_english(self.args[0]) if len(self.args) == 1 else super().__str__()

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


def unreadable(what: Text, error: Exception) -> NotationError:
    """With its cause. One that has no translation is given only in English."""
    cause = error.args[0] if error.args else None
    return NotationError(
        sentences(what, cause if isinstance(cause, Text) else in_english_only(str(error)))
    )


def refusal_among(moves: Sequence[object], number: int, refusal: str) -> str:
    """Of several moves, it says which one was refused. They are numbered from 1."""
    if len(moves) == 1:
        return refusal
    return tr(
        "Move {number} of {total} ({move}): {refusal}",
        number=number,
        total=len(moves),
        move=moves[number - 1],
        refusal=refusal,
    )
