"""Follows each card through some moves, so that two plans can be asked about the same card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import RUN_LENGTH, VisibleState


class Piece(NamedTuple):
    """One card, told from its twins by where it lay at the start."""

    code: int
    column: int
    row: int


class Transfer(NamedTuple):
    """A move between columns."""

    cards: tuple[Piece, ...]
    source: int
    target: int
    leaves: Piece | None
    """The face-up card that it uncovers."""
    onto: Piece | None
    """None for an empty column."""
    has_another_place: bool
    """Whether it could as well have gone onto some other card. Its own suit is better than any."""

    @property
    def head(self) -> Piece:
        return self.cards[0]

    @property
    def codes(self) -> bytes:
        return bytes(card.code for card in self.cards)

    @property
    def joins_suit(self) -> bool:
        return self.onto is not None and self.onto.code == self.head.code + 1

    @property
    def parts_suit(self) -> bool:
        return self.leaves is not None and self.leaves.code == self.head.code + 1


def transfers(visible: VisibleState, moves: Sequence[Move]) -> Iterator[Transfer]:
    """A deal, which can only be the last move, is left out."""
    piles = [
        [Piece(code, column, row) for row, code in enumerate(pile)]
        for column, pile in enumerate(visible.up)
    ]
    for source, target, count in filter(None, map(as_column_move, moves)):
        cards, piles[source] = piles[source][-count:], piles[source][:-count]
        leaves, onto = (piles[n][-1] if piles[n] else None for n in (source, target))
        head = cards[0].code
        others = [
            pile[-1].code for n, pile in enumerate(piles) if pile and n not in (source, target)
        ]
        is_in_suit = onto is not None and onto.code == head + 1
        has_another = any(x == head + 1 if is_in_suit else rules.fits(head, x) for x in others)
        yield Transfer(tuple(cards), source, target, leaves, onto, has_another)
        piles[target] += cards
        if rules.ends_in_run(bytes(card.code for card in piles[target])):
            del piles[target][-RUN_LENGTH:]
