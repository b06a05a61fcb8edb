"""Describes columns and tables to the network, as lists of its rows.

No feature names a suit or a column's place, so what is learnt of one holds for all. Sets of faces
and of ranks have a bit for each. So `wanted >> 1` is the set of cards that fit on one of `wanted`.
"""

import numpy as np

from ...engine.cards import RANK_MASK
from ...engine.rules import COLUMNS, DECK_SIZE
from ...solver.compiler import Array, Record, inner
from ...solver.state import CARD_MASK, FACE_DOWN, FLOOR, is_joined
from . import rows
from .lanes import count_bits, lowest_bit
from .outlook import SUIT_BITS, SUIT_COUNT, SUIT_STEP, UNKNOWN
from .rows import OFF_SUIT, ON_FACE_DOWN, ON_FLOOR, ON_HIGHER, ON_LOWER

_GROUP_FEATURES = 6
MAX_FEATURES = _GROUP_FEATURES * DECK_SIZE + 64
"""No column has more, nor a table with all its columns."""

# Sets that a column adds to the table's. The sequence is the cards in order at the column's end.
_SETS = 8
(
    _TOP,  # the uncovered face
    _TOP_HEAD,  # the head of the uncovered group
    _HEADS,  # the heads of the sequence's groups
    _TAILS,  # and their tails
    _IN_REACH,  # every face in the sequence
    _LINKS,  # every face in the column that lies on its own suit's next
    _LOOSE,  # the rank that heads the sequence, in one of four fields for what moving it gains
    _BURIED,  # in three fields, the ranks of: the next sequence's tail, its head, any other head
) = range(_SETS)

COLUMN = np.dtype(
    [
        ("sets", np.int64, _SETS),
        ("key", np.int64),
        ("kin", np.int64),  # a key that ignores where cards lie in sequence
        ("face_down", np.int32),
        ("mess", np.int32),  # groups and breaks
    ]
)

_MIXER = -0x61C8864680B583EB  # 2**64 over the golden ratio


@inner
def mixed(key: int, value: int) -> int:
    """A key for `value` after whatever `key` is a key for."""
    key = (key + value + 1) * _MIXER
    return key ^ key >> 29 & (1 << 35) - 1


@inner
def _footing(faces: Array, head: int, below: int) -> int:
    if below == FLOOR:
        return ON_FLOOR
    if below >= FACE_DOWN:
        return ON_FACE_DOWN
    step = np.int64(faces[below] & RANK_MASK) - (head & RANK_MASK)
    return OFF_SUIT if step == 1 else ON_HIGHER if step > 1 else ON_LOWER


@inner
def describe_column(
    state: Record, faces: Array, outlook: Record, place: int, column: Record, found: Array
) -> int:
    """Fills in `column`, but for its key, and lists its features. Returns how many."""
    for index in range(_SETS):
        column.sets[index] = 0
    card = np.int64(state.top[place])
    count = groups = breaks = kin = face_down = 0
    turning, covered_in_order = faces[card] == UNKNOWN, False
    while card < FLOOR and not turning:
        tail = np.int64(faces[card])
        while is_joined(state, faces, card):
            card = np.int64(state.under[card])
        head, card = np.int64(faces[card]), np.int64(state.under[card])
        footing = _footing(faces, head, card)
        _note_group(column.sets, head, tail, footing, groups, breaks, covered_in_order)
        depth = min(groups, 2) if breaks == 0 else min(breaks + 2, rows.DEPTHS - 1)
        _describe_group(outlook, head, tail, footing, depth, covered_in_order, found, count)
        count += _GROUP_FEATURES
        groups += 1
        covered_in_order = footing == OFF_SUIT
        if not covered_in_order:
            breaks += 1
            kin += mixed(card << 8, head & RANK_MASK)
    while card != FLOOR:
        face_down += 1
        card = np.int64(state.under[card & CARD_MASK])
    column.kin, column.face_down, column.mess = kin, face_down, groups + breaks
    down, groups = min(face_down, rows.DOWNS - 1), min(groups, rows.GROUPS - 1)
    found[count] = rows.TURNING + down if turning else rows.COLUMN_GROUPS + down * rows.GROUPS + groups
    stage = outlook.deals * 2 + (down > 0)
    found[count + 1] = rows.COLUMN_BREAKS + stage * rows.BREAKS + min(breaks, rows.BREAKS - 1)
    found[count + 2] = rows.COLUMN_MODE + outlook.mode * rows.GROUPS + groups
    return count + 3


@inner
def _note_group(
    sets: Array, head: int, tail: int, footing: int, groups: int, breaks: int, in_order: bool
) -> None:
    """`groups` and `breaks` count those on top of this group."""
    sets[_LINKS] |= (1 << head) - (1 << tail)
    if groups == 0:
        sets[_TOP], sets[_TOP_HEAD] = 1 << tail, 1 << head
    if breaks == 0:
        sets[_HEADS] |= 1 << head
        sets[_TAILS] |= 1 << tail
        sets[_IN_REACH] |= (2 << head) - (1 << tail)
    if breaks == 1 and not in_order:
        sets[_BURIED] |= 1 << (tail & RANK_MASK)
    if footing != OFF_SUIT and breaks:
        sets[_BURIED] |= 1 << (head & RANK_MASK) + SUIT_STEP * min(breaks, 2)
    elif footing != OFF_SUIT:
        gain = 3 if groups else max(footing - ON_LOWER, 0)
        sets[_LOOSE] = 1 << (head & RANK_MASK) + SUIT_STEP * gain


