"""The network's features for what stands in the way of play: cards that have nowhere to go.

A column's face-up cards are layers, each a sequence. A card is stuck if it fits on no uncovered
card. Sets of ranks have a bit for each, and a set for each layer makes four fields of one number.
"""

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.simd import count_bits, lowest_bit
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH

from . import rows
from .card_counts import SUIT_STEP, field, ranks_of, unseen_tenths

_FIRST_BY_COLUMN = 3
_FIRST_BY_RANK = _FIRST_BY_COLUMN + 2 * COLUMNS
OBSTACLE_FEATURES = _FIRST_BY_RANK + RUN_LENGTH
_EACH_FIELD = 0x0001_0001_0001_0001


@jit_inline
def describe_obstacles(
    node: Struct, columns: Array, counts: Struct, fitting: int, features: Array
) -> None:
    """Lists the features in `features`. `fitting` is the ranks that fit on an uncovered card."""
    heads = tails = 0
    for column_number in range(COLUMNS):
        column = columns[node.columns[column_number]]
        heads, tails = heads | column.layer_heads, tails | column.layer_tails
    gaps = min(node.gaps, rows.FEW_GAPS - 1)
    soon = _fitting_after(node, columns, _fitting_after(node, columns, fitting))
    near, ever = soon | field(tails, 1) >> 1, ranks_of(tails) >> 1
    empties = turns = 0  # the ranks that alone keep a column from being emptied, or turned up
    for column_number in range(COLUMNS):
        at, column = _FIRST_BY_COLUMN + 2 * column_number, columns[node.columns[column_number]]
        features[at] = _sequence_feature(column, gaps, fitting, near, ever)
        features[at + 1] = _column_feature(column, gaps, fitting, soon)
        stuck = column.misplaced & ~soon
        stuck *= count_bits(stuck) == 1
        empties |= stuck * (column.face_down == 0)
        turns |= stuck * (column.face_down > 0)
    features[0] = _help_feature(counts, 0, gaps, soon)
    features[1] = _help_feature(counts, 1, gaps, empties << 1)
    features[2] = _help_feature(counts, 2, gaps, turns << 1)
    for rank in range(1, RUN_LENGTH + 1):
        match = _distance(heads >> rank) * rows.DISTANCES + _distance(tails >> rank + 1)
        unseen = counts.frequency[rank] * rows.FREQUENCIES + counts.frequency[rank + 1]
        features[_FIRST_BY_RANK + rank - 1] = rows.RANK_MATCH + match * rows.FREQUENCIES**2 + unseen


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
def _sequence_feature(column: Struct, gaps: int, fitting: int, near: int, ever: int) -> int:
    """How hard it is to move the column's uppermost sequence."""
    head = column.sequence_head
    distance = (head & fitting == 0) + (head & near == 0) + (head & ever == 0)
    kind: int = (gaps * rows.BASES + column.base) * rows.DISTANCES + distance
    return rows.SEQUENCE_STUCK + kind * rows.FEW + _few(column.sequence_parts & ~fitting)


@jit_inline
def _column_feature(column: Struct, gaps: int, fitting: int, soon: int) -> int:
    """How hard it is to move all of the column's face-up cards."""
    kind: int = (gaps * 3 + min(column.face_down, 2)) * rows.FEW + _few(column.misplaced)
    kind = kind * rows.FEW + _few(column.misplaced & ~fitting)
    return rows.COLUMN_STUCK + kind * rows.FEW + _few(column.misplaced & ~soon)


@jit_inline
def _help_feature(counts: Struct, kind: int, gaps: int, ranks: int) -> int:
    first = rows.UNSEEN_HELP + (kind * rows.FEW_GAPS + gaps) * rows.TENTHS
    return first + unseen_tenths(counts, ranks)


@jit_inline
def _few(ranks: int) -> int:
    count: int = min(count_bits(ranks), rows.FEW - 1)
    return count


@jit_inline
def _distance(layers: int) -> int:
    """The uppermost layer whose field has its lowest bit set: 0, 1, 2 for any deeper, or 3."""
    layers &= _EACH_FIELD
    distance: int = (layers == 0) + min(lowest_bit(layers) >> 4, 2)
    return distance
