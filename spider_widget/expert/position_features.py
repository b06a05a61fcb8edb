"""The network's features for a whole position: those that depend on several columns.

Sets of faces and of ranks have a bit for each. So `tops >> 1` is what fits on one of `tops`.
"""

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.simd import count_bits
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH

from . import rows
from .card_counts import SUIT_COUNT, field, ranks_of, unseen_tenths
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
from .obstacle_features import OBSTACLE_FEATURES, describe_obstacles

_FIRST_BY_SUIT = 19
_FIRST_OBSTACLE = _FIRST_BY_SUIT + 2 * SUIT_COUNT
POSITION_FEATURES = _FIRST_OBSTACLE + OBSTACLE_FEATURES


@jit_inline
def describe_position(node: Struct, columns: Array, counts: Struct, features: Array) -> None:
    """Lists the position's features in `features`. The node says which of `columns` are its own."""
    tops = top_heads = heads = tails = in_reach = near = links = 0
    sequence_heads = buried = face_down = 0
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
    features[3] = rows.UNSEEN_PLAYABLE + (gaps > 0) * rows.TENTHS + unseen_tenths(counts, fitting)
    features[4] = (
        rows.UNSEEN_TARGETS
        + (gaps > 0) * rows.TENTHS
        + unseen_tenths(counts, ranks_of(sequence_heads) << 1)
    )
    features[5] = rows.TOP_RANKS + stock * rows.TENTHS + count_bits(fitting)
    features[6] = rows.SUIT_IN_REACH + gaps * (rows.RANKS + 1) + _most_of_a_suit(in_reach)
    features[7] = rows.SUIT_LINKS + counts.mode * rows.RANKS + _most_of_a_suit(links)
    features[8] = _count_feature(rows.JOINS, 0, gaps, top_heads & tops >> 1)
    features[9] = _count_feature(rows.JOINS, 1, gaps, heads & tails >> 1)
    features[10] = _count_feature(rows.JOINS, 2, gaps, ranks_of(top_heads) & fitting)
    features[11] = _count_feature(rows.JOINS, 3, gaps, ranks_of(heads) & fitting)
    features[12] = _count_feature(
        rows.BURIED_MOVES, 0, gaps, ranks_of(sequence_heads) & field(buried, 0) >> 1
    )
    for kind in range(1, 3):
        features[12 + kind] = _count_feature(
            rows.BURIED_MOVES, kind, gaps, field(buried, kind) & fitting
        )
    for kind in range(4):
        features[15 + kind] = _count_feature(
            rows.MOVABLE, kind, gaps, field(sequence_heads, kind) & fitting
        )
    for suit in range(SUIT_COUNT):
        at = _FIRST_BY_SUIT + 2 * suit
        features[at] = _suit_feature(field(in_reach, suit), field(near, suit), gaps)
        kind = counts.mode * rows.MISSING_RANKS + counts.missing_ranks[suit]
        features[at + 1] = rows.SUIT_LINKED + kind * rows.RANKS + count_bits(field(links, suit))
    describe_obstacles(node, columns, counts, fitting, features[_FIRST_OBSTACLE:])


@jit_inline
def describe_stage(counts: Struct, gaps: int, use: int) -> tuple[int, int]:
    """Two more features of a position, which depend on what its value is wanted for."""
    kind = rows.GAPS if use == rows.DEALING else min(gaps, rows.GAPS - 1)
    by_gaps = rows.STAGE_GAPS + counts.deals_left * (rows.GAPS + 1) + kind
    stage = counts.deals_left * rows.USES + use
    return by_gaps, rows.STAGE_MODE + stage * rows.MODES + counts.mode


@jit_inline
def _suit_feature(in_reach: int, near: int, gaps: int) -> int:
    """How far one suit is from a run."""
    beyond: int = min(RUN_LENGTH - count_bits(in_reach), rows.DOWNS - 1)
    deep: int = min(RUN_LENGTH - count_bits(near), rows.COUNTS - 1)
    return rows.SUIT_MISSING + ((gaps > 0) * rows.DOWNS + beyond) * rows.COUNTS + deep


@jit_inline
def _most_of_a_suit(faces: int) -> int:
    most = 0
    for suit in range(SUIT_COUNT):
        most = max(most, count_bits(field(faces, suit)))
    return most


@jit_inline
def _count_feature(block: int, kind: int, gaps: int, bits: int) -> int:
    count: int = min(count_bits(bits), rows.COUNTS - 1)
    return block + (kind * rows.FEW_GAPS + gaps) * rows.COUNTS + count
