"""The v1 observation: all of a `View`, as one flat array.

Each entry is a whole number divided by a power of two. So it is of a size that suits a network, and
the whole number can be had back exactly. docs/reference/environments.md has the layout.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, STOCK_DEALS, VisibleState

Observation = NDArray[np.float32]

RUNS = DECK_SIZE // rules.RUN_LENGTH

# The entries of a column. The last two are of the face-up card that its group lies on.
DOWN, UP, GROUP, RANK, SUIT, NEXT_RANK, NEXT_SUIT = range(7)
COLUMN_SIZE = NEXT_SUIT + 1

# Where each part after the columns begins.
FACE_UP = COLUMNS * COLUMN_SIZE
UNSEEN = FACE_UP + DECK_SIZE
COMPLETED = UNSEEN + len(CARDS)
DEALS_LEFT = COMPLETED + RUNS
SIZE = DEALS_LEFT + 1

# The divisor of each kind of entry, and the most that it can be in any position.
_PILE, _RANK, _SUIT = (16, DECK_SIZE), (16, KING), (4, len(SUITS))
_CARD, _COPIES, _DEALS = (64, len(CARDS)), (8, DECK_SIZE), (8, STOCK_DEALS)
_DIVISORS, _MOST = np.array(
    [_PILE, _PILE, _RANK, _RANK, _SUIT, _RANK, _SUIT] * COLUMNS
    + [_CARD] * DECK_SIZE
    + [_COPIES] * len(CARDS)
    + [_SUIT] * RUNS
    + [_DEALS],
    np.float32,
).T
SCALES = 1 / _DIVISORS
HIGH = _MOST * SCALES

# Cards are numbered from 1 by rank and then suit, so that near numbers are near ranks.
_CODES = bytes(sorted(CARDS, key=lambda code: (CARDS[code].rank, SUITS.index(CARDS[code].suit))))
_NUMBERS = bytes(range(1, len(CARDS) + 1))
CARD_NUMBERS = bytes.maketrans(_CODES, _NUMBERS)
"""The number of each of the engine's card codes."""
_CARD_CODES = bytes.maketrans(_NUMBERS, _CODES)


def observe(view: View) -> Observation:
    face_down, up, deals_left, completed = visible_state(view)
    columns, cards = zip(*map(_column, face_down, up), strict=True)
    rest = _rest(unseen_codes(view), completed, deals_left)
    numbers = b"".join(columns + cards).ljust(UNSEEN, b"\0") + rest
    observation: Observation = np.frombuffer(numbers, np.uint8).astype(np.float32)
    observation *= SCALES
    return observation


def visible_in(observation: Observation) -> VisibleState:
    """The table that `observation` was made from."""
    numbers = (observation / SCALES).astype(np.uint8).tobytes()
    up, start = [], FACE_UP
    for height in numbers[UP:FACE_UP:COLUMN_SIZE]:
        up.append(numbers[start : start + height][::-1].translate(_CARD_CODES))
        start += height
    completed = tuple(SUITS[number - 1] for number in numbers[COMPLETED:DEALS_LEFT] if number)
    face_down = tuple(numbers[DOWN:FACE_UP:COLUMN_SIZE])
    return VisibleState(face_down, tuple(up), numbers[DEALS_LEFT], completed)


def suit_number(suit: str) -> int:
    return SUITS.index(suit) + 1


@lru_cache(maxsize=256)
def _rest(unseen: bytes, completed: tuple[str, ...], deals_left: int) -> bytes:
    runs = bytes(map(suit_number, completed)).ljust(RUNS, b"\0")
    return bytes(map(unseen.count, _CODES)) + runs + bytes([deals_left])


@lru_cache(maxsize=8192)
def _column(face_down: int, pile: bytes) -> tuple[bytes, bytes]:
    """Its entries, and its cards' numbers."""
    group = rules.group_length(pile)
    cards = (*_rank_and_suit(pile, 1), *_rank_and_suit(pile, group + 1))
    return bytes((face_down, len(pile), group, *cards)), pile[::-1].translate(CARD_NUMBERS)


def _rank_and_suit(pile: bytes, depth: int) -> tuple[int, int]:
    if depth > len(pile):
        return 0, 0
    suit, rank = divmod(pile[-depth], RANK_MASK + 1)
    return rank, suit + 1
