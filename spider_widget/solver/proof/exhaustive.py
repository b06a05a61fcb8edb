"""Exhaustive search, which is the only kind that can show a position to be lost.

It goes breadth first through every legal move. A state is skipped only if it has too few cards to
deal onto, is deadlocked, or equals one already seen. A hash finds the likely equals, and then the
cards are compared. Two states are equal if their columns hold the same faces, in any order of
columns once the stock is gone: the rules cannot tell such states apart.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.state import (
    CARD_MASK,
    FLOOR,
    HASH_MULTIPLIER,
    HIDDEN,
    MAX_LEGAL_MOVES,
    PACKED_DEAL,
    STATE,
    can_deal,
    copy,
    has_too_few_cards,
    is_identical,
    is_won,
    list_column_moves,
    move_parts,
    play,
)
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS

from . import deadlock

_PROOF_NODE = np.dtype([("state", STATE), ("parent", np.int32), ("move", np.int32)])
_SLOTS_PER_STATE = 2
_INDEX_MASK = (1 << 32) - 1  # a slot holds the high half of a hash, and a node's index plus one

_UNFINISHED, _EXHAUSTED, _WON = range(3)


class Proof(NamedTuple):
    lost: bool
    line: Array | None
    """A shortest win, if the search found one."""
    states: int


def run_proof(
    start: Array, faces: Array, capacity: int, stop: Array, find_deadlocks: bool = True
) -> Proof:
    """Searches until it knows, holds `capacity` states (a power of two), or `stop[0]` is set.

    Without `find_deadlocks` it visits every state, so that its count can be checked.
    """
    nodes = np.empty(capacity, _PROOF_NODE)
    nodes["state"]["words"][0] = start["words"][0]
    slots = np.zeros(_SLOTS_PER_STATE * capacity, np.int64)
    moves = np.empty(MAX_LEGAL_MOVES, np.int64)
    outcome, size = _explore(
        nodes, faces, slots, moves, deadlock.new_buffers(), find_deadlocks, stop
    )
    line = _line_to(nodes, size - 1) if outcome == _WON else None
    return Proof(outcome == _EXHAUSTED, line, size)


def _line_to(nodes: Array, index: int) -> Array:
    backwards = []
    while index:
        backwards.append(nodes["move"][index])
        index = nodes["parent"][index]
    return np.array(backwards[::-1], np.int64)


@jit_entry
def _explore(
    nodes: Array,
    faces: Array,
    slots: Array,
    moves: Array,
    buffers: deadlock.Buffers,
    find_deadlocks: bool,
    stop: Array,
) -> tuple[int, int]:
    """How the search ended, and how many nodes it made. If it won, the last is the win."""
    _insert_node(nodes, plain_int(0), faces, slots)
    size, parent = plain_int(1), plain_int(0)
    while parent < size:
        state = nodes[parent].state
        should_test = find_deadlocks and _may_start_deadlock(nodes, parent, faces)
        lost = has_too_few_cards(state) or (
            should_test and deadlock.is_deadlocked(state, faces, buffers)
        )
        count = 0 if lost else list_column_moves(state, faces, moves, True)
        if can_deal(state):
            moves[count] = PACKED_DEAL
            count += 1
        if stop[0] or size + count > len(nodes):
            return _UNFINISHED, size
        for index in range(count):
            child = nodes[size]
            child.parent, child.move = parent, moves[index]
            copy(state, child.state)
            play(child.state, faces, moves[index])
            if is_won(child.state):
                return _WON, size + 1
            size += _insert_node(nodes, size, faces, slots)
        parent += 1
    return _EXHAUSTED, size


@jit_inline
def _may_start_deadlock(nodes: Array, index: int, faces: Array) -> bool:
    """Whether a deadlock may have begun here. A move from one parent to another begins none."""
    node = nodes[index]
    if node.state.deals_left:
        return False
    if index == 0 or node.move == PACKED_DEAL:
        return True
    card, _, _ = move_parts(plain_int(node.move))
    before, after = faces[nodes[node.parent].state.under[card]], faces[node.state.under[card]]
    changed: bool = (before ^ after) & (RANK_MASK | HIDDEN) != 0
    return changed


@jit_inline
def _hash(state: Struct, faces: Array) -> int:
    """The sum of a hash for each column, which depends on its place only while there is stock."""
    total = 0
    for column in range(COLUMNS):
        code = (COLUMNS * state.deals_left + column) << 8 if state.deals_left else 0
        card = plain_int(state.top[column])
        while card != FLOOR:
            code = (code + faces[card]) * HASH_MULTIPLIER
            card = plain_int(state.under[card & CARD_MASK])
        total += (code ^ code >> 29) * HASH_MULTIPLIER
    return total


@jit_inline
def _insert_node(nodes: Array, index: int, faces: Array, slots: Array) -> bool:
    """Enters a node in the table, unless an equal one is there. Returns whether it was new."""
    code = _hash(nodes[index].state, faces)
    tag = code & ~_INDEX_MASK
    slot = (code ^ code >> 32) & len(slots) - 1
    while slots[slot]:
        other = nodes[(slots[slot] & _INDEX_MASK) - 1]
        if slots[slot] & ~_INDEX_MASK == tag and is_equal(other.state, nodes[index].state, faces):
            return False
        slot = slot + 1 & len(slots) - 1
    slots[slot] = tag | index + 1
    return True


@jit_inline
def is_equal(first: Struct, second: Struct, faces: Array) -> bool:
    if is_identical(first, second):
        return True
    if first.deals_left != second.deals_left:
        return False
    matched = 0  # a bit for each column of `second` that has a partner
    for column in range(COLUMNS):
        for offset in range(1 if first.deals_left else COLUMNS):
            partner = (column + offset) % COLUMNS
            if not matched >> partner & 1 and _same_pile(first, column, second, partner, faces):
                matched |= 1 << partner
                break
        else:
            return False
    return True


@jit_inline
def _same_pile(first: Struct, column: int, second: Struct, partner: int, faces: Array) -> bool:
    one, other = first.top[column], second.top[partner]
    while faces[one] == faces[other]:
        if one == FLOOR:
            return True
        one, other = first.under[one & CARD_MASK], second.under[other & CARD_MASK]
    return False
