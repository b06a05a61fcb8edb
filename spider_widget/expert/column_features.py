"""The network's features for one column, as a list of rows of the weight matrix.

No feature names a suit or a column's number, so what is learnt of one holds for all. Sets of faces
and of ranks have a bit for each.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import CARD_MASK, FACE_DOWN, FLOOR, is_joined
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import DECK_SIZE

from . import rows
from .card_counts import SUIT_STEP, UNKNOWN
from .rows import OFF_SUIT, ON_FACE_DOWN, ON_FLOOR, ON_HIGHER, ON_LOWER

_GROUP_FEATURES = 6
_COLUMN_FEATURES = 3
MAX_FEATURES = _GROUP_FEATURES * DECK_SIZE + _COLUMN_FEATURES
"""No column has more, and no position."""

# Sets that a column adds to the position's. The sequence is the cards in order at the column's end.
_SETS = 9
(
    TOP,  # the uncovered face
    TOP_HEAD,  # the head of the uncovered group
    HEADS,  # the heads of the sequence's groups
    TAILS,  # and their tails
    IN_REACH,  # every face in the sequence
    NEAR,  # every face under one break at most
    LINKS,  # every face in the column that lies on its own suit's next
    SEQUENCE_HEAD,  # the rank that heads the sequence, in one of four fields by what a move gains
    BURIED,  # in three fields, the ranks of: the next sequence's tail, its head, any other head
) = range(_SETS)

COLUMN_INFO = np.dtype(
    [
        ("sets", np.int64, _SETS),
        ("key", np.int64),
        ("cluster_key", np.int64),  # a key that ignores where cards lie in sequence
        # Sets of ranks in four fields: one for each of the three uppermost sequences, and the rest
        ("layer_heads", np.int64),
        ("layer_groups", np.int64),  # the heads of all their groups
        ("layer_tails", np.int64),
        ("face_down", np.int32),
        ("disorder", np.int32),  # groups and breaks
        ("base", np.int32),  # what the sequence lies on
        # Three sets of the ranks that head groups
        ("sequence_head", np.int32),
        ("sequence_parts", np.int32),  # the sequence's other groups
        ("misplaced", np.int32),  # every group that does not fit on what it lies on
    ],
    align=True,
)

_GOLDEN_MULTIPLIER = -0x61C8864680B583EB  # 2**64 over the golden ratio


@jit_inline
def hash_combine(key: int, value: int) -> int:
    """Mixes `value` into the hash `key`."""
    key = (key + value + 1) * _GOLDEN_MULTIPLIER
    return key ^ key >> 29 & (1 << 35) - 1


@jit_inline
def _support(faces: Array, head: int, below: int) -> int:
    if below == FLOOR:
        return ON_FLOOR
    if below >= FACE_DOWN:
        return ON_FACE_DOWN
    step = plain_int(faces[below] & RANK_MASK) - (head & RANK_MASK)
    return OFF_SUIT if step == 1 else ON_HIGHER if step > 1 else ON_LOWER


@jit_inline
def describe_column(
    state: Struct, faces: Array, counts: Struct, column_number: int, column: Struct, features: Array
) -> int:
    """Fills in `column`, but for its key, and lists its features. Returns how many."""
    for index in range(_SETS):
        column.sets[index] = 0
    column.base = column.sequence_head = column.sequence_parts = column.misplaced = 0
    column.layer_heads = column.layer_groups = column.layer_tails = 0
    card = plain_int(state.top[column_number])
    count = groups = breaks = cluster_key = face_down = 0
    turning, covered_in_order = faces[card] == UNKNOWN, False
    while card < FLOOR and not turning:
        tail = plain_int(faces[card])
        while is_joined(state, faces, card):
            card = plain_int(state.under[card])
        head, card = plain_int(faces[card]), plain_int(state.under[card])
        support = _support(faces, head, card)
        _add_group_to_sets(column, head, tail, support, groups, breaks, covered_in_order)
        depth = min(groups, 2) if breaks == 0 else min(breaks + 2, rows.DEPTHS - 1)
        _describe_group(counts, head, tail, support, depth, covered_in_order, features, count)
        count += _GROUP_FEATURES
        groups += 1
        covered_in_order = support == OFF_SUIT
        if not covered_in_order:
            breaks += 1
            cluster_key += hash_combine(card << 8, head & RANK_MASK)
    while card != FLOOR:
        face_down += 1
        card = plain_int(state.under[card & CARD_MASK])
    column.cluster_key, column.face_down, column.disorder = cluster_key, face_down, groups + breaks
    down, groups = min(face_down, rows.DOWNS - 1), min(groups, rows.GROUPS - 1)
    features[count] = (
        rows.TURNING + down if turning else rows.COLUMN_GROUPS + down * rows.GROUPS + groups
    )
    stage = counts.deals_left * 2 + (down > 0)
    features[count + 1] = rows.COLUMN_BREAKS + stage * rows.BREAKS + min(breaks, rows.BREAKS - 1)
    features[count + 2] = rows.COLUMN_MODE + counts.mode * rows.GROUPS + groups
    return count + _COLUMN_FEATURES


@jit_inline
def _add_group_to_sets(
    column: Struct, head: int, tail: int, support: int, groups: int, breaks: int, in_order: bool
) -> None:
    """`groups` and `breaks` count those on top of this group."""
    sets, rank = column.sets, 1 << (head & RANK_MASK)
    sets[LINKS] |= (1 << head) - (1 << tail)
    if groups == 0:
        sets[TOP], sets[TOP_HEAD] = 1 << tail, 1 << head
    if breaks == 0:
        sets[HEADS] |= 1 << head
        sets[TAILS] |= 1 << tail
        sets[IN_REACH] |= (2 << head) - (1 << tail)
    if breaks <= 1:
        sets[NEAR] |= (2 << head) - (1 << tail)
    if breaks == 1 and not in_order:
        sets[BURIED] |= 1 << (tail & RANK_MASK)
    layer = SUIT_STEP * min(breaks, 3)
    column.layer_groups |= rank << layer
    column.layer_tails |= (not in_order) << (tail & RANK_MASK) + layer
    column.layer_heads |= rank * (support != OFF_SUIT) << layer
    if support == OFF_SUIT:
        column.sequence_parts |= 0 if breaks else rank
        return
    column.misplaced |= rank
    if breaks:
        sets[BURIED] |= rank << SUIT_STEP * min(breaks, 2)
    else:
        column.base, column.sequence_head = max(support - ON_LOWER, 0), rank
        sets[SEQUENCE_HEAD] = rank << SUIT_STEP * (rows.BASES if groups else column.base)


@jit_inline
def _describe_group(
    counts: Struct,
    head: int,
    tail: int,
    support: int,
    depth: int,
    covered_in_order: bool,
    features: Array,
    at: int,
) -> None:
    high, low = head & RANK_MASK, tail & RANK_MASK
    band = (depth > 0) + (depth > 2)
    features[at] = rows.HEAD + (depth * rows.SUPPORTS + support) * rows.RANKS + high - 1
    features[at + 1] = rows.TAIL + (depth * 2 + covered_in_order) * rows.RANKS + low - 1
    missing_ranks = counts.missing_ranks[head // SUIT_STEP]
    features[at + 2] = (
        rows.LENGTH + (band * rows.MISSING_RANKS + missing_ranks) * rows.RANKS + high - low
    )
    need = (band * 2 + (support == OFF_SUIT)) * rows.SURPLUSES + counts.surplus[high]
    features[at + 3] = rows.HEAD_FITS + need * rows.FREQUENCIES + counts.frequency[high + 1]
    use = (band * 2 + covered_in_order) * rows.SURPLUSES + counts.surplus[low - 1]
    features[at + 4] = rows.TAIL_FITS + use * rows.FREQUENCIES + counts.frequency[low - 1]
    above = min(counts.visible[head + 1], rows.COPIES - 1)
    below = min(counts.visible[tail - 1], rows.COPIES - 1)
    kind = counts.mode * 2 + (depth > 2)
    features[at + 5] = rows.SUIT_FITS + (kind * rows.COPIES + above) * rows.COPIES + below
