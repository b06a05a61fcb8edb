"""What the cards in sight and those unseen say, wherever they lie. One search shares it.

The expert's states are the solver's, but every hidden card has the face UNKNOWN, so there is
nothing to peek at. A move that turns up a card leaves UNKNOWN at the end of a column.
"""

import numpy as np

from ...engine.cards import ACE, KING, RANK_MASK, SUITS
from ...engine.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, Layout, Sight
from ...solver.compiler import Array, Record, entry, inner, plain_int
from ...solver.state import CARD_MASK, FLOOR, HIDDEN, deal, next_card, pack
from . import rows
from .lanes import count_bits

UNKNOWN = RANK_MASK
SUIT_STEP = RANK_MASK + 1
SUIT_COUNT = len(SUITS)
SUIT_BITS = (1 << SUIT_STEP) - 1
"""In a set of faces, with a bit for each, these are the first suit's."""
COUNT_BITS = DECK_SIZE.bit_length()

OUTLOOK = np.dtype(
    [
        ("visible", np.int64, HIDDEN),  # how many, by face
        ("visible_ranks", np.int64, SUIT_STEP),
        ("unseen_ranks", np.int64, SUIT_STEP),
        ("unseen_bits", np.int64, COUNT_BITS),  # for each bit of those counts, the ranks with it
        ("supply", np.int64, SUIT_STEP),  # by rank; `rows` explains this and the next four
        ("chance", np.int64, SUIT_STEP),
        ("shortfall", np.int64, SUIT_COUNT),
        ("mode", np.int64),
        ("deals", np.int64),
        ("unseen", np.int64),
        ("runs_left", np.int64),
    ]
)


def pack_sight(sight: Sight) -> tuple[Array, Array]:
    """An array of one state, and the faces of its cards."""
    unknown = bytes([UNKNOWN])
    down = tuple(unknown * count for count in sight.face_down)
    return pack(Layout(sight, down, unknown * COLUMNS * sight.deals_left))


@entry
def reveal(states: Array, faces: Array, deals: bool, unseen: Array) -> int:
    """Deals if told to, and gives faces to the cards that show, from the start of `unseen`.

    Returns how many it used.
    """
    state, used = states[0], 0
    if deals:
        for column in range(COLUMNS):
            faces[next_card(state, column)] = unseen[column]
        deal(state, faces)
        used = COLUMNS
    for column in range(COLUMNS):
        if faces[state.top[column]] == UNKNOWN:
            faces[state.top[column]] = unseen[used]
            used += 1
    return used


@entry
def survey(states: Array, faces: Array, unseen: Array, outlooks: Array) -> None:
    """Fills in the first of `outlooks`, for the first of `states`."""
    state, outlook = states[0], outlooks[0]
    for face in range(HIDDEN):
        outlook.visible[face] = 0
        outlook.visible_ranks[face & RANK_MASK] = outlook.unseen_ranks[face & RANK_MASK] = 0
    in_sight = suits = 0
    cards = outlook.unseen = len(unseen)
    for column in range(COLUMNS):
        card = plain_int(state.top[column])
        while card != FLOOR and card <= CARD_MASK:
            face = plain_int(faces[card])
            outlook.visible[face] += 1
            outlook.visible_ranks[face & RANK_MASK] += 1
            in_sight |= 1 << face
            suits |= 1 << face // SUIT_STEP
            cards += 1
            card = plain_int(state.under[card])
    for index in range(len(unseen)):
        outlook.unseen_ranks[unseen[index] & RANK_MASK] += 1
        suits |= 1 << unseen[index] // SUIT_STEP
    for suit in range(SUIT_COUNT):
        missing = RUN_LENGTH - count_bits(in_sight >> SUIT_STEP * suit & SUIT_BITS)
        outlook.shortfall[suit] = (missing > 0) + (missing > 1) + (missing > 2) + (missing > 4)
    outlook.mode = max(min(count_bits(suits), rows.MODES) - 1, 0)
    outlook.deals = min(state.deals_left, rows.DEALS - 1)
    outlook.runs_left = cards // RUN_LENGTH
    _grade_ranks(outlook)


@inner
def _grade_ranks(outlook: Record) -> None:
    for bit in range(COUNT_BITS):
        outlook.unseen_bits[bit] = 0
        for rank in range(KING + 1):
            outlook.unseen_bits[bit] |= (outlook.unseen_ranks[rank] >> bit & 1) << rank
    for rank in range(KING + 2):
        surplus = outlook.visible_ranks[rank + 1] - outlook.visible_ranks[rank]
        is_pair = ACE <= rank < KING
        outlook.supply[rank] = min(max(surplus, -2), 2) + 2 if is_pair else rows.SUPPLIES - 1
        share = 4 * RUN_LENGTH * outlook.unseen_ranks[rank]  # 4 * unseen is an even share
        outlook.chance[rank] = (
            (share > 0) + (share > 3 * outlook.unseen) + (share > 5 * outlook.unseen)
        )
