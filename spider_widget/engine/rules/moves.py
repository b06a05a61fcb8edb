"""Moves, and their notation: "3>7", "3>7:2", "deal", and the forms in docs/reference/formats.md."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import SupportsIndex, TypeAlias, TypeGuard

from spider_widget.i18n.text import sentences, tr
from spider_widget.support.arguments import LIST_SEPARATORS, integer, quote, visible_text
from spider_widget.support.frozen import read_only

from .errors import NotationError

MAX_MOVES_AT_ONCE = 1_000_000
MAX_MOVE_TEXT = 16 * MAX_MOVES_AT_ONCE

COLUMN_LETTERS = "abcdefghij"

# Every repeat in these patterns is bounded or possessive, so reading takes linear time.
_NUMBER = r"-?[0-9]{1,9}"
ARROW = r"(?:[-=–—]{0,3}>|[→⟶⇒⟹⇨➔➜➝➞➡⮕])"
_VERDICT = r"[?!\uff1f\uff01]{0,2}"  # as chess writers mark a move
_SPELLED_MOVE = rf"""
    (?P<move>
        (?P<source>{_NUMBER}) \s*+ (?:{ARROW}|(?i:to)) \s*+ (?P<target>{_NUMBER})
        (?: \s*+ : \s*+ (?P<count>{_NUMBER}) )?
      | (?i:deal)
      | (?P<letters>[a-jA-J]{{2}}) (?: (?: \s*+ : \s*+ )? (?P<letters_count>[0-9]{{1,9}}) )?
    )
"""
_MOVE = re.compile(rf"{_SPELLED_MOVE} {_VERDICT}", re.VERBOSE)
_SEPARATORS = rf"\s|{LIST_SEPARATORS}"
_END_OF_WORD = rf"(?![^{_SEPARATORS}])"
_TOKEN = re.compile(
    rf"""
    [{_SEPARATORS}]*+
    (?:
        (?P<list_number> [0-9]{{1,9}} (?: [.)] \s*+ | : \s++ ) )?
        {_SPELLED_MOVE} {_VERDICT} \.? {_END_OF_WORD} (?! \s*+ (?:{ARROW}|:) )
      | (?: [-–—*•] | (?i:then|and) ) {_END_OF_WORD}
        # Anything else is a mistake. It is quoted with what stands beside its arrows and colons.
      | (?P<mistake> (?: [^{_SEPARATORS}] | (?<=[>→:]) \s++ | \s++ (?={ARROW}|:) )++ )
      | \Z
    )
    """,
    re.VERBOSE,
)
_BRACKETS = ("[]", "()", "{}", "<>", "\uff08\uff09", "\u3010\u3011", "\uff3b\uff3d", "\uff5b\uff5d")
_QUOTES = dict.fromkeys(map(ord, "'\"\u2018\u2019\u201c\u201d"), " ")
_ALSO_CARDS = {rank + suit for rank in "aj" for suit in "cdh"}


@read_only
class Move:
    """A move of cards from one column to another. The constant `DEAL` is the move that deals.

    Making a move does not play it, or check that it is legal. Wherever a `Move` is taken, so is a
    string that `Move.parse` reads, such as "3>7:2" or "deal", or a tuple such as `(3, 7)` or
    `(3, 7, 2)`.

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
            text: "source>target", "source>target:count" or "deal". Any usual arrow will do, as in
                "3->7". So will the letters a to j for columns 0 to 9: "ac2" is "0>2:2".

        Returns:
            The move.

        Raises:
            NotationError: The text is not one move.

        Example:
            >>> Move.parse("3>7:2")
            Move(3, 7, 2)
            >>> Move.parse("3 -> 7"), Move.parse("dh2")
            (Move(3, 7), Move(3, 7, 2))
        """
        word = visible_text(text, "A move").strip()
        match = _MOVE.fullmatch(word)
        if match is None:
            raise _not_a_move(word)
        return _matched_move(match)

    def __eq__(self, other: object) -> bool:
        """A bot compares each move with `DEAL`, and this is quicker than a dataclass's own."""
        if type(other) is not Move:
            return NotImplemented
        return self.source == other.source and (self.target, self.count) == (
            other.target,
            other.count,
        )

    def _quick_hash(self) -> int:
        return hash((self.source or 0, self.target or 0, self.count or 0))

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

MoveLike: TypeAlias = Move | str | tuple[int, int] | tuple[int, int, int]
MovesLike: TypeAlias = MoveLike | Iterable[MoveLike]


