"""The network's features for a whole position: those that depend on several columns.

Sets of faces and of ranks have a bit for each. So `tops >> 1` is what fits on one of `tops`.
"""

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.simd import count_bits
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

_FIRST_BY_COLUMN = 19
_FIRST_BY_SUIT = _FIRST_BY_COLUMN + 2 * COLUMNS
POSITION_FEATURES = _FIRST_BY_SUIT + SUIT_COUNT


@jit_inline
def describe_position(node: Struct, columns: Array, counts: Struct, features: Array) -> None:
    """Lists the position's features in `features`. The node says which of `columns` are its own."""
    tops = top_heads = heads = tails = in_reach = near = links = sequence_heads = buried = (
        face_down
    ) = 0
    for column_number in range(COLUMNS):
        column = columns[node.columns[column_number]]
        sets = column.sets
        tops, top_heads = tops | sets[TOP], top_heads | sets[TOP_HEAD]
        heads, tails = heads | sets[HEADS], tails | sets[TAILS]
        in_reach, near, links = in_reach | sets[IN_REACH], near | sets[NEAR], links | sets[LINKS]
        sequence_heads, buried = sequence_heads | sets[SEQUENCE_HEAD], buried | sets[BURIED]
        face_down += column.face_down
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
    for column_number in range(COLUMNS):
        at = _FIRST_BY_COLUMN + 2 * column_number
        features[at], features[at + 1] = _stuck_features(
            columns[node.columns[column_number]], gaps, fitting
        )
    for suit in range(SUIT_COUNT):
        features[_FIRST_BY_SUIT + suit] = _suit_feature(
            _field(in_reach, suit), _field(near, suit), gaps
        )


@jit_inline
def describe_stage(counts: Struct, gaps: int, dealing: bool) -> tuple[int, int, int]:
    """Two more features of a position, and which of the network's biases and outputs it takes."""
    stage = counts.deals_left * 2 + dealing
    kind = rows.GAPS if dealing else min(gaps, rows.GAPS - 1)
    by_gaps = rows.STAGE_GAPS + counts.deals_left * (rows.GAPS + 1) + kind
    return by_gaps, rows.STAGE_MODE + stage * rows.MODES + counts.mode, stage


@jit_inline
def _stuck_features(column: Struct, gaps: int, fitting: int) -> tuple[int, int]:
    """How hard it is to move the column's sequence, and to move all its face-up cards."""
    has_target = column.sequence_head & fitting != 0
    parts = min(count_bits(column.sequence_parts & ~fitting), rows.FEW - 1)
    sequence = ((gaps * rows.BASES + column.base) * 2 + has_target) * rows.FEW + parts
    stuck = min(count_bits(column.misplaced & ~fitting), rows.FEW - 1)
    breaks = min(count_bits(column.misplaced), rows.FEW - 1)
    whole = ((gaps * 3 + min(column.face_down, 2)) * rows.FEW + breaks) * rows.FEW + stuck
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
