"""What a player can see of a position."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from spider_widget.engine.formats import exports
from spider_widget.engine.hints import compound
from spider_widget.engine.render import picture, text_board

from . import legality
from .cards import Card, decode
from .errors import Refusal
from .moves import Move, as_move
from .rules import VisibleState

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class View:
    """What a player sees, and no more. Get one from `game.view` or `position.view`."""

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

    def why_not(self, move: Move | str) -> Refusal | None:
        """Why `move` is not allowed, or None if it is."""
        result = legality.judge(self._visible, as_move(move))
        return result if isinstance(result, Refusal) else None

    def compound_moves(self, move: Move | str) -> tuple[Move, ...]:
        """The legal moves that carry a mixed-suit sequence as if `move` were allowed.

        They use empty columns and spare cards, and leave them as they were. If there is too
        little room, an `IllegalMoveError` says how many more empty columns it would take.
        """
        return compound.compound_moves(self._visible, as_move(move))

    def to_dict(self) -> exports.Row:
        """The view's attributes as lists, strings and numbers, ready for `json`."""
        return {
            "columns": [list(map(str, cards)) for cards in self.columns],
            "face_down": list(self.face_down),
            "deals_left": self.deals_left,
            "completed": list(self.completed),
            "unseen": list(map(str, self.unseen)),
        }

    def to_records(self) -> list[exports.Row]:
        """A row for each card on the table. Those face down have no card, rank or suit."""
        return exports.card_records(self._visible)

    def to_numpy(self) -> "NDArray[np.int8]":
        """The table as an array of shape (10, 104), indexed by column and then row.

        0 is no card and -1 a face-down one. A face-up card is its rank, plus 13 for hearts,
        26 for diamonds or 39 for clubs.
        """
        return exports.table_array(self._visible)

    def __repr__(self) -> str:
        return text_board.draw(self._visible)

    def _repr_svg_(self) -> str:
        return picture.draw(self._visible)