@inner
def _describe_group(
    outlook: Record,
    head: int,
    tail: int,
    footing: int,
    depth: int,
    covered_in_order: bool,
    found: Array,
    at: int,
) -> None:
    high, low = head & RANK_MASK, tail & RANK_MASK
    layer = (depth > 0) + (depth > 2)
    found[at] = rows.HEAD + (depth * rows.FOOTINGS + footing) * rows.RANKS + high - 1
    found[at + 1] = rows.TAIL + (depth * 2 + covered_in_order) * rows.RANKS + low - 1
    shortfall = outlook.shortfall[head // SUIT_STEP]
    found[at + 2] = rows.LENGTH + (layer * rows.SHORTFALLS + shortfall) * rows.RANKS + high - low
    need = (layer * 2 + (footing == OFF_SUIT)) * rows.SUPPLIES + outlook.supply[high]
    found[at + 3] = rows.HEAD_PROSPECTS + need * rows.CHANCES + outlook.chance[high + 1]
    use = (layer * 2 + covered_in_order) * rows.SUPPLIES + outlook.supply[low - 1]
    found[at + 4] = rows.TAIL_PROSPECTS + use * rows.CHANCES + outlook.chance[low - 1]
    above = min(outlook.visible[head + 1], rows.COPIES - 1)
    below = min(outlook.visible[tail - 1], rows.COPIES - 1)
    kind = outlook.mode * 2 + (depth > 2)
    found[at + 5] = rows.SUIT_PROSPECTS + (kind * rows.COPIES + above) * rows.COPIES + below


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
def _playable_tenths(outlook: Record, fitting: int) -> int:
    cards = 0
    while fitting:
        cards += outlook.unseen_ranks[lowest_bit(fitting)]
        fitting &= fitting - 1
    tenths: int = (rows.TENTHS - 1) * cards // max(outlook.unseen, 1)
    return tenths


TABLE_FEATURES = 17


@inner
def describe_table(node: Record, columns: Array, outlook: Record, found: Array) -> None:
    """Lists the features that no column has alone, given where in `columns` the node's are."""
    tops = top_heads = heads = tails = in_reach = links = loose = buried = face_down = 0
    for place in range(COLUMNS):
        column = columns[node.columns[place]]
        sets = column.sets
        tops, top_heads = tops | sets[_TOP], top_heads | sets[_TOP_HEAD]
        heads, tails = heads | sets[_HEADS], tails | sets[_TAILS]
        in_reach, links = in_reach | sets[_IN_REACH], links | sets[_LINKS]
        loose, buried = loose | sets[_LOOSE], buried | sets[_BURIED]
        face_down += column.face_down
    gaps, fitting = min(node.gaps, rows.FEW_GAPS - 1), _ranks_of(tops) >> 1
    stock, pairs = outlook.deals > 0, min((face_down + 1) // 2, rows.HIDDEN_PAIRS - 1)
    found[0] = rows.FACE_DOWN_CARDS + stock * rows.HIDDEN_PAIRS + pairs
    found[1] = rows.RUNS_LEFT + outlook.mode * rows.RUNS + outlook.runs_left - node.runs
    found[2] = rows.RUNS_MADE + outlook.deals * 3 + min(node.runs, 2)
    found[3] = rows.PLAYABLE + (gaps > 0) * rows.TENTHS + _playable_tenths(outlook, fitting)
    found[4] = rows.TOP_RANKS + stock * rows.TENTHS + count_bits(fitting)
    found[5] = rows.SUIT_IN_REACH + gaps * (rows.RANKS + 1) + _most_of_a_suit(in_reach)
    found[6] = rows.SUIT_LINKS + outlook.mode * rows.RANKS + _most_of_a_suit(links)
    found[7] = _counted(rows.JOINS, 0, gaps, top_heads & tops >> 1)
    found[8] = _counted(rows.JOINS, 1, gaps, heads & tails >> 1)
    found[9] = _counted(rows.JOINS, 2, gaps, _ranks_of(top_heads) & fitting)
    found[10] = _counted(rows.BURIED, 0, gaps, _ranks_of(loose) & (buried & SUIT_BITS) >> 1)
    for field in range(1, 3):
        found[10 + field] = _counted(rows.BURIED, field, gaps, buried >> SUIT_STEP * field & fitting)
    for field in range(4):
        found[13 + field] = _counted(rows.MOVABLE, field, gaps, loose >> SUIT_STEP * field & fitting)


@inner
def describe_stage(outlook: Record, gaps: int, deals: bool) -> tuple[int, int, int]:
    """Two more features of a table, and which of the network's biases and outputs it takes."""
    stage = outlook.deals * 2 + deals
    kind = rows.GAPS if deals else min(gaps, rows.GAPS - 1)
    by_gaps = rows.STAGE_GAPS + outlook.deals * (rows.GAPS + 1) + kind
    return by_gaps, rows.STAGE_MODE + stage * rows.MODES + outlook.mode, stage
