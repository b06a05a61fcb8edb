"""A position: where every card is, hidden ones too."""

from dataclasses import dataclass
from typing import SupportsIndex

from spider_widget.engine.core import legality, rules, shuffle
from spider_widget.engine.core.errors import IllegalMoveError, Refusal
from spider_widget.engine.core.frozen import read_only
from spider_widget.engine.core.moves import DEAL, Move, MoveLike, as_move, shared_move
from spider_widget.engine.core.rules import Layout, Status, VisibleState
from spider_widget.engine.formats import position_text
from spider_widget.engine.render import picture, text_board

from .view import View


@read_only
@dataclass(frozen=True, slots=True)
class Position:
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
    def view(self) -> View:
        """The `View`: what a player sees of this position."""
        return View(self._visible, rules.hidden_cards(self._layout))

    @property
    def status(self) -> Status:
        """The `Status`, which equals "playing", "won" or "lost"."""
        return rules.status(self._visible)

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in order of source, target and count, with `DEAL` last."""
        return legality.legal_moves(self._layout.visible)

    def after(self, move: MoveLike) -> "Position":
        """Work out where a move leads. This position stays as it is.

        Args:
            move: A `Move`, a string such as "3>7" or "deal", or a tuple such as `(3, 7)`.

        Returns:
            The position after the move.

        Raises:
            IllegalMoveError: The rules forbid the move.
            NotationError: The string is not a move.
        """
        return self._play(as_move(move))[1]

    @property
    def _visible(self) -> VisibleState:
        return self._layout.visible

    def _play(self, move: Move) -> tuple[Move, "Position"]:
        """`move` with its count filled in, and the position that it leads to."""
        result = legality.judge(self._layout.visible, move)
        if isinstance(result, Refusal):
            raise IllegalMoveError(result.message, result.code)
        if result is None:
            return DEAL, Position(rules.after_deal(self._layout))
        position = object.__new__(Position)  # the constructor's check would slow every move
        object.__setattr__(position, "_layout", rules.after_column_move(self._layout, result))
        return shared_move(*result), position

    def __reduce__(self) -> tuple[object, ...]:
        return Position.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        return text_board.draw(self._visible)

    def _repr_svg_(self) -> str:
        return picture.draw(self._visible)


# Not public: other subpackages read the engine's compact form through these functions.


def layout_of(position: Position) -> Layout:
    return position._layout


def visible_state(position_or_view: Position | View) -> VisibleState:
    return position_or_view._visible


def unseen_codes(view: View) -> bytes:
    """The codes of the hidden cards, sorted."""
    return view._unseen
