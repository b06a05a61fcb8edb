"""Where a plan leaves the table, just before the cards that it shows are seen."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import COLUMNS, VisibleState


class Ending(NamedTuple):
    table: VisibleState
    """A card that is about to turn up is still face down here, and a deal is still to be made."""
    deals: bool

    @property
    def turning(self) -> list[int]:
        """The columns in which a card turns up."""
        return [n for n in range(COLUMNS) if self.table.face_down[n] and not self.table.up[n]]

    @property
    def shows_cards(self) -> bool:
        return self.deals or bool(self.turning)

    @property
    def gaps(self) -> int:
        return self.table.up.count(b"") - len(self.turning)

    @property
    def is_won(self) -> bool:
        return self.gaps == COLUMNS and not self.table.deals_left

    @property
    def key(self) -> Hashable:
        """Equal for endings that differ only in the order of their columns."""
        return self.deals, *sorted(zip(self.table.face_down, self.table.up, strict=True))


def ending_of(visible: VisibleState, moves: Iterable[Move]) -> Ending:
    """The moves are legal and have their counts, and none but the last shows a card."""
    up, completed = visible.up, visible.completed
    for move in moves:
        if (column_move := as_column_move(move)) is None:
            return Ending(visible._replace(up=up, completed=completed), deals=True)
        suit = CARDS[up[column_move[0]][-1]].suit
        up, completes = rules.move_face_up(up, column_move)
        if completes:
            completed += (suit,)
    return Ending(visible._replace(up=up, completed=completed), deals=False)
