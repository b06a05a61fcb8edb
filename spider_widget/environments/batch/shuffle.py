"""Deals from a seed exactly what the engine deals, in about a microsecond.

The engine draws from Python's `random.Random(seed)`, which is the Mersenne Twister, MT19937. The
unnamed constants here are that algorithm's own.
"""

from itertools import accumulate

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.state import FACE_DOWN, FLOOR, HIDDEN
from spider_widget.engine.rules.cards import ACE, RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS

_WORDS, _MIDDLE = 624, 397
_WORD_MASK = 2**32 - 1
_FIRST_PASS, _SECOND_PASS = 1664525, 1566083941
_IN_STOCK = STOCK_DEALS * COLUMNS
_ON_TABLE = DECK_SIZE - _IN_STOCK

# Seeding is a long chain of steps, each of which waits for the last. So it is done for several
# games side by side, in lanes, which the processor's vector instructions work on together.
_LANES = 16
WORKSPACE = np.dtype(
    [
        ("twisters", np.uint32, (_WORDS, _LANES)),
        ("keys", np.uint32, (2, _LANES)),
        ("draws", np.float64, (DECK_SIZE - 1, _LANES)),
        ("deck", np.uint8, DECK_SIZE),
    ]
)


def _next_unseeded_word(word: int, index: int) -> int:
    return (1812433253 * (word ^ word >> 30) + index) & _WORD_MASK


_UNSEEDED = np.fromiter(
    accumulate(range(1, _WORDS), _next_unseeded_word, initial=19650218), np.uint32
)


@jit_entry
def deal_games(
    states: Array, faces: Array, rows: Array, seeds: Array, suits: int, workspaces: Array
) -> None:
    """Deals a new game into each of `rows`. `seeds` has a uint64 for each of those."""
    workspace = workspaces[0]
    for first in range(0, len(rows), _LANES):
        lanes = min(_LANES, len(rows) - first)
        for lane in range(lanes):
            # The seed's 32-bit halves are mixed in by turns, or only the low one if the other is 0.
            seed = plain_int(seeds[first + lane])
            low, high = seed & _WORD_MASK, seed >> 32 & _WORD_MASK
            workspace.keys[1, lane] = low
            workspace.keys[0, lane] = high + 1 if high else low
        _seed_twisters(workspace.twisters, workspace.keys)
        _draw(workspace.twisters, workspace.draws)
        for lane in range(lanes):
            row = rows[first + lane]
            _shuffle(workspace, lane, suits)
            _deal_out(workspace.deck, states[row], faces[row])


@jit_inline
def _shuffle(workspace: Struct, lane: int, suits: int) -> None:
    deck = workspace.deck
    for run in range(DECK_SIZE // RUN_LENGTH):
        ace = (RANK_MASK + 1) * (run % suits) + ACE
        for step in range(RUN_LENGTH):
            deck[RUN_LENGTH * run + step] = ace + step
    for draw in range(DECK_SIZE - 1):
        last = DECK_SIZE - 1 - draw
        other = plain_int(workspace.draws[draw, lane] * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]


@jit_inline
def _deal_out(deck: Array, state: Struct, faces: Array) -> None:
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
def _seed_twisters(words: Array, keys: Array) -> None:
    """Two passes, each of which runs to the last word and then wraps round to word 1."""
    for lane in range(_LANES):
        words[0, lane] = _UNSEEDED[0]
    for index in range(1, _WORDS):
        for lane in range(_LANES):
            mixed = _mix(_UNSEEDED[index], words[index - 1, lane], _FIRST_PASS)
            words[index, lane] = mixed + keys[index & 1, lane]
    for lane in range(_LANES):
        words[1, lane] = _mix(words[1, lane], words[-1, lane], _FIRST_PASS) + keys[0, lane]
    for index in range(2, _WORDS):
        for lane in range(_LANES):
            mixed = _mix(words[index, lane], words[index - 1, lane], _SECOND_PASS)
            words[index, lane] = mixed - index
    for lane in range(_LANES):
        words[1, lane] = _mix(words[1, lane], words[-1, lane], _SECOND_PASS) - 1
        words[0, lane] = 0x8000_0000


@jit_inline
def _mix(word: int, previous: int, multiplier: int) -> int:
    """Only the low 32 bits count, and storing the result drops the others."""
    return plain_int(word) ^ plain_int(previous ^ previous >> 30) * multiplier


@jit_inline
def _draw(words: Array, draws: Array) -> None:
    """What each call of `random()` gives: 53 bits, from two outputs."""
    for draw in range(DECK_SIZE - 1):
        for lane in range(_LANES):
            high, low = _output(words, 2 * draw, lane), _output(words, 2 * draw + 1, lane)
            draws[draw, lane] = (np.int32(high >> 5) * 2.0**26 + np.int32(low >> 6)) / 2.0**53


@jit_inline
def _output(words: Array, index: int, lane: int) -> int:
    """The first 227 outputs depend only on the seeded words, and a shuffle takes just 206."""
    joined = words[index, lane] & 0x8000_0000 | words[index + 1, lane] & 0x7FFF_FFFF
    word: int = words[index + _MIDDLE, lane] ^ joined >> 1 ^ (joined & 1) * 0x9908_B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C_5680
    word ^= word << 15 & 0xEFC6_0000
    return word ^ word >> 18
