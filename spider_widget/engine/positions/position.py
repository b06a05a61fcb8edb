"""A position: where every card is, hidden ones too."""

from collections.abc import Hashable, Sequence
from typing import SupportsIndex
from zlib import crc32

from spider_widget.engine.render import text_board
from spider_widget.engine.rules import legality, rules, shuffle
from spider_widget.engine.rules.cards import Card, decode, decode_all
from spider_widget.engine.rules.errors import IllegalMoveError, Refusal, refusal_among
from spider_widget.engine.rules.moves import (
    DEAL,
    Move,
    MovesLike,
    as_column_move,
    as_moves,
    shared_move,
)
from spider_widget.engine.rules.rules import COLUMNS, Layout, VisibleState
from spider_widget.i18n.text import message_of
from spider_widget.support.frozen import read_only

from . import position_text
from .table import Table
from .view import View

_NO_STOCK = [b""] * COLUMNS


@read_only
class Position(Table):
    r"""Where every card is, hidden ones too. Positions are immutable and hashable.

    Do not call the class. Use `game.position`, `Position.shuffled` or `Position.from_text`.

    Example:
        >>> position = Position.from_text("0: 4H | 9S \n 1: TD")
        >>> position.after("0>1").view.columns[:2]
        ((Card(4, 'H'),), (Card(10, 'D'), Card(9, 'S')))
    """

    _layout: Layout

    def __post_init__(self) -> None:
        if type(self._layout) is not Layout:
            raise TypeError("Make a Position with Position.shuffled() or Position.from_text().")

    @staticmethod
    def shuffled(suits: SupportsIndex, seed: SupportsIndex) -> "Position":
        """Deal a new game. A seed gives the same deal in every release.

        Args:
            suits: 1, 2 or 4.
            seed: A whole number from 0 up, of at most 1,000 digits.

        Returns:
            The position that `Game(suits, seed)` starts from.

        Raises:
            ValueError: `suits` or `seed` is out of range.
        """
        return Position(shuffle.shuffled(suits, seed))

    @staticmethod
    def from_pysol(number: SupportsIndex, suits: SupportsIndex) -> "Position":
        """Deal one of PySolFC's numbered Spider games.

        Args:
            number: PySolFC's game number, from 1 up.
            suits: 1, 2 or 4.

        Returns:
            The starting position of that game.

        Raises:
            ValueError: `number` or `suits` is out of range.
        """
        return Position(shuffle.pysol(number, suits))

    @staticmethod
    def from_text(text: str) -> "Position":
        """Read position text, which may use any part of a deck.

        Args:
            text: A line for each column that has cards, such as "0: 9S KH | 8S 7S": face-down
                cards, a bar, then face-up cards. With no bar, all are face up. An optional
                "stock:" line lists whole deals of ten cards, and "completed:" a suit for each run.
                "#" begins a comment. Face-down cards must be named: "##" for one is an error.

        Returns:
            The position.

        Raises:
            NotationError: The text is not a position. The message names the line and the cause.
        """
        return Position(position_text.read(text))

    def to_text(self) -> str:
        """The position as text that `Position.from_text` reads. It shows the hidden cards."""
        return position_text.write(self._layout)

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up cards of each of the ten columns, the uncovered card last."""
        return decode_all(self._visible.up)

    @property
    def hidden(self) -> tuple[tuple[Card, ...], ...]:
        """The face-down cards of each of the ten columns, the deepest first."""
        return decode_all(self._layout.down)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be dealt, in order. The first ten go to columns 0 to 9."""
        return decode(self._layout.stock)

    @property
    def view(self) -> View:
        """The `View`: what a player sees of this position."""
        return View(self._layout.visible, rules.hidden_cards(self._layout))

    def after(self, move: MovesLike) -> "Position":
        """Work out where a move leads, or several. This position stays as it is.

        Args:
            move: Whatever `Game.play` takes: a move, or several, as in "3>7 deal".

        Returns:
            The position after the last of them.

        Raises:
            IllegalMoveError: The rules forbid one of the moves.
            NotationError: A string cannot be read as moves.
        """
        if type(move) is Move:  # as in a search, where speed counts
            layout, parts = self._layout, as_column_move(move)
            if parts and rules.allows(layout.visible.up, parts):
                _set_layout(position := _new(Position), rules.after_column_move(layout, parts))
                return position
        turns = turns_from(self, as_moves(move))
        return turns[-1][1] if turns else self

    def key(self) -> Hashable:
        r"""A value for a search's set of tables seen. It is equal for positions that play alike.

        The order of the columns counts only while the stock has cards to deal onto them.

        Example:
            >>> position = Position.from_text("0: 9S 4H")
            >>> position.after("0>1").key() == position.after("0>2").key()
            True
        """
        visible, down, stock = self._layout
        to_come = [stock[n::COLUMNS] for n in range(COLUMNS)] if stock else _NO_STOCK
        return tuple(sorted(zip(down, visible.up, to_come, strict=True)))

    @property
    def _visible(self) -> VisibleState:
        return self._layout.visible

    def _play(self, move: Move) -> tuple[Move, "Position"]:
        """`move` with its count filled in, and the position that it leads to."""
        result = legality.judge(self._layout.visible, move)
        if type(result) is tuple:
            position = _new(Position)  # the constructor's check would slow every move
            _set_layout(position, rules.after_column_move(self._layout, result))
            return shared_move(*result), position
        if isinstance(result, Refusal):
            raise IllegalMoveError(result.message, result.code)
        return DEAL, Position(rules.after_deal(self._layout))

    def _quick_hash(self) -> int:
        visible, down, _ = self._layout
        return crc32(b"|".join(visible.up + down), visible.deals_left)

    def __reduce__(self) -> tuple[object, ...]:
        return Position.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        return text_board.draw(self._visible)


_new, _set_layout = object.__new__, vars(Position)["_layout"].__set__

Turn = tuple[Move, Position]
"""A move, and the position that it led to."""


# Not public: other subpackages read the engine's compact form through these functions.


def layout_of(position: Position) -> Layout:
    return position._layout


def visible_state(position_or_view: Position | View) -> VisibleState:
    return position_or_view._visible


def unseen_codes(view: View) -> bytes:
    """The codes of the hidden cards, sorted."""
    return view._unseen


def turns_from(position: Position, moves: Sequence[Move]) -> list[Turn]:
    """Plays `moves` in order. Of several, an error says which one was refused."""
    if len(moves) == 1:
        return [position._play(moves[0])]
    turns: list[Turn] = []
    for move in moves:
        try:
            turns.append(position._play(move))
        except IllegalMoveError as error:
            message = refusal_among(moves, len(turns) + 1, message_of(error))
            raise IllegalMoveError(message, error.code) from None
        position = turns[-1][1]
    return turns
