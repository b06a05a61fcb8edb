"""Best-first search over the visible cards, for the endpoint with the highest value.

It expands the position with the highest priority first. Penalties keep it from spending its budget
on rearrangements of one position. A position loses priority for each earlier one in its cluster
that was as good, and for having no column that is new or better than before. It also loses some for
each gap (empty column), since using a gap is often a step towards getting it back.

If stock remains, it ends by filling the gaps of its best positions, so it always finds an endpoint.
"""

import math
from typing import NamedTuple

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.simd import lowest_bit
from spider_widget.compiled.state import copy, has_too_few_cards, move_parts
from spider_widget.engine.rules.rules import COLUMNS

from .card_counts import count_cards
from .network import Weights
from .steps import BLOCKED, cost_of, list_steps, take_step
from .tree import (
    EMPTY_SLOT,
    END_DEAL,
    END_TURN_UP,
    END_WIN,
    NO_ENDPOINT,
    SLOTS_PER_NODE,
    Tree,
    evaluate_node,
    find_column,
    insert_node,
    new_tree,
)

NOT_FOUND = -1
_FILLS_PER_GAP_COUNT = 3  # how many positions have a gap filled
_FILLS = _FILLS_PER_GAP_COUNT * COLUMNS
_SPARE_NODES = 400  # the most that a search may add beyond its budget
_INDEX_BITS = 32
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_PRIORITY_SCALE = 1 << 16


class SearchParams(NamedTuple):
    """How to search. The costs are in the network's log odds."""

    # What an endpoint loses in value
    move_cost: float = 0.004  # for each move that leads to it
    deal_cost: float = 0.5  # if it deals, or the network's errors would make it deal too early
    # What a position loses in priority
    depth_cost: float = 0.005  # for each move that leads to it
    cluster_cost: float = 0.5  # for the square root of the number in its cluster that were as good
    column_cost: float = 0.1  # the same for its least familiar column
    shortfall_cost: float = 4.0  # for how far it is from the best position with that column
    gap_cost: float = 0.2  # for each gap
    disorder_cost: float = 0.05  # for each group and each break
    all_moves: bool = False  # whether to try the splits of a group that seldom help


def tree_for(weights: Weights, budget: int) -> Tree:
    """Memory for searches of up to this budget."""
    return new_tree(weights, budget + _SPARE_NODES)


@jit_entry
def search(
    tree: Tree, states: Array, faces: Array, unseen: Array, budget: int, params: SearchParams
) -> int:
    """Looks at about `budget` positions from the first of `states`, or as many as the tree holds.

    Returns the index of the best endpoint in `tree.nodes`, or NOT_FOUND.
    """
    counters, nodes = tree.counters[0], tree.nodes
    budget = min(budget, len(nodes) - _SPARE_NODES)
    count_cards(states, faces, unseen, tree.counts)
    _clear(tree, budget + _SPARE_NODES)
    if has_too_few_cards(states[0]):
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
            if node.endpoint != NO_ENDPOINT and (
                best == NOT_FOUND or node.end_value > nodes[best].end_value
            ):
                best = counters.nodes - 1
            if node.endpoint == END_WIN:
                return best
        while tried == listed:
            if not filling and counters.queued and counters.nodes < budget:
                parent = _pop(tree.queue, counters)
            else:
                parent, filling = _next_to_fill(nodes, counters.nodes, filling)
                if parent == NOT_FOUND:
                    return best
            all_moves = params.all_moves or filling > 0
            steps = list_steps(
                nodes[parent], tree.columns, faces, tree.moves, all_moves, filling > 0
            )
            # Each turn at filling gaps that is still to come needs room for one node.
            room = budget + _SPARE_NODES - counters.nodes - (filling or _FILLS)
            listed, tried = min(steps, room), 0
        node = nodes[counters.nodes]
        changed = _make_child(nodes, parent, node, faces, tree.moves[tried])
        tried += 1


@jit_inline
def _clear(tree: Tree, nodes: int) -> None:
    counters, slots = tree.counters[0], len(tree.node_slots)
    while slots >> 1 > SLOTS_PER_NODE * (nodes + COLUMNS):
        slots >>= 1
    counters.nodes = counters.columns = counters.queued = 0
    counters.mask = slots - 1
    for slot in range(slots):
        tree.node_slots[slot] = tree.column_slots[slot] = EMPTY_SLOT
        tree.clusters[slot].members = 0


