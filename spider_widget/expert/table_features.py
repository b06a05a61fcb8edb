"""Describes a table to the network: what no column says alone.

Sets of faces and of ranks have a bit for each. So `tops >> 1` is what fits on one of `tops`.
"""

from spider_widget.compiled.compiler import Array, Struct, inner
from spider_widget.compiled.simd import count_bits
from spider_widget.engine.core.rules import COLUMNS, RUN_LENGTH

from . import rows
from .card_counts import COUNT_BITS, SUIT_BITS, SUIT_COUNT, SUIT_STEP
from .column_features import BURIED, HEADS, IN_REACH, LINKS, LOOSE, NEAR, TAILS, TOP, TOP_HEAD

_WHOLE = 19
_BY_SUIT = _WHOLE + 2 * COLUMNS
TABLE_FEATURES = _BY_SUIT + SUIT_COUNT


@inner
def describe_table(node: Struct, columns: Array, counts: Struct, found: Array) -> None:
    """Lists the table's features in `found`. The node says which of `columns` are its own."""
    tops = top_heads = heads = tails = in_reach = near = links = loose = buried = face_down = 0
    for place in range(COLUMNS):
        column = columns[node.columns[place]]
        sets = column.sets
        tops, top_heads = tops | sets[TOP], top_heads | sets[TOP_HEAD]
        heads, tails = heads | sets[HEADS], tails | sets[TAILS]
        in_reach, near, links = in_reach | sets[IN_REACH], near | sets[NEAR], links | sets[LINKS]
        loose, buried = loose | sets[LOOSE], buried | sets[BURIED]
        face_down += column.face_down
    gaps, fitting = min(node.gaps, rows.FEW_GAPS - 1), _ranks_of(tops) >> 1
    stock, pairs = counts.deals > 0, min((face_down + 1) // 2, rows.HIDDEN_PAIRS - 1)
    found[0] = rows.FACE_DOWN_CARDS + stock * rows.HIDDEN_PAIRS + pairs
    found[1] = rows.RUNS_LEFT + counts.mode * rows.RUNS + counts.runs_left - node.runs
    found[2] = rows.RUNS_MADE + counts.deals * 3 + min(node.runs, 2)
    found[3] = rows.PLAYABLE + (gaps > 0) * rows.TENTHS + _tenths(counts, fitting)
    found[4] = rows.WELCOME + (gaps > 0) * rows.TENTHS + _tenths(counts, _ranks_of(loose) << 1)
    found[5] = rows.TOP_RANKS + stock * rows.TENTHS + count_bits(fitting)
    found[6] = rows.SUIT_IN_REACH + gaps * (rows.RANKS + 1) + _most_of_a_suit(in_reach)
    found[7] = rows.SUIT_LINKS + counts.mode * rows.RANKS + _most_of_a_suit(links)
    found[8] = _counted(rows.JOINS, 0, gaps, top_heads & tops >> 1)
    found[9] = _counted(rows.JOINS, 1, gaps, heads & tails >> 1)
    found[10] = _counted(rows.JOINS, 2, gaps, _ranks_of(top_heads) & fitting)
    found[11] = _counted(rows.JOINS, 3, gaps, _ranks_of(heads) & fitting)
    found[12] = _counted(rows.BURIED, 0, gaps, _ranks_of(loose) & _field(buried, 0) >> 1)
    for field in range(1, 3):
        found[12 + field] = _counted(rows.BURIED, field, gaps, _field(buried, field) & fitting)
    for field in range(4):
        found[15 + field] = _counted(rows.MOVABLE, field, gaps, _field(loose, field) & fitting)
    for place in range(COLUMNS):
        at = _WHOLE + 2 * place
        found[at], found[at + 1] = _how_stuck(columns[node.columns[place]], gaps, fitting)
    for suit in range(SUIT_COUNT):
        found[_BY_SUIT + suit] = _how_far(_field(in_reach, suit), _field(near, suit), gaps)


@inner
def describe_stage(counts: Struct, gaps: int, deals: bool) -> tuple[int, int, int]:
    """Two more features of a table, and which of the network's biases and outputs it takes."""
    stage = counts.deals * 2 + deals
    kind = rows.GAPS if deals else min(gaps, rows.GAPS - 1)
    by_gaps = rows.STAGE_GAPS + counts.deals * (rows.GAPS + 1) + kind
    return by_gaps, rows.STAGE_MODE + stage * rows.MODES + counts.mode, stage


@inner
def _how_stuck(column: Struct, gaps: int, fitting: int) -> tuple[int, int]:
    """How hard it is to move the column's sequence, and to move all its face-up cards."""
    has_target = column.sequence_head & fitting != 0
    parts = min(count_bits(column.sequence_parts & ~fitting), rows.FEW - 1)
    sequence = ((gaps * rows.BASES + column.base) * 2 + has_target) * rows.FEW + parts
    stuck = min(count_bits(column.misplaced & ~fitting), rows.FEW - 1)
    breaks = min(count_bits(column.misplaced), rows.FEW - 1)
    whole = ((gaps * 3 + min(column.face_down, 2)) * rows.FEW + breaks) * rows.FEW + stuck
    return rows.SEQUENCE_STUCK + sequence, rows.COLUMN_STUCK + whole


@inner
def _how_far(in_reach: int, near: int, gaps: int) -> int:
    """How far one suit is from a run."""
    beyond: int = min(RUN_LENGTH - count_bits(in_reach), rows.DOWNS - 1)
    deep: int = min(RUN_LENGTH - count_bits(near), rows.COUNTS - 1)
    return rows.SUIT_MISSING + ((gaps > 0) * rows.DOWNS + beyond) * rows.COUNTS + deep


@inner
def _field(bits: int, index: int) -> int:
    return bits >> SUIT_STEP * index & SUIT_BITS


@inner
def _ranks_of(faces: int) -> int:
    faces |= faces >> 2 * SUIT_STEP
    return (faces | faces >> SUIT_STEP) & SUIT_BITS


@inner
def _most_of_a_suit(faces: int) -> int:
    most = 0
    for suit in range(SUIT_COUNT):
        most = max(most, count_bits(faces >> SUIT_STEP * suit & SUIT_BITS))
    return most


@inner
def _counted(block: int, kind: int, gaps: int, bits: int) -> int:
    count: int = min(count_bits(bits), rows.COUNTS - 1)
    return block + (kind * rows.FEW_GAPS + gaps) * rows.COUNTS + count


@inner
def _tenths(counts: Struct, ranks: int) -> int:
    """How many tenths of the unseen cards have one of these ranks."""
    cards = 0
    for bit in range(COUNT_BITS):
        cards += count_bits(counts.unseen_bits[bit] & ranks) << bit
    tenths: int = (rows.TENTHS - 1) * cards // max(counts.unseen, 1)
    return tenths
