"""The memory of a search: the positions that it has seen, each evaluated once by the network.

A node is a state and how it was reached. It is an endpoint if a plan may end there: a card turns
up, the stock can be dealt, a run leaves after the last deal, or the game is won. A cluster is the
positions that differ only by moves within sequences.

Unseen cards are as likely in one column as another, so positions that differ only in the order of
columns are one node. Keys have 64 bits. A collision could lose a position, but never make a move
illegal.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.simd import new_rows, plus, row, set_row, sum_of_rows, times
from spider_widget.compiled.state import FLOOR, STATE, count_gaps, is_identical
from spider_widget.engine.rules.rules import COLUMNS

from . import rows
from .card_counts import CARD_COUNTS, UNKNOWN
from .column_features import COLUMN_INFO, MAX_FEATURES, describe_column, hash_combine
from .network import Weights, dense_layer, pool_layer, value_of
from .position_features import POSITION_FEATURES, describe_position, describe_stage
from .steps import MAX_STEPS

NO_ENDPOINT, END_TURN_UP, END_DEAL, END_RUN, END_WIN = range(5)
WIN_VALUE = 30.0
"""The value of a won game, in log odds."""
EMPTY_SLOT = -1
SLOTS_PER_NODE = 3
"""A node adds two columns at most, so this keeps a hash table under two thirds full."""
_KEY_STEP = 0x100000001B3  # a large prime

TREE_NODE = np.dtype(
    [
        ("state", STATE),
        ("key", np.int64),
        ("cluster_key", np.int64),  # the same for all positions in a cluster
        ("columns", np.uint32, COLUMNS),  # where in the tree's columns each of these is
        ("parent", np.int32),
        ("move", np.int32),
        ("value", np.float32),  # its value if play continues from it
        ("end_value", np.float32),  # its value if the plan ends here
        ("depth", np.int32),
        ("disorder", np.int16),
        ("gaps", np.int8),
        ("runs", np.int8),  # completed since the root
        ("endpoint", np.int8),
        ("filled", np.bool_),  # whether the ways to fill one of its gaps have been listed
    ],
    align=True,
)
_CLUSTER = np.dtype([("best", np.float32), ("members", np.int32)])
_COUNTERS = np.dtype([(name, np.int64) for name in ("nodes", "columns", "queued", "mask")])


class Tree(NamedTuple):
    weights: Array
    rounded: Array
    counts: Array
    counters: Array
    nodes: Array
    node_slots: Array
    """A hash table of indexes into `nodes`. Only the slots up to `counters.mask` are in use."""
    columns: Array
    column_slots: Array
    vectors: Array
    """The network's vector for each of `columns`."""
    clusters: Array
    queue: Array
    moves: Array
    features: Array
    scratch: Array


def new_tree(weights: Weights, nodes: int) -> Tree:
    """Room for this many nodes. Memory that a search does not reach is never touched."""
    slots, columns = 1 << (SLOTS_PER_NODE * (nodes + COLUMNS)).bit_length(), 2 * nodes + COLUMNS
    return Tree(
        weights=weights.floats,
        rounded=weights.rounded,
        counts=np.zeros(1, CARD_COUNTS),
        counters=np.zeros(1, _COUNTERS),
        nodes=np.empty(nodes, TREE_NODE),
        node_slots=np.empty(slots, np.int32),
        columns=np.empty(columns, COLUMN_INFO),
        column_slots=np.empty(slots, np.int32),
        vectors=new_rows(columns),
        clusters=np.empty(slots, _CLUSTER),
        queue=np.empty(nodes + 1, np.int64),
        moves=np.empty(MAX_STEPS, np.int64),
        features=np.empty(MAX_FEATURES, np.int16),
        scratch=new_rows(1),
    )


@jit_inline
def _slot_of(key: int, slots: Array, mask: int, records: Array) -> int:
    """The slot that leads to the record with this key, or the free one where it belongs."""
    slot = key & mask
    while slots[slot] != EMPTY_SLOT and records[slots[slot]].key != key:
        slot = slot + 1 & mask
    return slot


