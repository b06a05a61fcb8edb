"""The network's features for a whole position: those that depend on several columns.

Sets of faces and of ranks have a bit for each. So `tops >> 1` is what fits on one of `tops`.
"""

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.simd import count_bits, lowest_bit
from spider_widget.engine.core.rules import COLUMNS, RUN_LENGTH

from . import rows
from .card_counts import COUNT_BITS, SUIT_BITS, SUIT_COUNT, SUIT_STEP
from .column_features import (
    BURIED,
    HEADS,
    IN_REACH,
    LINKS,
    NEAR,
    SEQUENCE_HEAD,
    TAILS,
    TOP,
    TOP_HEAD,
)

_FIRST_BY_COLUMN = 22
_FIRST_BY_SUIT = _FIRST_BY_COLUMN + 2 * COLUMNS
_FIRST_BY_RANK = _FIRST_BY_SUIT + 2 * SUIT_COUNT
POSITION_FEATURES = _FIRST_BY_RANK + RUN_LENGTH
_EACH_FIELD = 0x0001_0001_0001_0001
_LAST_FIELD = 1 << 3 * SUIT_STEP


@jit_inline
def describe_position(node: Struct, columns: Array, counts: Struct, features: Array) -> None:
    """Lists the position's features in `features`. The node says which of `columns` are its own."""
    tops = top_heads = heads = tails = in_reach = near = links = sequence_heads = buried = (
        face_down
    ) = layer_heads = layer_tails = 0
    for column_number in range(COLUMNS):
        column = columns[node.columns[column_number]]
        sets = column.sets
        tops, top_heads = tops | sets[TOP], top_heads | sets[TOP_HEAD]
        heads, tails = heads | sets[HEADS], tails | sets[TAILS]
        in_reach, near, links = in_reach | sets[IN_REACH], near | sets[NEAR], links | sets[LINKS]
        sequence_heads, buried = sequence_heads | sets[SEQUENCE_HEAD], buried | sets[BURIED]
        face_down += column.face_down
        layer_heads, layer_tails = layer_heads | column.layer_heads, layer_tails | column.layer_tails
    gaps, fitting = min(node.gaps, rows.FEW_GAPS - 1), ranks_of(tops) >> 1
    stock, pairs = counts.deals_left > 0, min((face_down + 1) // 2, rows.HIDDEN_PAIRS - 1)
    features[0] = rows.FACE_DOWN_CARDS + stock * rows.HIDDEN_PAIRS + pairs
    features[1] = rows.RUNS_LEFT + counts.mode * rows.RUNS + counts.runs_left - node.runs
    features[2] = rows.RUNS_MADE + counts.deals_left * 3 + min(node.runs, 2)
    features[3] = rows.UNSEEN_PLAYABLE + (gaps > 0) * rows.TENTHS + _tenths(counts, fitting)
    features[4] = (
        rows.UNSEEN_TARGETS
        + (gaps > 0) * rows.TENTHS
        + _tenths(counts, ranks_of(sequence_heads) << 1)
    )
    features[5] = rows.TOP_RANKS + stock * rows.TENTHS + count_bits(fitting)
    features[6] = rows.SUIT_IN_REACH + gaps * (rows.RANKS + 1) + _most_of_a_suit(in_reach)
    features[7] = rows.SUIT_LINKS + counts.mode * rows.RANKS + _most_of_a_suit(links)
    features[8] = _count_feature(rows.JOINS, 0, gaps, top_heads & tops >> 1)
    features[9] = _count_feature(rows.JOINS, 1, gaps, heads & tails >> 1)
    features[10] = _count_feature(rows.JOINS, 2, gaps, ranks_of(top_heads) & fitting)
    features[11] = _count_feature(rows.JOINS, 3, gaps, ranks_of(heads) & fitting)
    features[12] = _count_feature(
        rows.BURIED_MOVES, 0, gaps, ranks_of(sequence_heads) & _field(buried, 0) >> 1
    )
    for field in range(1, 3):
        features[12 + field] = _count_feature(
            rows.BURIED_MOVES, field, gaps, _field(buried, field) & fitting
        )
    for field in range(4):
        features[15 + field] = _count_feature(
            rows.MOVABLE, field, gaps, _field(sequence_heads, field) & fitting
        )
    soon = _fitting_after(node, columns, _fitting_after(node, columns, fitting))
    ever, empties, turns = ranks_of(layer_tails) >> 1, 0, 0
    for column_number in range(COLUMNS):
        at, column = _FIRST_BY_COLUMN + 2 * column_number, columns[node.columns[column_number]]
        features[at], features[at + 1] = _stuck_features(column, gaps, fitting, soon, soon | _field(layer_tails, 1) >> 1, ever)
        stuck = column.misplaced & ~soon
        key = stuck * (count_bits(stuck) == 1)
        empties, turns = empties | key * (column.face_down == 0), turns | key * (column.face_down > 0)
    features[19] = rows.UNSEEN_KEYS + gaps * rows.TENTHS + _tenths(counts, soon)
    features[20] = rows.UNSEEN_KEYS + (3 + gaps) * rows.TENTHS + _tenths(counts, empties << 1)
    features[21] = rows.UNSEEN_KEYS + (6 + gaps) * rows.TENTHS + _tenths(counts, turns << 1)
    for suit in range(SUIT_COUNT):
        features[_FIRST_BY_SUIT + 2 * suit] = _suit_feature(
            _field(in_reach, suit), _field(near, suit), gaps
        )
        features[_FIRST_BY_SUIT + 2 * suit + 1] = rows.SUIT_LINKED + (counts.mode * rows.MISSING_RANKS + counts.missing_ranks[suit]) * rows.RANKS + count_bits(_field(links, suit))
    for rank in range(1, RUN_LENGTH + 1):
        match = _distance(layer_heads >> rank) * rows.DISTANCES + _distance(layer_tails >> rank + 1)
        features[_FIRST_BY_RANK + rank - 1] = rows.RANK_MATCH + (match * 4 + counts.frequency[rank]) * 4 + counts.frequency[rank + 1]


@jit_inline
def _distance(layers: int) -> int:
    layers &= _EACH_FIELD
    return (layers == 0) + min(lowest_bit(layers) >> 4, 2)


@jit_inline
def _fitting_after(node: Struct, columns: Array, fitting: int) -> int:
    """The ranks that fit somewhere, once every sequence that now fits somewhere has gone."""
    everywhere, uncovered = fitting * _EACH_FIELD, 0
    for column_number in range(COLUMNS):
        column = columns[node.columns[column_number]]
        stuck = (column.layer_heads if node.gaps else column.layer_groups) & ~everywhere
        layer = min(lowest_bit(stuck) & -SUIT_STEP, 2 * SUIT_STEP)
        uncovered |= column.layer_tails & (1 << layer + SUIT_STEP) - 1
    return ranks_of(uncovered) >> 1


@jit_inline
def describe_stage(counts: Struct, gaps: int, use: int) -> tuple[int, int]:
    """Two more features of a position."""
    kind = rows.GAPS if use == rows.DEALING else min(gaps, rows.GAPS - 1)
    by_gaps = rows.STAGE_GAPS + counts.deals_left * (rows.GAPS + 1) + kind
    return by_gaps, rows.STAGE_MODE + (counts.deals_left * rows.USES + use) * rows.MODES + counts.mode


@jit_inline
def _stuck_features(column: Struct, gaps: int, fitting: int, soon: int, near: int, ever: int) -> tuple[int, int]:
    """How hard it is to move the column's sequence, and to move all its face-up cards."""
    head = column.sequence_head
    distance = (head & fitting == 0) + (head & near == 0) + (head & ever == 0)
    parts = min(count_bits(column.sequence_parts & ~fitting), rows.FEW - 1)
    sequence = ((gaps * rows.BASES + column.base) * rows.DISTANCES + distance) * rows.FEW + parts
    stuck = min(count_bits(column.misplaced & ~fitting), rows.FEW - 1)
    still = min(count_bits(column.misplaced & ~soon), rows.FEW - 1)
    breaks = min(count_bits(column.misplaced), rows.FEW - 1)
    whole = (((gaps * 3 + min(column.face_down, 2)) * rows.FEW + breaks) * rows.FEW + stuck) * rows.FEW + still
    return rows.SEQUENCE_STUCK + sequence, rows.COLUMN_STUCK + whole


@jit_inline
def _suit_feature(in_reach: int, near: int, gaps: int) -> int:
    """How far one suit is from a run."""
    beyond: int = min(RUN_LENGTH - count_bits(in_reach), rows.DOWNS - 1)
    deep: int = min(RUN_LENGTH - count_bits(near), rows.COUNTS - 1)
    return rows.SUIT_MISSING + ((gaps > 0) * rows.DOWNS + beyond) * rows.COUNTS + deep


@jit_inline
def _field(bits: int, index: int) -> int:
    return bits >> SUIT_STEP * index & SUIT_BITS


@jit_inline
def ranks_of(faces: int) -> int:
    faces |= faces >> 2 * SUIT_STEP
    return (faces | faces >> SUIT_STEP) & SUIT_BITS


@jit_inline
def _most_of_a_suit(faces: int) -> int:
    most = 0
    for suit in range(SUIT_COUNT):
        most = max(most, count_bits(faces >> SUIT_STEP * suit & SUIT_BITS))
    return most


@jit_inline
def _count_feature(block: int, kind: int, gaps: int, bits: int) -> int:
    count: int = min(count_bits(bits), rows.COUNTS - 1)
    return block + (kind * rows.FEW_GAPS + gaps) * rows.COUNTS + count


@jit_inline
def _tenths(counts: Struct, ranks: int) -> int:
    """How many tenths of the unseen cards have one of these ranks."""
    cards = 0
    for bit in range(COUNT_BITS):
        cards += count_bits(counts.unseen_bits[bit] & ranks) << bit
    tenths: int = (rows.TENTHS - 1) * cards // max(counts.unseen, 1)
    return tenths
