"""What a player can see of a position."""

from dataclasses import dataclass

from . import picture, referee, text_board
from .cards import Card, decode
from .errors import Refusal
from .moves import Move, as_move
from .rules import Sight


@dataclass(frozen=True, slots=True)
class View:
    """What a player sees, and no more. Get one from `game.view` or `position.view`."""

    _sight: Sight
    _unseen: bytes  # sorted, so that it does not tell where the cards lie

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up cards of each of the ten columns, the uncovered card last."""
        return tuple(map(decode, self._sight.up))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many face-down cards each column has."""
        return self._sight.face_down

    @property
    def deals_left(self) -> int:
        """How many more times the stock can deal."""
        return self._sight.deals_left

    @property
    def completed(self) -> tuple[str, ...]:
        """The suit of each completed run, oldest first."""
        return self._sight.completed

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are face down or in the stock, sorted by rank and then suit."""
        return tuple(sorted(decode(self._unseen)))

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in order of source, target and count, with `DEAL` last."""
        return referee.legal_moves(self._sight)

    def why_not(self, move: Move | str) -> Refusal | None:
        """Why `move` is not allowed, or None if it is."""
        verdict = referee.judge(self._sight, as_move(move))
        return verdict if isinstance(verdict, Refusal) else None

    def __repr__(self) -> str:
        return text_board.draw(self._sight)

    def _repr_svg_(self) -> str:
        return picture.draw(self._sight)
