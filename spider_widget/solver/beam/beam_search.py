"""Beam search, in one stage for each number of deals left.

A stage goes a move deeper at a time, and keeps a layer of the best few states, until the best score
stops improving. Every state on the way is a deal point: a place to deal from. The best deal points,
scored after the deal, give the next stage's first layer. So a freshly dealt state never competes
with an orderly one. A layer takes only a few states from each cluster (see `scoring`), or it would
fill with rearrangements of one state.

A child is first a candidate: a `ranking` choice of score, parent and move. Only those that are
chosen become states. A deal point is a choice of score, step and cluster. A step is an index into
the move log, which holds `previous step << 16 | move` for each state chosen. Step 0 is the start.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.ranking import (
    BUCKETS,
    WORST_SCORE,
    pack_choice,
    sort_by_score,
    unpack_choice,
)
from spider_widget.compiled.state import (
    FLOOR,
    MAX_LEGAL_MOVES,
    PACKED_DEAL,
    copy,
    count_gaps,
    deal,
    has_too_few_cards,
    is_won,
    list_column_moves,
    move_cards,
    move_parts,
    play,
)
from spider_widget.engine.rules.rules import COLUMNS, STOCK_DEALS

from .scoring import (
    BEAM_NODE,
    CLUSTER_BITS,
    CLUSTER_MASK,
    key_after,
    score_after,
    score_after_deal,
    set_key_and_score,
    with_deal_scores,
)

_NOT_FOUND = -1
_MAX_STAGE_DEPTH = 400
_MAX_LINE = (STOCK_DEALS + 1) * (_MAX_STAGE_DEPTH + COLUMNS + 1)
_MOVE_BITS = 16
_MOVE_MASK = (1 << _MOVE_BITS) - 1

# Array sizes, for each unit of width
_CHILDREN = 24
_DEAL_POINTS = 64
_STEPS = 320
_SEEN = 64
_CLUSTERS = 8
BYTES_PER_WIDTH = (
    2 * BEAM_NODE.itemsize + 8 * (_CHILDREN + 2 * _DEAL_POINTS + _STEPS + 2 * _SEEN) + 4 * _CLUSTERS
)

_COUNTERS = np.dtype([("steps", np.int64), ("deal_points", np.int64), ("states", np.int64)])


class BeamResult(NamedTuple):
    line: Array | None
    """The moves of a win, if one was found."""
    states: int
    """How many states were scored."""
    steps: int
    """How many of them were kept."""


class Beam(NamedTuple):
    """The memory of one search."""

    layers: Array  # two, which take turns as parents and children
    candidates: Array
    deal_points: Array
    ranked: Array
    buckets: Array
    move_log: Array
    seen: Array  # keys seen so far; a newer one may overwrite an older
    cluster_sizes: Array  # how many states the layer being made has from each cluster
    moves: Array
    line: Array
    counters: Array


def _new_beam(width: int) -> Beam:
    power_of_two = 1 << (width - 1).bit_length()
    capacity = width + 32  # a narrow beam may go as deep as a wide one, and have as many moves
    return Beam(
        layers=np.empty((2, width), BEAM_NODE),
        candidates=np.empty(_CHILDREN * capacity + MAX_LEGAL_MOVES, np.int64),
        deal_points=np.empty(_DEAL_POINTS * capacity + MAX_LEGAL_MOVES, np.int64),
        ranked=np.empty(_DEAL_POINTS * capacity + MAX_LEGAL_MOVES, np.int64),
        buckets=np.empty(BUCKETS, np.int64),
        move_log=np.empty(_STEPS * capacity, np.int64),
        seen=np.zeros(_SEEN * power_of_two, np.int64),
        cluster_sizes=np.empty(min(_CLUSTERS * power_of_two, CLUSTER_MASK + 1), np.uint16),
        moves=np.empty(MAX_LEGAL_MOVES, np.int64),
        line=np.empty(_MAX_LINE, np.int64),
        counters=np.zeros(1, _COUNTERS),
    )


def run_beam(start: Array, faces: Array, tables: Array, width: int, stop: Array) -> BeamResult:
    """Searches from `start` with a beam of this width. It gives up once `stop[0]` is set."""
    beam = _new_beam(width)
    beam.layers["state"]["words"][0, 0] = start["words"][0]
    beam.layers["step"][0, 0] = beam.layers["past_move_cost"][0, 0] = 0
    beam.counters["steps"] = size = 1
    line = None
    # This loop is not compiled, because that would add seconds to compiling and save nothing.
    for table in with_deal_scores(tables, faces, start["deals_left"][0])[::-1]:
        length = _run_stage(faces, table, beam, size, stop)
        if length != _NOT_FOUND:
            line = beam.line[:length].copy()
            break
        size = _deal_from_best(start, faces, table, beam, stop)
    return BeamResult(line, int(beam.counters["states"][0]), int(beam.counters["steps"][0]))


@jit_entry
def _run_stage(faces: Array, table: Struct, beam: Beam, size: int, stop: Array) -> int:
    """Searches on from the first layer, and records the deal points.

    Returns the length of a win, which it leaves in `beam.line`, or _NOT_FOUND.
    """
    for index in range(size):
        set_key_and_score(beam.layers[0, index], faces, table)
    counters = beam.counters[0]
    counters.deal_points = 0
    best, improved = WORST_SCORE, 0
    for depth in range(_MAX_STAGE_DEPTH):
        if size == 0 or stop[0] or depth - improved > table.patience:
            break
        layer = beam.layers[depth & 1]
        for index in range(size):
            node = layer[index]
            if is_won(node.state):
                return _line_to(beam.move_log, plain_int(node.step), beam.line)
            if node.score < best:
                best, improved = node.score, depth
            if node.state.deals_left and counters.deal_points < len(beam.deal_points):
                score = score_after_deal(node, faces, table) + int(table.move_cost * depth)
                beam.deal_points[counters.deal_points] = pack_choice(
                    score, node.step, node.key & CLUSTER_MASK
                )
                counters.deal_points += 1
        count = _expand(layer, size, faces, table, beam.moves, beam.candidates)
        counters.states += count
        sort_by_score(beam.candidates, count, beam.buckets, beam.ranked)
        size = _select(layer, beam.layers[~depth & 1], count, faces, table, beam)
    return _NOT_FOUND


@jit_inline
def _expand(
    layer: Array, size: int, faces: Array, table: Struct, moves: Array, candidates: Array
) -> int:
    """Lists the layer's children as candidates, as far as there is room. Returns how many."""
    count = 0
    for parent in range(size):
        if count + MAX_LEGAL_MOVES > len(candidates):
            break
        node = layer[parent]
        for index in range(list_column_moves(node.state, faces, moves, table.thorough)):
            score = score_after(node, faces, table, moves[index])
            candidates[count] = pack_choice(score, parent, moves[index])
            count += 1
    return count


