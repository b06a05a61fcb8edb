"""The compiled loop of the blind search. What it finds is proved again with the engine's rules.

Each different pile of face-up cards gets a number, and a row of `piles`. Pile 0 has no cards, and
any other is a card on an earlier pile. A table is ten pile numbers, and a row of `tables`.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, jit_entry, jit_inline, plain_int
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH

UNDER, CARD, GROUP, LINKS = range(4)
"""The fields of a pile: that without its last card, that card, its group's length, suit links."""
DEPTH, RUNS, PARENT, SOURCE, TARGET, COUNT = range(COLUMNS, COLUMNS + 6)
"""The fields of a table, after its piles. The last four say how it was first reached."""

MAX_PILES = 1 << 15
_FULL_DEPTH = 13
"""A search may use all its tries only this deep. One that spreads sooner would not get far."""
_CARD_CODES = 64
_MOST_MOVES = COLUMNS * COLUMNS * RUN_LENGTH


@jit_inline
def _pile_with(piles: Array, with_card: Array, pile: int, card: int) -> int:
    """The number of `pile` with `card` on it. The unused `with_card[0, 0]` counts the piles."""
    if not with_card[pile, card]:
        with_card[0, 0] += 1
        new = with_card[pile, card] = with_card[0, 0]
        linked = piles[pile, CARD] == card + 1
        piles[new, UNDER], piles[new, CARD] = pile, card
        piles[new, GROUP] = piles[pile, GROUP] + 1 if linked else 1
        piles[new, LINKS] = piles[pile, LINKS] + linked
    return plain_int(with_card[pile, card])


@jit_inline
def _without(piles: Array, pile: int, count: int) -> int:
    for _ in range(count):
        pile = piles[pile, UNDER]
    return pile


@jit_inline
def _hash(pile: int, column: int, face_down: Array) -> int:
    """Columns without face-down cards are interchangeable, so they hash alike."""
    place = column + 1 if face_down[column] else 0
    mixed = (pile * 16 + place) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 29)) * 0x5851F42D4C957F2D
    return mixed ^ (mixed >> 32)


@jit_inline
def _list_moves(piles: Array, table: Array, face_down: Array, moves: Array) -> int:
    """Writes the moves that `lookahead.distinct_moves` gives, and returns how many there are."""
    found, gap_was_seen = 0, False
    for target in range(COLUMNS):
        is_gap = not table[target]
        if is_gap and (face_down[target] or gap_was_seen):
            continue
        gap_was_seen |= is_gap
        rank = piles[table[target], CARD] & RANK_MASK
        for source in range(COLUMNS):
            pile = table[source]
            fitting = rank - (piles[pile, CARD] & RANK_MASK)
            fewest, most = (1, RUN_LENGTH) if is_gap else (max(1, fitting), fitting)
            for count in range(fewest, min(most, piles[pile, GROUP]) + 1):
                if not is_gap or face_down[source] or _without(piles, pile, count):
                    moves[found, 0], moves[found, 1], moves[found, 2] = source, target, count
                    found += 1
    return found


@jit_inline
def _play(
    piles: Array, with_card: Array, table: Array, source: int, target: int, count: int
) -> None:
    last, grown = piles[table[source], CARD], table[target]
    for card in range(last + count - 1, last - 1, -1):
        grown = _pile_with(piles, with_card, grown, card)
    if piles[grown, GROUP] == RUN_LENGTH:
        grown = _without(piles, grown, RUN_LENGTH)
        table[RUNS] += 1
    table[source], table[target] = _without(piles, table[source], count), grown
    table[SOURCE], table[TARGET], table[COUNT] = source, target, count
    table[DEPTH] += 1


@jit_inline
def _find_or_add(slots: Array, hashes: Array, table: Array, number: int, face_down: Array) -> int:
    """The number of an earlier table like this one, or else `number`."""
    key = 0
    for column in range(COLUMNS):
        key += _hash(table[column], column, face_down)
    slot = key & (len(slots) - 1)
    while slots[slot] and hashes[slots[slot] - 1] != key:
        slot = (slot + 1) & (len(slots) - 1)
    if not slots[slot]:
        slots[slot], hashes[number] = number + 1, key
    return plain_int(slots[slot] - 1)


@jit_entry
def search(
    cards: Array,
    face_down: Array,
    max_tries: int,
    piles: Array,
    with_card: Array,
    tables: Array,
    chances: Array,
    hashes: Array,
    slots: Array,
    moves: Array,
) -> tuple[int, bool]:
    """Fills the arrays from `cards`, which has a row for each column, padded with zeros.

    Returns how many tables there are at the depths that were finished, and whether that is all.
    """
    chances[0] = 1
    for column in range(COLUMNS):
        for card in cards[column]:
            if card:
                tables[0, column] = _pile_with(piles, with_card, tables[0, column], card)
    _find_or_add(slots, hashes, tables[0], plain_int(0), face_down)
    parent, total, finished, tries = 0, plain_int(1), 1, 0
    while parent < total:
        if parent == finished:
            finished = total
        found = _list_moves(piles, tables[parent], face_down, moves)
        tries += found
        allowed = max_tries * min(1, (tables[parent, DEPTH] + 1) / _FULL_DEPTH) ** 3
        if tries > allowed or with_card[0, 0] + found * RUN_LENGTH >= MAX_PILES:
            return finished, False
        for move in range(found):
            table = tables[total]
            for field in range(PARENT):
                table[field] = tables[parent, field]
            table[PARENT], chances[total] = parent, 0
            _play(piles, with_card, table, moves[move, 0], moves[move, 1], moves[move, 2])
            number = _find_or_add(slots, hashes, table, total, face_down)
            total += number == total
            if tables[number, DEPTH] == table[DEPTH]:
                chances[number] += chances[parent] / found
        parent += 1
    return total, True


class Workspace:
    """The arrays of a search. Making them takes longer than most searches, so they are reused."""

    def __init__(self, max_tries: int) -> None:
        self.piles = np.zeros((MAX_PILES, LINKS + 1), np.int64)
        self.with_card = np.zeros((MAX_PILES, _CARD_CODES), np.int16)
        self.tables = np.zeros((max_tries + 2, COUNT + 1), np.int64)
        self.chances = np.zeros(max_tries + 2)
        self.hashes = np.zeros(max_tries + 2, np.int64)
        self.slots = np.zeros(1 << (max_tries + 2).bit_length(), np.int32)
        self.moves = np.zeros((_MOST_MOVES, 3), np.int64)
        self._max_tries = max_tries

    def search(self, cards: Array, face_down: Array) -> tuple[int, bool]:
        self.with_card[: self.with_card[0, 0] + 1] = self.slots[:] = self.tables[0] = 0
        arrays = self.piles, self.with_card, self.tables, self.chances, self.hashes, self.slots
        return search(cards, face_down, self._max_tries, *arrays, self.moves)
