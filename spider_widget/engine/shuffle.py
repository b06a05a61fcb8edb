"""Turns a seed into a deal. Stored games depend on this, so it can never change."""

import random
from typing import SupportsIndex

from .arguments import integer, quote
from .cards import ACE, KING, Card, decode, encode
from .rules import COLUMNS, DEALS, DECK_SIZE, Layout, lay_out

MAX_SEED_DIGITS = 1000
_SEED_LIMIT = 10**MAX_SEED_DIGITS
_SHORT_SEEDS = 1_000_000
_PACKS = {1: "SSSSSSSS", 2: "SHSHSHSH", 4: "SHDCSHDC"}
_DECKS = {
    suits: bytes(encode(Card(rank, suit)) for suit in pack for rank in range(ACE, KING + 1))
    for suits, pack in _PACKS.items()
}
_ON_TABLE = DECK_SIZE - DEALS * COLUMNS


def checked_suits(suits: SupportsIndex) -> int:
    number = integer(suits, "suits")
    if number not in _PACKS:
        raise ValueError(f"suits must be 1, 2 or 4, not {quote(number)}.")
    return number


def checked_seed(seed: SupportsIndex) -> int:
    number = integer(seed, "seed")
    if abs(number) >= _SEED_LIMIT:
        raise ValueError(f"seed may have at most {MAX_SEED_DIGITS:,} digits.")
    if number < 0:
        raise ValueError(f"seed must be 0 or more, not {quote(number)}.")
    return number


def short_seed() -> int:
    """A seed that is easy to note down, drawn without touching the global generator."""
    return random.SystemRandom().randrange(_SHORT_SEEDS)


def suit_mode(layout: Layout) -> int:
    """The smallest of 1, 2 and 4 that covers the suits in `layout`."""
    cards = b"".join((*layout.down, *layout.sight.up, layout.stock))
    present = {card.suit for card in decode(cards)} | set(layout.sight.completed)
    return min(suits for suits in _PACKS if suits >= len(present))


def shuffled(suits: SupportsIndex, seed: SupportsIndex) -> Layout:
    cards = bytearray(_DECKS[checked_suits(suits)])
    # Python keeps random() the same across versions, and makes no such promise for shuffle().
    draw = random.Random(checked_seed(seed)).random
    for i in range(DECK_SIZE - 1, 0, -1):
        j = int(draw() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    deck = bytes(cards)
    columns = [deck[column:_ON_TABLE:COLUMNS] for column in range(COLUMNS)]
    return lay_out(tuple(columns), (b"",) * COLUMNS, deck[_ON_TABLE:], completed=())
