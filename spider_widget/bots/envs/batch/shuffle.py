"""Deals from a seed exactly what the engine deals, in a few microseconds.

The engine draws from Python's `random.Random(seed)`, which is the Mersenne Twister, MT19937. The
unnamed constants here are that algorithm's own.
"""

from itertools import accumulate

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import FACE_DOWN, FLOOR, HIDDEN
from spider_widget.engine.core.cards import ACE, RANK_MASK
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS

_WORDS, _MIDDLE = 624, 397
_WORD_MASK = 2**32 - 1
_IN_STOCK = STOCK_DEALS * COLUMNS
_ON_TABLE = DECK_SIZE - _IN_STOCK

WORKSPACE = np.dtype([("twister", np.int64, _WORDS), ("deck", np.uint8, DECK_SIZE)])


def _next_unseeded_word(word: int, index: int) -> int:
    return (1812433253 * (word ^ word >> 30) + index) & _WORD_MASK


_UNSEEDED = np.array([*accumulate(range(1, _WORDS), _next_unseeded_word, initial=19650218)])


@jit_inline
def deal_from_seed(state: Struct, faces: Array, suits: int, seed: int, workspace: Struct) -> None:
    """Fills `state` and `faces` with a new game. `seed` is a uint64."""
    deck = workspace.deck
    for index in range(DECK_SIZE):
        deck[index] = (RANK_MASK + 1) * (index // RUN_LENGTH % suits) + ACE + index % RUN_LENGTH
    _seed_twister(workspace.twister, plain_int(seed))
    for draw in range(DECK_SIZE - 1):
        last = DECK_SIZE - 1 - draw
        other = plain_int(_random(workspace.twister, draw) * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]

    for index in range(_ON_TABLE):
        card = _IN_STOCK + index
        faces[card] = deck[index]
        state.under[card] = FLOOR if index < COLUMNS else card - COLUMNS + FACE_DOWN
        state.top[index % COLUMNS] = card
    for card in range(_IN_STOCK):
        deals_before = STOCK_DEALS - 1 - card // COLUMNS
        faces[card] = deck[_ON_TABLE + COLUMNS * deals_before + card % COLUMNS]
    for card in range(DECK_SIZE):
        faces[FACE_DOWN + card] = faces[card] + HIDDEN
    state.deals_left = STOCK_DEALS


@jit_inline
def _seed_twister(twister: Array, seed: int) -> None:
    """Mixes in the seed's 32-bit halves by turns, or only the low one if the other is 0."""
    low, high = seed & _WORD_MASK, seed >> 32 & _WORD_MASK
    second = high + 1 if high else low
    # Each of the two passes runs to the last word, and then wraps round to word 1.
    word = _UNSEEDED[0]
    for index in range(1, _WORDS):
        word = _mix(_UNSEEDED[index], word, 1664525, low if index & 1 else second)
        twister[index] = word
    word = twister[1] = _mix(twister[1], word, 1664525, second)
    for index in range(2, _WORDS):
        word = twister[index] = _mix(twister[index], word, 1566083941, -index)
    twister[1] = _mix(twister[1], word, 1566083941, -1)
    twister[0] = 0x8000_0000


@jit_inline
def _mix(word: int, previous: int, multiplier: int, addend: int) -> int:
    return ((word ^ (previous ^ previous >> 30) * multiplier) + addend) & _WORD_MASK


@jit_inline
def _random(twister: Array, draw: int) -> float:
    """What call number `draw` of `random()` gives: 53 bits, from two outputs."""
    return ((_output(twister, 2 * draw) >> 5 << 26) + (_output(twister, 2 * draw + 1) >> 6)) / 2**53


@jit_inline
def _output(twister: Array, index: int) -> int:
    """The first 227 outputs depend only on the seeded words, and a shuffle takes just 206."""
    joined = twister[index] & 0x8000_0000 | twister[index + 1] & 0x7FFF_FFFF
    word: int = twister[index + _MIDDLE] ^ joined >> 1 ^ (joined & 1) * 0x9908_B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C_5680
    word ^= word << 15 & 0xEFC6_0000
    return word ^ word >> 18
