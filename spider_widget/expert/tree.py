"""The memory of a search: the tables that it has met, each judged once by the network.

A node is a state and how it was reached. It is an exit if a plan may end there: a card turns up,
the stock can be dealt, a run leaves after the last deal, or the game is won. Unseen cards are as
likely in one column as another, so tables that differ only in the order of columns are one node.
Keys have 64 bits. A collision could cost the search a table, but never make a move illegal.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, inner, plain_int
from spider_widget.compiled.simd import new_rows, plus, row, set_row, times
from spider_widget.compiled.state import FLOOR, MAX_LEGAL_MOVES, STATE, count_gaps, is_identical
from spider_widget.engine.core.rules import COLUMNS

from . import rows
from .card_counts import CARD_COUNTS, UNKNOWN
from .column_features import COLUMN, MAX_FEATURES, describe_column, mixed
from .network import layer, sum_of_rows, worth_of
from .table_features import TABLE_FEATURES, describe_stage, describe_table

NO_EXIT, EXIT_TURN_UP, EXIT_DEAL, EXIT_RUN, EXIT_WIN = range(5)
WON = 30.0
"""The worth of a win. A dead end has the opposite."""
FREE = -1
_KEY_STEP = 0x100000001B3  # a large prime

NODE = np.dtype(
    [
        ("state", STATE),
        ("key", np.int64),
        ("kin", np.int64),  # the same for tables that differ only by moves within sequences
        ("columns", np.int32, COLUMNS),  # where in the tree's columns each of these is
        ("parent", np.int32),
        ("move", np.int32),
        ("promise", np.float32),  # its worth with play to go on
        ("worth", np.float32),  # its worth as an exit
        ("depth", np.int32),
        ("mess", np.int16),
        ("gaps", np.int8),
        ("runs", np.int8),  # completed since the root
        ("exit", np.int8),
        ("filled", np.bool_),  # whether the ways to fill one of its gaps have been listed
    ],
    align=True,
)
_FAMILY = np.dtype([("best", np.float32), ("members", np.int32)])
_TALLY = np.dtype([(name, np.int64) for name in ("nodes", "columns", "queued", "mask")])


class Tree(NamedTuple):
    weights: Array
    counts: Array
    tally: Array
    nodes: Array
    node_slots: Array
    """A hash table of places in `nodes`. Only the slots up to `tally.mask` are in use."""
    columns: Array
    column_slots: Array
    vectors: Array
    """The network's vector for each of `columns`."""
    families: Array
    queue: Array
    moves: Array
    features: Array
    scratch: Array


def slots_for(nodes: int) -> int:
    """A size of hash table that stays under two thirds full. Each node adds two columns at most."""
    return 1 << (3 * (nodes + COLUMNS)).bit_length()


def new_tree(weights: Array, nodes: int) -> Tree:
    """Room for this many nodes. Memory that a search does not reach is never touched."""
    slots, columns = slots_for(nodes), 2 * nodes + COLUMNS
    return Tree(
        weights=weights,
        counts=np.zeros(1, CARD_COUNTS),
        tally=np.zeros(1, _TALLY),
        nodes=np.empty(nodes, NODE),
        node_slots=np.empty(slots, np.int32),
        columns=np.empty(columns, COLUMN),
        column_slots=np.empty(slots, np.int32),
        vectors=new_rows(columns),
        families=np.empty(slots, _FAMILY),
        queue=np.empty(nodes + 1, np.int64),
        moves=np.empty(MAX_LEGAL_MOVES, np.int64),
        features=np.empty(MAX_FEATURES, np.int16),
        scratch=new_rows(1),
    )


@inner
def _slot_of(key: int, slots: Array, mask: int, records: Array) -> int:
    """The slot that leads to the record with this key, or the free one where it belongs."""
    slot = key & mask
    while slots[slot] != FREE and records[slots[slot]].key != key:
        slot = slot + 1 & mask
    return slot


@inner
def _column_key(state: Struct, faces: Array, place: int) -> int:
    key, card = plain_int(1), plain_int(state.top[place])
    while card < FLOOR and faces[card] != UNKNOWN:
        key = key * _KEY_STEP + faces[card]
        card = plain_int(state.under[card])
    # The number of the first hidden card stands for all of them.
    return mixed(mixed(key, plain_int(0)), card)


@inner
def find_column(tree: Tree, state: Struct, faces: Array, place: int) -> int:
    """Where the state's column is among the tree's. It is added if it is new."""
    tally, key = tree.tally[0], _column_key(state, faces, place)
    slot = _slot_of(key, tree.column_slots, tally.mask, tree.columns)
    if tree.column_slots[slot] == FREE:
        index = tree.column_slots[slot] = tally.columns
        tally.columns += 1
        column = tree.columns[index]
        column.key = key
        count = describe_column(state, faces, tree.counts[0], place, column, tree.features)
        inputs = sum_of_rows(tree.weights, tree.features, plain_int(0), count)
        vector = layer(tree.weights, plain_int(rows.POOL), inputs, times(inputs, 0), tree.scratch)
        set_row(tree.vectors, index, vector)
    found: int = tree.column_slots[slot]
    return found


@inner
def admit(tree: Tree, node: Struct) -> bool:
    """Keeps `node`, the first unused one, unless its table has been met. Says whether it did.

    If this is a shorter way to a state that has been met, that way is kept.
    """
    tally = tree.tally[0]
    key = kin = mess = 0
    for place in range(COLUMNS):
        column = tree.columns[node.columns[place]]
        key, kin, mess = key + column.key, kin + column.kin, mess + column.mess
    slot = _slot_of(key, tree.node_slots, tally.mask, tree.nodes)
    if tree.node_slots[slot] != FREE:
        met = tree.nodes[tree.node_slots[slot]]
        if node.depth < met.depth and is_identical(node.state, met.state):
            met.parent, met.move, met.depth = node.parent, node.move, node.depth
        return False
    tree.node_slots[slot] = tally.nodes
    tally.nodes += 1
    node.key, node.kin, node.mess = key, kin, mess
    node.gaps, node.filled = count_gaps(node.state), False
    return True


@inner
def _exit_of(node: Struct, faces: Array) -> int:
    for place in range(COLUMNS):
        if faces[node.state.top[place]] == UNKNOWN:
            return EXIT_TURN_UP
    if node.state.deals_left:
        return NO_EXIT if node.gaps else EXIT_DEAL
    return EXIT_WIN if node.gaps == COLUMNS else EXIT_RUN if node.runs else NO_EXIT


@inner
def judge(tree: Tree, node: Struct, faces: Array) -> None:
    """Says what kind of exit the node is, and asks the network for its promise and its worth."""
    weights, counts = tree.weights, tree.counts[0]
    node.exit = _exit_of(node, faces)
    describe_table(node, tree.columns, counts, tree.features)
    table = sum_of_rows(weights, tree.features, plain_int(0), plain_int(TABLE_FEATURES))
    for place in range(COLUMNS):
        table = plus(table, row(tree.vectors, node.columns[place]))
    for deals in range(1 + (node.exit == EXIT_DEAL)):
        by_gaps, by_mode, stage = describe_stage(counts, plain_int(node.gaps), deals > 0)
        staged = plus(table, plus(row(weights, by_gaps), row(weights, by_mode)))
        node.worth = worth_of(weights, staged, stage, tree.scratch)
        if not deals:
            node.promise = node.worth
    if node.exit == EXIT_WIN:
        node.worth = WON