@jit_inline
def _layer_size(share: float, width: int) -> int:
    return min(int(share * width) + 1, width)


@jit_inline
def _reset_clusters(cluster_sizes: Array, limit: float, width: int) -> int:
    """Clears the counts, and returns how many states a layer may take from one cluster."""
    for index in range(len(cluster_sizes)):
        cluster_sizes[index] = 0
    return int(limit * width**0.5) + 1


@jit_inline
def _select(
    parents: Array, children: Array, count: int, faces: Array, table: Struct, beam: Beam
) -> int:
    """Makes a layer of the best ranked candidates that are new. Returns its size."""
    seen, cluster_sizes, counters = beam.seen, beam.cluster_sizes, beam.counters[0]
    max_size = _reset_clusters(cluster_sizes, table.cluster_limit, len(children))
    capacity = min(
        _layer_size(table.width_share, len(children)), len(beam.move_log) - counters.steps
    )
    size = 0
    for index in range(count):
        if size == capacity:
            break
        score, parent, move = unpack_choice(beam.ranked[index])
        key = key_after(parents[parent], faces, table, move)
        cluster, slot = key & len(cluster_sizes) - 1, key >> 2 * CLUSTER_BITS & len(seen) - 1
        if cluster_sizes[cluster] == max_size or seen[slot] == key:
            continue
        cluster_sizes[cluster] += 1
        seen[slot] = key
        child = children[size]
        copy(parents[parent].state, child.state)
        child.key, child.score = key, score
        child.step, child.past_move_cost = parents[parent].step, parents[parent].past_move_cost
        if move_cards(child.state, faces, move):
            if has_too_few_cards(child.state):
                continue
            set_key_and_score(child, faces, table)
        _log_move(beam.move_log, counters, child, move)
        size += 1
    return size