@jit_inline
def _make_child(nodes: Array, parent: int, child: Struct, faces: Array, move: int) -> int:
    """Returns a bit for each column that the move changes, or 0 if too few cards remain to deal."""
    node = nodes[parent]
    copy(node.state, child.state)
    for column_number in range(COLUMNS):
        child.columns[column_number] = node.columns[column_number]
    completes = take_step(child.state, faces, move)
    if completes == BLOCKED or (completes and has_too_few_cards(child.state)):
        return 0
    child.parent, child.move = parent, move
    child.depth, child.runs = node.depth + cost_of(move), node.runs + completes
    _, source, target = move_parts(move)
    return 1 << source | 1 << target


@jit_inline
def _add(tree: Tree, node: Struct, faces: Array, changed: int, params: SearchParams) -> bool:
    """Evaluates and queues the node, unless its position has been seen. Returns whether it did."""
    while changed:
        column_number = lowest_bit(changed)
        changed &= changed - 1
        node.columns[column_number] = find_column(tree, node.state, faces, column_number)
    if not insert_node(tree, node):
        return False
    evaluate_node(tree, node, faces)
    node.end_value -= params.move_cost * node.depth + params.deal_cost * (node.endpoint == END_DEAL)
    if node.endpoint != END_TURN_UP:
        counters = tree.counters[0]
        priority = _priority(tree, node, params)
        _push(
            tree.queue,
            counters,
            int(priority * _PRIORITY_SCALE) << _INDEX_BITS | counters.nodes - 1,
        )
    return True


@jit_inline
def _priority(tree: Tree, node: Struct, params: SearchParams) -> float:
    mask, gaps = tree.counters[0].mask, plain_int(node.gaps)
    value: float = (
        node.value - params.depth_cost * node.depth - params.disorder_cost * node.disorder
    )
    fewest, shortfall = plain_int(len(tree.nodes)), 1.0
    for column_number in range(COLUMNS):
        key = tree.columns[node.columns[column_number]].cluster_key
        record = tree.clusters[key + gaps & mask]
        fewest = min(fewest, _enter(record, value))
        shortfall = min(shortfall, record.best - value)
    as_good = _enter(tree.clusters[node.cluster_key & mask], value)
    return (
        value
        - params.cluster_cost * math.sqrt(as_good)
        - params.column_cost * math.sqrt(fewest)
        - params.shortfall_cost * shortfall
        - params.gap_cost * gaps
    )


@jit_inline
def _enter(record: Struct, value: float) -> int:
    """Counts a position of this value. Returns how many have come since the best, with that one."""
    earlier: int = record.members * (value <= record.best)
    record.best, record.members = value if earlier == 0 else record.best, earlier + 1
    return earlier


@jit_inline
def _next_to_fill(nodes: Array, count: int, turns: int) -> tuple[int, int]:
    """The next position to have a gap filled, or NOT_FOUND, and the turns that are then left.

    The best few positions with nine gaps go first, and those with one last. `turns` starts at 0.
    """
    if nodes[0].state.deals_left == 0:
        return NOT_FOUND, 0
    if turns == 0:
        for index in range(count):
            turns = max(turns, _FILLS_PER_GAP_COUNT * (nodes[index].gaps + 1))
    best = NOT_FOUND
    while best == NOT_FOUND and turns > _FILLS_PER_GAP_COUNT:
        turns -= 1
        for index in range(count):
            node = nodes[index]
            is_due = (
                node.gaps == turns // _FILLS_PER_GAP_COUNT
                and node.endpoint == NO_ENDPOINT
                and not node.filled
            )
            if is_due and (best == NOT_FOUND or node.end_value > nodes[best].end_value):
                best = index
    if best != NOT_FOUND:
        nodes[best].filled = True
    return best, turns


@jit_inline
def _push(queue: Array, counters: Struct, item: int) -> None:
    """The queue is a binary heap from index 1, of `priority << 32 | node`, the greatest first."""
    counters.queued += 1
    hole = counters.queued
    while hole > 1 and queue[hole >> 1] < item:
        queue[hole] = queue[hole >> 1]
        hole >>= 1
    queue[hole] = item


@jit_inline
def _pop(queue: Array, counters: Struct) -> int:
    first: int = queue[1]
    last = queue[counters.queued]
    counters.queued -= 1
    hole, child = 1, 2
    while child <= counters.queued:
        child += child < counters.queued and queue[child + 1] > queue[child]
        if queue[child] <= last:
            break
        queue[hole] = queue[child]
        hole, child = child, 2 * child
    queue[hole] = last
    return first & _INDEX_MASK
