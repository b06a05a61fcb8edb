"""Counts of the visible and the unseen cards. All positions of one search share them.

The expert's states are the solver's, but every hidden card has the face UNKNOWN, so the search
cannot read it. A move that turns up a card leaves UNKNOWN at the end of a column.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.simd import count_bits
from spider_widget.compiled.state import CARD_MASK, FLOOR, HIDDEN, deal, next_card, pack
from spider_widget.engine.rules.cards import ACE, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH, Layout, VisibleState

from . import rows

UNKNOWN = RANK_MASK
SUIT_STEP = RANK_MASK + 1
SUIT_COUNT = len(SUITS)
SUIT_BITS = (1 << SUIT_STEP) - 1
"""In a set of faces, with a bit for each, these are the first suit's."""
_HALF = 7  # a set of ranks is looked up in two halves of this many bits

CARD_COUNTS = np.dtype(
    [
        ("visible", np.int64, HIDDEN),  # how many, by face
        ("visible_ranks", np.int64, SUIT_STEP),
        ("unseen_ranks", np.int64, SUIT_STEP),
        ("unseen_in_set", np.uint8, (2, 1 << _HALF)),  # how many have a rank in each half of a set
        ("tenth", np.int64),  # 2**16 over a tenth of the unseen cards, rounded up
        ("surplus", np.int64, SUIT_STEP),  # by rank; `rows` explains this and the next four
        ("frequency", np.int64, SUIT_STEP),
        ("missing_ranks", np.int64, SUIT_COUNT),
        ("mode", np.int64),
        ("deals_left", np.int64),
        ("unseen", np.int64),
        ("runs_left", np.int64),
    ]
)


def pack_visible(visible: VisibleState) -> tuple[Array, Array]:
    """An array of one state, and the faces of its cards."""
    unknown = bytes([UNKNOWN])
    down = tuple(unknown * count for count in visible.face_down)
    return pack(Layout(visible, down, unknown * COLUMNS * visible.deals_left))


@jit_entry
def reveal(states: Array, faces: Array, dealing: bool, unseen: Array) -> int:
    """Deals if told to, and gives faces to the cards turned up, from the start of `unseen`.

    Returns how many it used.
    """
    state, used = states[0], 0
    if dealing:
        for column in range(COLUMNS):
            faces[next_card(state, column)] = unseen[column]
        deal(state, faces)
        used = COLUMNS
    for column in range(COLUMNS):
        if faces[state.top[column]] == UNKNOWN:
            faces[state.top[column]] = unseen[used]
            used += 1
    return used


@jit_entry
def count_cards(states: Array, faces: Array, unseen: Array, all_counts: Array) -> None:
    """Fills in the first of `all_counts`, for the first of `states`."""
    state, counts = states[0], all_counts[0]
    for face in range(HIDDEN):
        counts.visible[face] = 0
        counts.visible_ranks[face & RANK_MASK] = counts.unseen_ranks[face & RANK_MASK] = 0
    visible_faces = suits = 0
    cards = counts.unseen = len(unseen)
    for column in range(COLUMNS):
        card = plain_int(state.top[column])
        while card != FLOOR and card <= CARD_MASK:
            face = plain_int(faces[card])
            counts.visible[face] += 1
            counts.visible_ranks[face & RANK_MASK] += 1
            visible_faces |= 1 << face
            suits |= 1 << face // SUIT_STEP
            cards += 1
            card = plain_int(state.under[card])
    for index in range(len(unseen)):
        counts.unseen_ranks[unseen[index] & RANK_MASK] += 1
        suits |= 1 << unseen[index] // SUIT_STEP
    for suit in range(SUIT_COUNT):
        missing = RUN_LENGTH - count_bits(field(visible_faces, suit))
        counts.missing_ranks[suit] = (missing > 0) + (missing > 1) + (missing > 2) + (missing > 4)
    counts.mode = max(min(count_bits(suits), rows.MODES) - 1, 0)
    counts.deals_left = min(state.deals_left, rows.DEAL_COUNTS - 1)
    counts.runs_left = cards // RUN_LENGTH
    _grade_ranks(counts)


@jit_inline
def _grade_ranks(counts: Struct) -> None:
    counts.tenth = ((rows.TENTHS - 1) << 16) // max(counts.unseen, 1) + 1
    for half in range(2):
        cards = counts.unseen_in_set[half]
        cards[0] = 0
        for bit in range(_HALF):
            for lower in range(1 << bit):
                cards[(1 << bit) + lower] = cards[lower] + counts.unseen_ranks[half * _HALF + bit]
    for rank in range(KING + 2):
        surplus = counts.visible_ranks[rank + 1] - counts.visible_ranks[rank]
        is_pair = ACE <= rank < KING
        counts.surplus[rank] = min(max(surplus, -2), 2) + 2 if is_pair else rows.SURPLUSES - 1
        share = 4 * RUN_LENGTH * counts.unseen_ranks[rank]  # 4 * unseen is an even share
        counts.frequency[rank] = (
            (share > 0) + (share > 3 * counts.unseen) + (share > 5 * counts.unseen)
        )


@jit_inline
def unseen_tenths(counts: Struct, ranks: int) -> int:
    """How many tenths of the unseen cards have one of these ranks."""
    mask = (1 << _HALF) - 1
    cards = counts.unseen_in_set[0, ranks & mask] + counts.unseen_in_set[1, ranks >> _HALF & mask]
    tenths: int = plain_int(cards) * counts.tenth >> 16
    return tenths


@jit_inline
def field(bits: int, index: int) -> int:
    """One of the four sets of ranks in a number. In a set of faces, there is one for each suit."""
    return bits >> SUIT_STEP * index & SUIT_BITS


@jit_inline
def ranks_of(faces: int) -> int:
    faces |= faces >> 2 * SUIT_STEP
    return (faces | faces >> SUIT_STEP) & SUIT_BITS
