"""Best-first search over the visible cards, for the exit that is worth most.

It looks beyond the most promising table first. Two things keep it from spending its budget on
rearrangements of one idea. A table waits longer for each of its kin that was as good. And part of a
gap's worth is left out of the promise, since using a gap is often a step towards getting it back.

If stock remains, it ends by filling the gaps of its best tables, so it always finds an exit then.
"""

import math
from typing import NamedTuple

from spider_widget.compiled.compiler import Array, Struct, entry, inner, plain_int
from spider_widget.compiled.simd import lowest_bit
from spider_widget.compiled.state import (
    FLOOR,
    MAX_LEGAL_MOVES,
    copy,
    is_stranded,
    list_column_moves,
    move_cards,
    parts_of,
)
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE

from .card_counts import survey
from .tree import (
    EXIT_DEAL,
    EXIT_TURN_UP,
    EXIT_WIN,
    FREE,
    NO_EXIT,
    Tree,
    admit,
    find_column,
    judge,
    new_tree,
    slots_for,
)

NOT_FOUND = -1
_FILLED = 3  # how many tables have a gap filled, for each number of gaps
_SPARE = (
    MAX_LEGAL_MOVES + _FILLED * COLUMNS * DECK_SIZE
)  # nodes that a search may add past its budget
_INDEX_BITS = 32
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_PRIORITY_SCALE = 1 << 16


class SearchParams(NamedTuple):
    """How to search. The costs are in the network's log odds."""

    # What an exit loses in worth
    move_cost: float = 0.004  # for each move that leads to it
    deal_cost: float = 0.5  # if it deals, or the network's errors would bring deals on too early
    # What a table loses in priority
    depth_cost: float = 0.01  # for each move that leads to it
    kin_cost: float = 0.3  # for the square root of the number of its kin that were as good
    gap_cost: float = 0.2  # for each gap
    mess_cost: float = 0.03  # for each group and each break
    every_move: bool = False  # whether to try the splits of a group that seldom help


def tree_for(weights: Array, budget: int) -> Tree:
    """Memory for searches of up to this budget."""
    return new_tree(weights, budget + _SPARE)


def search(
    tree: Tree, states: Array, faces: Array, unseen: Array, budget: int, params: SearchParams
) -> int:
    """Looks at about `budget` tables from the first of `states`.

    Returns the place of the best exit in `tree.nodes`, or NOT_FOUND.
    """
    assert budget + _SPARE <= len(tree.nodes)  # compiled code checks no bounds
    survey(states, faces, unseen, tree.counts)
    return _search(tree, states, faces, budget, slots_for(budget + _SPARE), params)


@entry
def _search(
    tree: Tree, states: Array, faces: Array, budget: int, slots: int, params: SearchParams
) -> int:
    tally, nodes = tree.tally[0], tree.nodes
    _clear(tree, slots)
    if is_stranded(states[0]):
        return NOT_FOUND
    node = nodes[0]
    copy(states[0], node.state)
    node.depth = node.runs = 0
    best, changed = NOT_FOUND, (1 << COLUMNS) - 1
    parent = listed = tried = plain_int(0)
    filling = plain_int(0)  # how many more turns at filling gaps, once that has begun
    # One loop makes the root and every child, so that the network is compiled only once.
    while True:
        if changed and _add(tree, node, faces, changed, params):
            if node.exit != NO_EXIT and (best == NOT_FOUND or node.worth > nodes[best].worth):
                best = tally.nodes - 1
            if node.exit == EXIT_WIN:
                return best
        while tried == listed:
            if not filling and tally.queued and tally.nodes < budget:
                parent = _pop(tree.queue, tally)
            else:
                parent, filling = _next_to_fill(nodes, tally.nodes, filling)
                if parent == NOT_FOUND:
                    return best
            every = params.every_move or filling > 0
            listed = _list_moves(nodes[parent].state, faces, tree.moves, every, filling > 0)
            tried = 0
        node = nodes[tally.nodes]
        changed = _make_child(nodes, parent, node, faces, tree.moves[tried])
        tried += 1


@inner
def _clear(tree: Tree, slots: int) -> None:
    tally = tree.tally[0]
    tally.nodes = tally.columns = tally.queued = 0
    tally.mask = slots - 1
    for slot in range(slots):
        tree.node_slots[slot] = tree.column_slots[slot] = FREE
    for slot in range(slots >> 2):
        tree.families[slot].members = 0


