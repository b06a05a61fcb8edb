"""What a player can see of a position."""

import warnings
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, SupportsIndex
from zlib import crc32

from spider_widget.engine.render import text_board
from spider_widget.engine.rules import shuffle
from spider_widget.engine.rules.cards import Card, decode, decode_all
from spider_widget.engine.rules.moves import MovesLike, as_moves
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import in_english
from spider_widget.support.frozen import read_only

from . import exports, hidden, view_text
from .features import features
from .table import PlayersTable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .position import Position


@read_only
class View(PlayersTable):
    """What a player sees, and no more. Views are immutable and hashable, and bots are given one.

    Do not call the class. Use `game.view`, `position.view` or `View.from_text`.

    Example:
        >>> from spider_widget import Game
        >>> view = Game(suits=2, seed=7).view
        >>> view.columns[1], view.face_down[1], view.deals_left
        ((Card(9, 'H'),), 5, 5)
    """

    _visible: VisibleState
    _unseen: bytes  # sorted, so that it does not tell where the cards lie

    @staticmethod
    def from_text(text: str, suits: SupportsIndex | None = None) -> "View":
        r"""Read a table that was typed from another program, or from real cards.

        Args:
            text: Position text in which "??" is a face-down card, and "deals: 4" counts the stock.
                The hidden cards are the rest of the deck, or else those on an "unseen:" line.
                A table that is drawn in rows will do too, as `print(view)` gives.
            suits: 1, 2 or 4. The default is the fewest that covers the cards in the text.

        Returns:
            The view.

        Raises:
            NotationError: The text cannot be read, or its cards do not add up.

        Warns:
            UserWarning: The number of deals was assumed, or `suits` rests on a single card.

        Example:
            >>> View.from_text("0: ?? | 9S \n 1: TS \n unseen: 4H").face_down[:2]
            (1, 0)
        """
        mode = None if suits is None else shuffle.checked_suits(suits)
        visible, unseen, doubts = view_text.read(text, mode)
        for doubt in doubts:
            advice = " To be sure, pass `suits`, and give a 'deals:' line."
            warnings.warn(in_english(doubt) + advice, stacklevel=2)
        return View(visible, unseen)

    def to_text(self) -> str:
        """The view as text that `View.from_text` reads."""
        return view_text.write(self._visible, self._unseen)

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up cards of each of the ten columns, the uncovered card last."""
        return decode_all(self._visible.up)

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

    @property
    def suits(self) -> int:
        """The number of suits: 1, 2 or 4."""
        return shuffle.suit_mode_of(self._visible, self._unseen)

    def key(self) -> Hashable:
        """A value for a search's set of tables seen. It is equal for views that play alike.

        The order of the columns does not count, as any hidden card may come to any of them.
        """
        face_down, up, deals_left, _ = self._visible
        return *sorted(zip(face_down, up, strict=True)), deals_left, self._unseen

    def reveals(self, move: MovesLike) -> bool:
        """Tell whether a move, or any of several, shows a hidden card: turns one up, or deals.

        Args:
            move: Whatever `Game.play` takes: a move, or several, as in "3>7 deal".

        Returns:
            False if `after(move)` can tell where it leads.

        Raises:
            IllegalMoveError: The rules forbid a move, before any has shown a card.
        """
        return hidden.reveals(self._visible, self._unseen, as_moves(move))

    def after(self, move: MovesLike, shown: hidden.CardsLike = ()) -> "View":
        r"""Work out what a player sees after a move, or several. This view stays as it is.

        Args:
            move: Whatever `Game.play` takes: a move, or several, as in "3>7 deal".
            shown: The hidden cards that show, in that order, as cards or text. Those of one move
                go from left to right. For a deal, the ten dealt come first, and then any that turn
                up under a completed run.

        Returns:
            The next view.

        Raises:
            IllegalMoveError: The rules forbid the move.
            ValueError: `shown` has too few cards, too many, or one that is not hidden.

        Example:
            >>> view = View.from_text("0: ?? | 9S \n 1: TS \n unseen: 4H")
            >>> view.after("0>1", shown="4H").columns[0]
            (Card(4, 'H'),)
        """
        return View(*hidden.after(self._visible, self._unseen, as_moves(move), shown))

    def sample(self, rng: hidden.Randomness = None) -> "Position":
        """Guess the hidden cards, so as to play on past them. Every placing is equally likely.

        Args:
            rng: A seed, a `random.Random` or a NumPy generator. The default is the global
                generator of `random`, which `evaluate` seeds for each game.

        Returns:
            A `Position` whose `view` is this one.

        Raises:
            TypeError: `rng` is none of those.

        Example:
            >>> from spider_widget import Game
            >>> view = Game(suits=2, seed=7).view
            >>> view.sample().view == view
            True
        """
        from . import position  # which imports this module

        return position.Position(hidden.sample(self._visible, self._unseen, rng))

    def features(self) -> dict[str, int]:
        """Count the things that players talk about, from the cards that show.

        Returns:
            A dict of whole numbers. `face_down`, `empty_columns`, `runs` and `deals_left` count
            those. `joined_in_suit`, `joined_out_of_suit` and `out_of_order` count the cards that
            lie on the next higher card of their suit, on that of another suit, and on any other
            face-up card. `buried_kings` have cards on them. `open_columns` have no face-down card,
            and `tidy_columns` hold one group and nothing else. `longest_group` and `movable_cards`
            are the most cards that can be lifted from one column, and from all.

        Example:
            >>> View.from_text("0: 9S 8H 7H").features()["joined_in_suit"]
            1
        """
        return features(self._visible)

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

    def _quick_hash(self) -> int:
        face_down, up, deals_left, _ = self._visible
        return crc32(b"|".join(up) + bytes(face_down), deals_left)

    def __reduce__(self) -> tuple[object, ...]:
        # Plain values pickle several times faster, and a tournament sends a view for every move.
        return _unpickled, (self._unseen, *self._visible)

    def __repr__(self) -> str:
        return text_board.draw(self._visible)


def _unpickled(unseen: bytes, *visible: Any) -> View:
    return View(VisibleState(*visible), unseen)
