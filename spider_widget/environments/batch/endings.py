"""The compiled form of `episodes.is_over`."""

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import FACE_DOWN, FLOOR, has_too_few_cards, is_joined
from spider_widget.engine.rules.cards import ACE, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH

_SUITS = len(SUITS)
_GAP = 1  # the bit of rank 0, which is the floor's
_RUN = (1 << RUN_LENGTH) - 1 << ACE


@jit_inline
def is_over(state: Struct, faces: Array) -> bool:
    return has_too_few_cards(state) if state.deals_left else not _may_make_progress(state, faces)


@jit_inline
def _may_make_progress(state: Struct, faces: Array) -> bool:
    """False if no card turns up, and no run forms, even when each place can take many cards."""
    ranks = liftable = plain_int(0)  # a bit for each rank that can be uncovered; for each card code
    for column in range(COLUMNS):
        ranks |= 1 << (faces[state.top[column]] & RANK_MASK)
    known = plain_int(0)
    while ranks != known:
        known = ranks
        for column in range(COLUMNS):
            card = plain_int(state.top[column])
            while card != FLOOR:
                liftable |= 1 << faces[card]
                below = plain_int(state.under[card])
                if ranks & (_GAP | 2 << (faces[card] & RANK_MASK)):
                    if below & FACE_DOWN:
                        return True
                    ranks |= 1 << (faces[below] & RANK_MASK)
                elif not is_joined(state, faces, card):
                    break
                card = below
    return _holds_run(liftable)


@jit_inline
def _holds_run(codes: int) -> bool:
    found = False
    for suit in range(_SUITS):
        found |= codes >> (RANK_MASK + 1) * suit & _RUN == _RUN
    return found