@inner
def _list_moves(state: Struct, faces: Array, moves: Array, every: bool, filling: bool) -> int:
    """Lists the moves to try, and returns how many. Of the gaps, the first stands for all."""
    gap = 0
    while gap < COLUMNS and state.top[gap] != FLOOR:
        gap += 1
    kept = 0
    for index in range(list_column_moves(state, faces, moves, every)):
        _, _, target = parts_of(moves[index])
        moves[kept] = moves[index]
        kept += target == gap or (not filling and state.top[target] != FLOOR)
    return kept


@inner
def _make_child(nodes: Array, parent: int, child: Struct, faces: Array, move: int) -> int:
    """Returns a bit for each column that the move changes, or 0 if it strands the stock."""
    node = nodes[parent]
    copy(node.state, child.state)
    for place in range(COLUMNS):
        child.columns[place] = node.columns[place]
    completes = move_cards(child.state, faces, move)
    if completes and is_stranded(child.state):
        return 0
    child.parent, child.move = parent, move
    child.depth, child.runs = node.depth + 1, node.runs + completes
    _, source, target = parts_of(move)
    return 1 << source | 1 << target


@inner
def _add(tree: Tree, node: Struct, faces: Array, changed: int, params: SearchParams) -> bool:
    """Judges the node and queues it, unless its table has been met. Says whether it did."""
    while changed:
        place = lowest_bit(changed)
        changed &= changed - 1
        node.columns[place] = find_column(tree, node.state, faces, place)
    if not admit(tree, node):
        return False
    judge(tree, node, faces)
    node.worth -= params.move_cost * node.depth + params.deal_cost * (node.exit == EXIT_DEAL)
    if node.exit != EXIT_TURN_UP:
        tally = tree.tally[0]
        priority = _priority(node, tree.families[node.kin & tally.mask >> 2], params)
        _push(tree.queue, tally, int(priority * _PRIORITY_SCALE) << _INDEX_BITS | tally.nodes - 1)
    return True


@inner
def _priority(node: Struct, family: Struct, params: SearchParams) -> float:
    promise: float = node.promise - params.depth_cost * node.depth - params.mess_cost * node.mess
    if family.members == 0 or promise > family.best:
        family.best, family.members = promise, 0
    waiting = params.kin_cost * math.sqrt(family.members)
    family.members += 1
    gaps: int = node.gaps
    return promise - waiting - params.gap_cost * gaps


@inner
def _next_to_fill(nodes: Array, count: int, turns: int) -> tuple[int, int]:
    """The next table to have a gap filled, or NOT_FOUND, and the turns that are then left.

    The best few tables with nine gaps go first, and those with one gap last. `turns` starts at 0.
    """
    if nodes[0].state.deals_left == 0:
        return NOT_FOUND, 0
    if turns == 0:
        for index in range(count):
            turns = max(turns, _FILLED * (nodes[index].gaps + 1))
    best = NOT_FOUND
    while best == NOT_FOUND and turns > _FILLED:
        turns -= 1
        for index in range(count):
            node = nodes[index]
            is_due = node.gaps == turns // _FILLED and node.exit == NO_EXIT and not node.filled
            if is_due and (best == NOT_FOUND or node.worth > nodes[best].worth):
                best = index
    if best != NOT_FOUND:
        nodes[best].filled = True
    return best, turns


@inner
def _push(queue: Array, tally: Struct, item: int) -> None:
    """The queue is a binary heap from index 1, of `priority << 32 | node`, the greatest first."""
    tally.queued += 1
    hole = tally.queued
    while hole > 1 and queue[hole >> 1] < item:
        queue[hole] = queue[hole >> 1]
        hole >>= 1
    queue[hole] = item


@inner
def _pop(queue: Array, tally: Struct) -> int:
    first: int = queue[1]
    last = queue[tally.queued]
    tally.queued -= 1
    hole, child = 1, 2
    while child <= tally.queued:
        child += child < tally.queued and queue[child + 1] > queue[child]
        if queue[child] <= last:
            break
        queue[hole] = queue[child]
        hole, child = child, 2 * child
    queue[hole] = last
    return first & _INDEX_MASK
