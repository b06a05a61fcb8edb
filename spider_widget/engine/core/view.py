"""What a player can see of a position."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from spider_widget.engine.formats import exports
from spider_widget.engine.hints import compound
from spider_widget.engine.render import picture, text_board

from . import legality
from .cards import Card, decode
from .errors import Refusal
from .moves import Move, MoveLike, as_move
from .rules import VisibleState

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class View:
    """What a player sees, and no more. Views are immutable and hashable, and bots are given one.

    Do not call the class. Use `game.view` or `position.view`.

    Example:
        >>> from spider_widget import Game
        >>> view = Game(suits=2, seed=7).view
        >>> view.columns[1], view.face_down[1], view.deals_left
        ((Card(9, 'H'),), 5, 5)
    """

    _visible: VisibleState
    _unseen: bytes  # sorted, so that it does not tell where the cards lie

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up cards of each of the ten columns, the uncovered card last."""
        return tuple(map(decode, self._visible.up))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many face-down cards each column has."""
        return self._visible.face_down

    @property
    def deals_left(self) -> int:
        """How many more times the stock can deal."""
        return self._visible.deals_left

    @property
    def completed(self) -> tuple[str, ...]:
        """The suit of each completed run, oldest first."""
        return self._visible.completed

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are face down or in the stock, sorted by rank and then suit."""
        return tuple(sorted(decode(self._unseen)))

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in order of source, target and count, with `DEAL` last."""
        return legality.legal_moves(self._visible)

    def why_not(self, move: MoveLike) -> Refusal | None:
        """Explain why a move is not allowed, without playing it.

        Args:
            move: A `Move`, a string such as "3>7" or "deal", or a tuple such as `(3, 7)`.

        Returns:
            A `Refusal`, or None if the move is legal.

        Raises:
            NotationError: The string is not a move.
        """
        result = legality.judge(self._visible, as_move(move))
        return result if isinstance(result, Refusal) else None

    def compound_moves(self, move: MoveLike) -> tuple[Move, ...]:
        r"""Find single moves that take a mixed-suit sequence to another column. None is played.

        The moves park cards in empty columns and on spare cards, and leave those as they were.

        Args:
            move: The move to imitate, as a `Move`, or a string or tuple such as "3>7:4".

        Returns:
            The legal moves, in order. A move that is already legal gives just itself.

        Raises:
            IllegalMoveError: The move breaks another rule, or needs more empty columns.
            NotationError: The string is not a move.

        Example:
            >>> from spider_widget import Position
            >>> Position.from_text("0: 9S 8H \n 1: TD").view.compound_moves("0>1")
            (Move(0, 2, 1), Move(0, 1, 1), Move(2, 1, 1))
        """
        return compound.compound_moves(self._visible, as_move(move))

    def to_dict(self) -> exports.Row:
        """Export the view as lists, strings and numbers, ready for `json`.

        Returns:
            A dict of `columns`, `face_down`, `deals_left`, `completed` and `unseen`.
        """
        return {
            "columns": [list(map(str, cards)) for cards in self.columns],
            "face_down": list(self.face_down),
            "deals_left": self.deals_left,
            "completed": list(self.completed),
            "unseen": list(map(str, self.unseen)),
        }

    def to_records(self) -> list[exports.Row]:
        """Export the table as rows, ready for pandas or Polars.

        Returns:
            A dict for each card on the table: `column`, `row`, `face_up`, `card`, `rank`, `suit`
            and `movable` (it can be lifted). If it is face down, card, rank and suit are None.
        """
        return exports.card_records(self._visible)

    def to_numpy(self) -> "NDArray[np.int8]":
        """Export the table as a NumPy array.

        Returns:
            An int8 array of shape (10, 104), by column and then row. 0 is no card and -1 is face
            down. A face-up card is its rank, plus 13 for hearts, 26 for diamonds or 39 for clubs.

        Raises:
            ImportError: NumPy is not installed.
        """
        return exports.table_array(self._visible)

    def __repr__(self) -> str:
        return text_board.draw(self._visible)

    def _repr_svg_(self) -> str:
        return picture.draw(self._visible)
