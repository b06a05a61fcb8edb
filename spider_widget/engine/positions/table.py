"""What a `Game`, a `Position` and a `View` all answer from the visible cards."""

from typing import TYPE_CHECKING

from spider_widget.engine.hints import compound
from spider_widget.engine.render import picture
from spider_widget.engine.render.marks import MarksLike
from spider_widget.engine.rules import legality, rules
from spider_widget.engine.rules.errors import Refusal
from spider_widget.engine.rules.moves import Move, MoveLike, as_move
from spider_widget.engine.rules.rules import Status, VisibleState
from spider_widget.i18n.text import NO_TEXT, Text


class Table:
    __slots__ = ()

    if TYPE_CHECKING:  # a dataclass would take it for its field's default

        @property
        def _visible(self) -> VisibleState: ...

    def _subject(self) -> tuple[VisibleState, Text]:
        """Of its picture: the cards and the headline, as they were at one moment."""
        return self._visible, NO_TEXT

    @property
    def status(self) -> Status:
        """The `Status`, which equals "playing", "won" or "lost"."""
        return rules.status(self._visible)

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in order of source, target and count, with `DEAL` last."""
        return legality.legal_moves(self._visible)

    def to_svg(self, marks: MarksLike = (), caption: str = "") -> str:
        """Draw the table as a picture, which shows no hidden card.

        Args:
            marks: Any `Arrow`s and `Highlight`s to draw on it.
            caption: Plain text to put under it, of up to 500 characters.

        Returns:
            A string of SVG. At the end of a cell, it displays as the picture.

        Raises:
            ValueError: A mark does not fit the table, or the caption is too long.
        """
        return picture.with_marks(*self._subject(), marks, caption)

    def _repr_svg_(self) -> str:
        return picture.draw(*self._subject())


class PlayersTable(Table):
    """One that a player is at, and so may ask about a move."""

    __slots__ = ()

    def why_not(self, move: MoveLike) -> Refusal | None:
        """Explain why a move is not allowed, without playing it.

        Args:
            move: A `Move`, a string such as "3>7" or "deal", or a tuple such as `(3, 7)`.

        Returns:
            A `Refusal`, or None if the move is legal.

        Raises:
            NotationError: The string is not a move.

        Example:
            >>> from spider_widget import Game
            >>> Game(suits=2, seed=7).why_not("0>1").code
            'king_needs_gap'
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