@jit_inline
def _log_move(move_log: Array, counters: Struct, node: Struct, move: int) -> None:
    move_log[counters.steps] = node.step << _MOVE_BITS | move
    node.step = counters.steps
    counters.steps += 1


@jit_inline
def _line_to(move_log: Array, step: int, line: Array) -> int:
    """Fills `line` with the moves from the start to `step`, and returns how many."""
    length = 0
    while step:
        line[length] = move_log[step] & _MOVE_MASK
        step = move_log[step] >> _MOVE_BITS
        length += 1
    for index in range(length // 2):
        line[index], line[length - 1 - index] = line[length - 1 - index], line[index]
    return length


@jit_entry
def _deal_from_best(start: Array, faces: Array, table: Struct, beam: Beam, stop: Array) -> int:
    """Makes a first layer by dealing from the best deal points. Returns its size."""
    layer, cluster_sizes, counters = beam.layers[0], beam.cluster_sizes, beam.counters[0]
    sort_by_score(beam.deal_points, counters.deal_points, beam.buckets, beam.ranked)
    max_size = _reset_clusters(cluster_sizes, table.deal_cluster_limit, len(layer))
    capacity = _layer_size(table.deal_width_share, len(layer))
    size = 0
    for index in range(counters.deal_points):
        if size == capacity or stop[0] or counters.steps + COLUMNS > len(beam.move_log):
            break
        _, step, cluster_bits = unpack_choice(beam.ranked[index])
        cluster = cluster_bits & len(cluster_sizes) - 1
        if cluster_sizes[cluster] == max_size:
            continue
        # Replaying to the few deal points that are used is cheaper than storing every state.
        node = layer[size]
        copy(start[0], node.state)
        node.step = step
        length = _line_to(beam.move_log, step, beam.line)
        for played in range(length):
            play(node.state, faces, beam.line[played])
        node.past_move_cost = table.carried_move_cost * (length + count_gaps(node.state))
        if _fill_gaps(node, faces, table, beam.moves, beam.move_log, counters):
            deal(node.state, faces)
            _log_move(beam.move_log, counters, node, plain_int(PACKED_DEAL))
            cluster_sizes[cluster] += 1
            size += 1
    return size


@jit_inline
def _fill_gaps(
    node: Struct, faces: Array, table: Struct, moves: Array, move_log: Array, counters: Struct
) -> bool:
    """Fills each empty column in the cheapest way, so as to deal. Returns whether it could."""
    state = node.state
    for _ in range(count_gaps(state)):
        best, choice = WORST_SCORE, plain_int(_NOT_FOUND)
        for index in range(list_column_moves(state, faces, moves, True)):
            card, _, target = move_parts(moves[index])
            if state.top[target] == FLOOR and state.under[card] != FLOOR:
                score = score_after(node, faces, table, moves[index])
                if score < best:
                    best, choice = score, moves[index]
        if choice == _NOT_FOUND:
            return False
        move_cards(state, faces, choice)
        _log_move(move_log, counters, node, choice)
    return count_gaps(state) == 0
