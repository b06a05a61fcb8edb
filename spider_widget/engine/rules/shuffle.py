"""Turns a seed into a deal. Stored games depend on this, so it can never change."""

import datetime
import random
from collections.abc import Callable
from functools import cache
from typing import SupportsIndex

from spider_widget.support.arguments import integer, quote

from .cards import ACE, KING, Card, decode, encode
from .rules import COLUMNS, DECK_SIZE, STOCK_DEALS, Layout, VisibleState, lay_out

MAX_SEED_DIGITS = 1000
_SEED_LIMIT = 10**MAX_SEED_DIGITS
_SHORT_SEED_LIMIT = 1_000_000
_PACKS = {1: "SSSSSSSS", 2: "SHSHSHSH", 4: "SHDCSHDC"}
SUIT_MODES = tuple(_PACKS)
_PYSOL_PACKS = {1: "CCCCCCCC", 2: "CCHHCCHH", 4: "CSHDCSHD"}
_PYSOL_CLASSIC_DEALS = 32000
_PYSOL_LONG_COLUMNS = (0, 3, 6, 9)
_ON_TABLE = DECK_SIZE - STOCK_DEALS * COLUMNS


def checked_suits(suits: SupportsIndex) -> int:
    number = integer(suits, "suits")
    if number not in _PACKS:
        raise ValueError(f"suits must be 1, 2 or 4, not {quote(number)}.")
    return number


def checked_seed(seed: SupportsIndex, name: str = "seed", least: int = 0) -> int:
    number = integer(seed, name)
    if abs(number) >= _SEED_LIMIT:
        raise ValueError(f"{name} may have at most {MAX_SEED_DIGITS:,} digits.")
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {quote(number)}.")
    return number


def short_seed() -> int:
    """A seed that is easy to note down, drawn without touching the global generator."""
    return random.SystemRandom().randrange(_SHORT_SEED_LIMIT)


def daily_seed(date: datetime.date | str | None) -> int:
    """The digits of the year, month and day. None is today."""
    if date is None:
        date = datetime.date.today()
    elif isinstance(date, str):
        try:
            date = datetime.date.fromisoformat(date.strip())
        except ValueError:
            raise ValueError(
                f"date must be a real year, month and day, as in '2027-01-31', not {quote(date)}."
            ) from None
    elif not isinstance(date, datetime.date):
        raise TypeError(f"date must be a date, or text such as '2027-01-31', not {quote(date)}.")
    return 10_000 * date.year + 100 * date.month + date.day


def suit_mode_of(visible: VisibleState, unseen: bytes) -> int:
    """The smallest of 1, 2 and 4 that covers the suits of those cards."""
    cards = b"".join((*visible.up, unseen))
    present = {card.suit for card in decode(cards)} | set(visible.completed)
    return min(suits for suits in _PACKS if suits >= len(present))


def shuffled(suits: SupportsIndex, seed: SupportsIndex) -> Layout:
    deck = _shuffled_deck(_PACKS[checked_suits(suits)], _seeded_choice(checked_seed(seed)))
    return _deal_out(deck, [n % COLUMNS for n in range(_ON_TABLE)])


def pysol(number: SupportsIndex, suits: SupportsIndex) -> Layout:
    deal = checked_seed(number, "number", least=1)
    choose = _classic_choice(deal) if deal < _PYSOL_CLASSIC_DEALS else _seeded_choice(deal)
    deck = _shuffled_deck(_PYSOL_PACKS[checked_suits(suits)], choose)
    row = list(range(COLUMNS))
    return _deal_out(deck[::-1], [*row * 4, *_PYSOL_LONG_COLUMNS, *row])


def _seeded_choice(seed: int) -> Callable[[int], int]:
    # Python keeps random() the same across versions, and makes no such promise for shuffle().
    draw = random.Random(seed).random
    return lambda options: int(draw() * options)


def _classic_choice(state: int) -> Callable[[int], int]:
    """The linear congruential generator behind PySolFC's low deal numbers."""

    def choose(options: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**31
        return (state >> 16) % options

    return choose


@cache
def _ordered_deck(pack: str) -> bytes:
    return bytes(encode(Card(rank, suit)) for suit in pack for rank in range(ACE, KING + 1))


def _shuffled_deck(pack: str, choose: Callable[[int], int]) -> bytes:
    cards = bytearray(_ordered_deck(pack))
    for i in range(DECK_SIZE - 1, 0, -1):
        j = choose(i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return bytes(cards)


def _deal_out(deck: bytes, order: list[int]) -> Layout:
    """Deals the first cards to the columns named by `order`. The rest are the stock."""
    columns = [b""] * COLUMNS
    for n, column in enumerate(order):
        columns[column] += deck[n : n + 1]
    return lay_out(tuple(columns), (b"",) * COLUMNS, deck[_ON_TABLE:], completed=())
