"""Counts the cards for a player: which show, which are still to come, and where a suit lies."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from spider_widget.engine.rules.card_names import SUIT_NAMES
from spider_widget.engine.rules.cards import (
    ACE,
    KING,
    RANK_LABELS,
    RANK_MASK,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    encode,
    group_label,
)
from spider_widget.engine.rules.rules import Piles, VisibleState
from spider_widget.i18n.text import Text, listed, tr

_RANKS = range(KING, ACE - 1, -1)
_SHORTAGE = 2
"""A rank is scarce if so many more cards need one than there are."""


class SuitLeft(TypedDict):
    """Each list has a count for each rank, from the King down."""

    symbol: str
    name: Text
    showing: list[int]
    to_come: list[int]


class CardsLeft(TypedDict):
    ranks: list[str]
    suits: list[SuitLeft]
    remarks: list[Text]


def cards_left(visible: VisibleState, unseen: bytes) -> CardsLeft:
    showing, to_come = Counter(b"".join(visible.up)), Counter(unseen)
    suits: list[SuitLeft] = []
    remarks = [_scarce(showing)]
    for suit in SUITS:
        codes = [encode(Card(rank, suit)) for rank in _RANKS]
        seen, hidden = [showing[x] for x in codes], [to_come[x] for x in codes]
        if any(seen + hidden):
            symbol, name = SUIT_SYMBOLS[suit], SUIT_NAMES[suit]
            suits.append(SuitLeft(symbol=symbol, name=name, showing=seen, to_come=hidden))
        if all(seen):
            places = listed(_stretches(visible.up, bytes(codes)))
            remarks.append(
                tr("All 13 {suit} show: {places}.", suit=SUIT_NAMES[suit], places=places)
            )
    return {"ranks": [RANK_LABELS[rank] for rank in _RANKS], "suits": suits, "remarks": remarks}


def _scarce(showing: Counter[int]) -> Text:
    count = Counter(code & RANK_MASK for code in showing.elements())
    ranks = [RANK_LABELS[x] for x in _RANKS if count[x - 1] - count[x] >= _SHORTAGE]
    if not ranks:
        return tr("No rank is scarce.")
    return tr(
        "Scarce ranks: {ranks}. Too few of them show for the cards that need one.",
        ranks=listed(ranks),
    )


def _stretches(up: Piles, wanted: bytes) -> Iterator[Text]:
    """The fewest pieces of the run. Of two alike, it names the one with fewer cards on it."""
    while wanted:
        length, _, column = max(
            (n, pile.rfind(wanted[:n]) - len(pile), column)
            for column, pile in enumerate(up)
            for n in range(1, len(wanted) + 1)
            if wanted[:n] in pile
        )
        yield tr("{cards} in column {column}", cards=group_label(wanted[:length]), column=column)
        wanted = wanted[length:]
