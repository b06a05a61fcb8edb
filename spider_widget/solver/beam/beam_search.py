"""Beam search, in one stage for each number of deals left.

A stage goes a move deeper at a time, and keeps a layer of the best few states, until the best score
stops improving. Every state on the way is an exit: a place to deal from. The best exits, judged
after the deal, are the next stage's first layer. So a freshly dealt state never competes with a
tidy one. A layer takes only a few of any kin, or it would fill with rearrangements of one idea.

A child is first a candidate: a `ranking` choice of score, parent and move. Only those that are
chosen become states. An exit is a choice of score, step and kin. A step is a place in the trail,
which holds `previous step << 16 | move` for each state chosen. Step 0 is the start.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, entry, inner, plain_bool, plain_int
from spider_widget.compiled.state import (
    DEAL,
    FLOOR,
    MAX_LEGAL_MOVES,
    copy,
    count_gaps,
    deal,
    is_stranded,
    is_won,
    list_column_moves,
    move_cards,
    parts_of,
    play,
)
from spider_widget.engine.core.rules import COLUMNS, STOCK_DEALS

from .ranking import BUCKETS, WORST_SCORE, choice_of, rank, unpack_choice
from .scoring import (
    KIN_BITS,
    KIN_MASK,
    NODE,
    appraise,
    key_after,
    look_ahead,
    score_after,
    score_after_deal,
)

_NOT_FOUND = -1
_MAX_STAGE_DEPTH = 400
_MAX_LINE = (STOCK_DEALS + 1) * (_MAX_STAGE_DEPTH + COLUMNS + 1)
_MOVE_BITS = 16
_MOVE_MASK = (1 << _MOVE_BITS) - 1

# Room, for each unit of width
_CHILDREN = 24
_EXITS = 64
_STEPS = 320
_SEEN = 64
_KIN = 8
BYTES_PER_WIDTH = 2 * NODE.itemsize + 8 * (_CHILDREN + 2 * _EXITS + _STEPS + 2 * _SEEN) + 4 * _KIN

_TALLY = np.dtype([("steps", np.int64), ("exits", np.int64), ("states", np.int64)])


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
    exits: Array
    ranked: Array
    buckets: Array
    trail: Array
    seen: Array  # keys met so far; a newer one may push out an older
    kin: Array  # how many of each kin the layer being made has
    moves: Array
    line: Array
    tally: Array


def _new_beam(width: int) -> Beam:
    power_of_two = 1 << (width - 1).bit_length()
    room = width + 32  # a narrow beam may go as deep as a wide one, and meet as many moves
    return Beam(
        layers=np.empty((2, width), NODE),
        candidates=np.empty(_CHILDREN * room + MAX_LEGAL_MOVES, np.int64),
        exits=np.empty(_EXITS * room + MAX_LEGAL_MOVES, np.int64),
        ranked=np.empty(_EXITS * room + MAX_LEGAL_MOVES, np.int64),
        buckets=np.empty(BUCKETS, np.int64),
        trail=np.empty(_STEPS * room, np.int64),
        seen=np.zeros(_SEEN * power_of_two, np.int64),
        kin=np.empty(min(_KIN * power_of_two, KIN_MASK + 1), np.uint16),
        moves=np.empty(MAX_LEGAL_MOVES, np.int64),
        line=np.empty(_MAX_LINE, np.int64),
        tally=np.zeros(1, _TALLY),
    )


def run_beam(start: Array, faces: Array, tables: Array, width: int, stop: Array) -> BeamResult:
    """Searches from `start` with a beam of this width. It gives up once `stop[0]` is set."""
    beam = _new_beam(width)
    beam.layers["state"]["words"][0, 0] = start["words"][0]
    beam.layers["step"][0, 0] = beam.layers["debt"][0, 0] = 0
    beam.tally["steps"] = size = 1
    line = None
    # This loop is not compiled, because that would add seconds to compiling and save nothing.
    for table in look_ahead(tables, faces, start["deals_left"][0])[::-1]:
        length = _run_stage(faces, table, beam, size, stop)
        if length != _NOT_FOUND:
            line = beam.line[:length].copy()
            break
        size = _deal_from_exits(start, faces, table, beam, stop)
    return BeamResult(line, int(beam.tally["states"][0]), int(beam.tally["steps"][0]))


@entry
def _run_stage(faces: Array, table: Struct, beam: Beam, size: int, stop: Array) -> int:
    """Searches on from the first layer, and notes the exits.

    Returns the length of a win, which it leaves in `beam.line`, or _NOT_FOUND.
    """
    for index in range(size):
        appraise(beam.layers[0, index], faces, table)
    tally = beam.tally[0]
    tally.exits = 0
    best, improved = WORST_SCORE, 0
    for depth in range(_MAX_STAGE_DEPTH):
        if size == 0 or stop[0] or depth - improved > table.patience:
            break
        layer = beam.layers[depth & 1]
        for index in range(size):
            node = layer[index]
            if is_won(node.state):
                return _trace(beam.trail, plain_int(node.step), beam.line)
            if node.score < best:
                best, improved = node.score, depth
            if node.state.deals_left and tally.exits < len(beam.exits):
                score = score_after_deal(node, faces, table) + int(table.delay * depth)
                beam.exits[tally.exits] = choice_of(score, node.step, node.key & KIN_MASK)
                tally.exits += 1
        count = _expand(layer, size, faces, table, beam.moves, beam.candidates)
        tally.states += count
        rank(beam.candidates, count, beam.buckets, beam.ranked)
        size = _choose(layer, beam.layers[~depth & 1], count, faces, table, beam)
    return _NOT_FOUND


@inner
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
            candidates[count] = choice_of(score, parent, moves[index])
            count += 1
    return count


@inner
def _room(share: float, width: int) -> int:
    return min(int(share * width) + 1, width)


@inner
def _forget_kin(kin: Array, share: float, width: int) -> int:
    """Clears the counts of kin, and returns how many of each a layer may take."""
    for index in range(len(kin)):
        kin[index] = 0
    return int(share * width**0.5) + 1


@inner
def _choose(
    parents: Array, children: Array, count: int, faces: Array, table: Struct, beam: Beam
) -> int:
    """Makes a layer of the best ranked candidates that are new. Returns its size."""
    seen, kin, tally = beam.seen, beam.kin, beam.tally[0]
    most_kin = _forget_kin(kin, table.kin, len(children))
    room = min(_room(table.share, len(children)), len(beam.trail) - tally.steps)
    size = 0
    for index in range(count):
        if size == room:
            break
        score, parent, move = unpack_choice(beam.ranked[index])
        key = key_after(parents[parent], faces, table, move)
        family, slot = key & len(kin) - 1, key >> 2 * KIN_BITS & len(seen) - 1
        if kin[family] == most_kin or seen[slot] == key:
            continue
        kin[family] += 1
        seen[slot] = key
        child = children[size]
        copy(parents[parent].state, child.state)
        child.key, child.score = key, score
        child.step, child.debt = parents[parent].step, parents[parent].debt
        if move_cards(child.state, faces, move):
            if is_stranded(child.state):
                continue
            appraise(child, faces, table)
        _record(beam.trail, tally, child, move)
        size += 1
    return size


@inner
def _record(trail: Array, tally: Struct, node: Struct, move: int) -> None:
    trail[tally.steps] = node.step << _MOVE_BITS | move
    node.step = tally.steps
    tally.steps += 1


@inner
def _trace(trail: Array, step: int, line: Array) -> int:
    """Fills `line` with the moves from the start to `step`, and returns how many."""
    length = 0
    while step:
        line[length] = trail[step] & _MOVE_MASK
        step = trail[step] >> _MOVE_BITS
        length += 1
    for index in range(length // 2):
        line[index], line[length - 1 - index] = line[length - 1 - index], line[index]
    return length


@entry
def _deal_from_exits(start: Array, faces: Array, table: Struct, beam: Beam, stop: Array) -> int:
    """Makes a first layer by dealing from the best exits. Returns its size."""
    layer, kin, tally = beam.layers[0], beam.kin, beam.tally[0]
    rank(beam.exits, tally.exits, beam.buckets, beam.ranked)
    most_kin = _forget_kin(kin, table.exit_kin, len(layer))
    room = _room(table.exit_share, len(layer))
    size = 0
    for index in range(tally.exits):
        if size == room or stop[0] or tally.steps + COLUMNS > len(beam.trail):
            break
        _, step, kin_bits = unpack_choice(beam.ranked[index])
        family = kin_bits & len(kin) - 1
        if kin[family] == most_kin:
            continue
        # Playing up to the few exits that are taken is cheaper than keeping the states of all.
        node = layer[size]
        copy(start[0], node.state)
        node.step = step
        length = _trace(beam.trail, step, beam.line)
        for played in range(length):
            play(node.state, faces, beam.line[played])
        node.debt = table.debt * (length + count_gaps(node.state))
        if _fill_gaps(node, faces, table, beam.moves, beam.trail, tally):
            deal(node.state, faces)
            _record(beam.trail, tally, node, plain_int(DEAL))
            kin[family] += 1
            size += 1
    return size


@inner
def _fill_gaps(
    node: Struct, faces: Array, table: Struct, moves: Array, trail: Array, tally: Struct
) -> bool:
    """Fills each empty column in the cheapest way, so as to deal. Returns whether it could."""
    state = node.state
    for _ in range(count_gaps(state)):
        best, choice = WORST_SCORE, plain_int(_NOT_FOUND)
        for index in range(list_column_moves(state, faces, moves, plain_bool(True))):
            card, _, target = parts_of(moves[index])
            if state.top[target] == FLOOR and state.under[card] != FLOOR:
                score = score_after(node, faces, table, moves[index])
                if score < best:
                    best, choice = score, moves[index]
        if choice == _NOT_FOUND:
            return False
        move_cards(state, faces, choice)
        _record(trail, tally, node, choice)
    return count_gaps(state) == 0