@jit_inline
def _column_key(state: Struct, faces: Array, column_number: int) -> int:
    key, card = plain_int(1), plain_int(state.top[column_number])
    while card < FLOOR and faces[card] != UNKNOWN:
        key = key * _KEY_STEP + faces[card]
        card = plain_int(state.under[card])
    # The number of the first hidden card stands for all of them.
    return hash_combine(hash_combine(key, plain_int(0)), card)


@jit_inline
def find_column(tree: Tree, state: Struct, faces: Array, column_number: int) -> int:
    """Where the state's column is among the tree's. It is added if it is new."""
    counters, key = tree.counters[0], _column_key(state, faces, column_number)
    slot = _slot_of(key, tree.column_slots, counters.mask, tree.columns)
    if tree.column_slots[slot] == EMPTY_SLOT:
        index = tree.column_slots[slot] = counters.columns
        counters.columns += 1
        column = tree.columns[index]
        column.key = key
        count = describe_column(state, faces, tree.counts[0], column_number, column, tree.features)
        inputs = sum_of_rows(tree.rounded, tree.features, count)
        vector = dense_layer(
            tree.weights, pool_layer(tree.counts[0]), inputs, times(inputs, 0), tree.scratch
        )
        set_row(tree.vectors, index, vector)
    found: int = tree.column_slots[slot]
    return found


@jit_inline
def insert_node(tree: Tree, node: Struct) -> bool:
    """Keeps `node`, the first unused one, if its position is new. Returns whether it did.

    If this is a shorter way to a state that has been seen, that way is kept.
    """
    counters = tree.counters[0]
    key = cluster_key = disorder = 0
    for column_number in range(COLUMNS):
        column = tree.columns[node.columns[column_number]]
        key, cluster_key, disorder = (
            key + column.key,
            cluster_key + column.cluster_key,
            disorder + column.disorder,
        )
    slot = _slot_of(key, tree.node_slots, counters.mask, tree.nodes)
    if tree.node_slots[slot] != EMPTY_SLOT:
        existing = tree.nodes[tree.node_slots[slot]]
        if node.depth < existing.depth and is_identical(node.state, existing.state):
            existing.parent, existing.move, existing.depth = node.parent, node.move, node.depth
        return False
    tree.node_slots[slot] = counters.nodes
    counters.nodes += 1
    node.key, node.cluster_key, node.disorder = key, cluster_key, disorder
    node.gaps, node.filled = count_gaps(node.state), False
    return True


@jit_inline
def _endpoint_kind(node: Struct, faces: Array) -> int:
    for column_number in range(COLUMNS):
        if faces[node.state.top[column_number]] == UNKNOWN:
            return END_TURN_UP
    if node.state.deals_left:
        return NO_ENDPOINT if node.gaps else END_DEAL
    return END_WIN if node.gaps == COLUMNS else END_RUN if node.runs else NO_ENDPOINT


@jit_inline
def evaluate_node(tree: Tree, node: Struct, faces: Array) -> None:
    """Sets the node's kind of endpoint, and its two values from the network."""
    weights, counts = tree.weights, tree.counts[0]
    node.endpoint = _endpoint_kind(node, faces)
    describe_position(node, tree.columns, counts, tree.features)
    position = sum_of_rows(tree.rounded, tree.features, POSITION_FEATURES)
    for column_number in range(COLUMNS):
        position = plus(position, row(tree.vectors, node.columns[column_number]))
    # A position that play may go on from, or end at, is valued once for each.
    use = plain_int(rows.TURNING_UP if node.endpoint == END_TURN_UP else rows.PLAYING_ON)
    for turn in range(1 + (node.endpoint == END_DEAL or node.endpoint == END_RUN)):
        by_gaps, by_mode = describe_stage(counts, plain_int(node.gaps), use)
        staged = plus(position, plus(row(weights, by_gaps), row(weights, by_mode)))
        node.end_value = value_of(weights, staged, counts, use, tree.scratch)
        if not turn:
            node.value = node.end_value
        use = rows.DEALING if node.endpoint == END_DEAL else rows.TURNING_UP
    if node.endpoint == END_WIN:
        node.end_value = WIN_VALUE
