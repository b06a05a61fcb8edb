"""Cards, suits and ranks, as a sentence names them."""

from spider_widget.i18n.text import Text, tr, tr_as, verbatim

from .cards import group_label

SUIT_NAMES = {
    "S": tr_as("suit", "spades"),
    "H": tr_as("suit", "hearts"),
    "D": tr_as("suit", "diamonds"),
    "C": tr_as("suit", "clubs"),
}

NEEDED_RANKS = {
    2: tr_as("it needs", "a 2"),
    3: tr_as("it needs", "a 3"),
    4: tr_as("it needs", "a 4"),
    5: tr_as("it needs", "a 5"),
    6: tr_as("it needs", "a 6"),
    7: tr_as("it needs", "a 7"),
    8: tr_as("it needs", "an 8"),
    9: tr_as("it needs", "a 9"),
    10: tr_as("it needs", "a 10"),
    11: tr_as("it needs", "a Jack"),
    12: tr_as("it needs", "a Queen"),
    13: tr_as("it needs", "a King"),
}
"""Any card of a rank, as what another card needs to go on."""


def named(up: tuple[bytes, ...], cards: bytes, column: int) -> Text:
    """A card or a group, with its column if a twin of its first card shows in another."""
    if any(cards[0] in pile for n, pile in enumerate(up) if n != column):
        return tr("{cards} in column {column}", cards=group_label(cards), column=column)
    return verbatim(group_label(cards))


def pair_named(up: tuple[bytes, ...], was: tuple[bytes, ...], under: int, over: int) -> Text:
    """The card `under`, in the column where `over` has come to lie on it."""
    pair = bytes([under, over])
    column = max(range(len(up)), key=lambda n: up[n].count(pair) - was[n].count(pair))
    return named(up, pair[:1], column)