@lru_cache(maxsize=4096)
def shared_move(source: int, target: int, count: int | None) -> Move:
    """One object for each move, so that long histories and move lists stay cheap."""
    return Move(source, target, count)


def as_column_move(move: Move) -> tuple[int, int, int] | None:
    """The source, target and count of a move that has its count. None for a deal."""
    if move.source is None or move.target is None or move.count is None:
        return None
    return move.source, move.target, move.count


def as_move(move: object) -> Move:
    """A `Move`, a string or a tuple of numbers, as a `Move`."""
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return Move.parse(move)
    if _is_tuple_move(move):
        if len(move) not in (2, 3):
            raise TypeError(
                f"A move as a tuple is (source, target) or (source, target, count), not "
                f"{quote(move)}. Give several moves as a list, such as [(3, 7), (1, 5)]."
            )
        return Move(*move)
    advice = " Use its .move." if hasattr(move, "move") else ""
    raise TypeError(
        "A move must be a Move or a string such as '3>7', or a tuple such as (3, 7), "
        f"not {quote(move)}.{advice}"
    )


def as_moves(moves: MovesLike) -> list[Move]:
    """A move, a string of moves, or an iterable of either, as a list."""
    if isinstance(moves, Move):
        return [moves]
    is_one = isinstance(moves, str) or _is_tuple_move(moves)
    items = moves if isinstance(moves, Iterable) and not is_one else [moves]
    found = list(islice(_flatten(items), MAX_MOVES_AT_ONCE + 1))
    if len(found) > MAX_MOVES_AT_ONCE:
        raise ValueError(f"At most {MAX_MOVES_AT_ONCE:,} moves can be played in one call.")
    return found


def _is_tuple_move(value: object) -> TypeGuard[tuple[int, ...]]:
    """A number is never a move, so a tuple that begins with one cannot be several moves."""
    return isinstance(value, tuple) and len(value) > 0 and isinstance(value[0], SupportsIndex)


def _flatten(items: Iterable[object]) -> Iterator[Move]:
    for item in items:
        if isinstance(item, str):
            yield from _parse_all(item)
        else:
            yield as_move(item)


def _without_brackets(text: str) -> str:
    """A list may be pasted as a program printed it, as in ['3>7', 'deal']."""
    inner = text.strip().removesuffix(".")
    return inner[1:-1].translate(_QUOTES) if inner[:1] + inner[-1:] in _BRACKETS else text


def _parse_all(text: str) -> Iterator[Move]:
    if len(text) > MAX_MOVE_TEXT:
        raise NotationError(f"A string of moves may have at most {MAX_MOVE_TEXT:,} characters.")
    numbered: bool | None = None
    for token in _TOKEN.finditer(_without_brackets(visible_text(text, "Moves"))):
        if token["mistake"]:
            raise _not_a_move(token["mistake"].strip())
        if not token["move"]:
            continue
        if numbered is None:
            numbered = bool(token["list_number"])
        if token["list_number"] and not numbered:
            raise NotationError(
                tr(
                    "{text} could be a count of cards, or number the next move. Write a count as "
                    "in 3>7:2, or number the moves from the first.",
                    text=quote(token["list_number"].strip()),
                )
            )
        yield _matched_move(token)


def end_of_moves(text: str) -> int:
    """Where the first word that is no part of a move begins, or else the text's length."""
    mistakes = (token.start("mistake") for token in _TOKEN.finditer(text) if token["mistake"])
    return next(mistakes, len(text))


def _matched_move(match: re.Match[str]) -> Move:
    if match["source"]:
        source, target, count = int(match["source"]), int(match["target"]), match["count"]
    elif letters := match["letters"]:
        if match["move"].lower() in _ALSO_CARDS and not letters.islower():
            raise NotationError(
                tr(
                    "{text} could be a card or two columns. A move names columns: if it is one, "
                    "write it in lower case, as {lower}.",
                    text=quote(letters),
                    lower=letters.lower(),
                )
            )
        source, target = map(COLUMN_LETTERS.index, letters.lower())
        count = match["letters_count"]
    else:
        return DEAL
    return shared_move(source, target, None if count is None else int(count))


def _not_a_move(word: str) -> NotationError:
    if len(re.findall(ARROW, word)) > 1:
        advice = tr("It has more than one arrow. Put a space or a comma between moves: 3>7, 7>1.")
    else:
        advice = tr(
            "Write 3>7 or dh to move from column 3 to column 7, 3>7:2 or dh2 to move two cards, "
            "or deal."
        )
    return NotationError(sentences(tr("{text} is not a move.", text=quote(word)), advice))
