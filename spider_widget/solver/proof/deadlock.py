"""A quick proof that, with the stock gone, no column can ever be emptied.

Most states of a lost ending differ only in which 6 lies on which 7, and there can be millions. This
searches an easier game, which has a few hundred. Whatever can be done in the real game can be done
in that one, so if it never empties a column or completes a run, neither does the real game.

A column is a stack of chains: face-up cards that descend by rank, in any suits. Until a column is
emptied or a run completed, a real move is of one of two kinds:

- It takes a card from one parent to another of the same rank. That needs an uncovered card of that
  rank, and leaves the count of uncovered cards of each rank as it was.
- It lifts the head of a chain onto a parent, for good, and opens the chain below.

The easier game makes only lifts, and keeps those counts exactly. For the other moves, it notes
which ranks are loose: those that have ever had a card uncovered. It assumes that whatever lies on a
card of a loose rank is whatever would suit best. On any other rank, nothing can have moved.

Sets of faces are bits of an integer, by card code. A link is named by the face underneath.
"""

from typing import TypeAlias

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, inner, plain_int
from spider_widget.compiled.state import CARD_MASK, FLOOR, HIDDEN, MIXER, is_joined
from spider_widget.engine.core.cards import ACE, KING, RANK_MASK, SUITS
from spider_widget.engine.core.rules import COLUMNS

_MAX_CHAINS = 15  # a column's count of lifts takes four bits
_MAX_STEPS = 512
_SLOTS = 2 * _MAX_STEPS
_SUIT_COUNT = len(SUITS)
_RUN_LINKS = (1 << KING + 1) - (1 << ACE + 1)

_CHAIN = np.dtype([(name, np.int64) for name in ("head", "last_rank", "cards", "joins")])
_STEP = np.dtype(
    [
        ("lifts", np.int64),  # four bits for each column
        ("uncovered", np.int64),  # four bits for each rank
        ("loose", np.int64),  # a bit for each rank
        ("cards", np.int64),  # the faces in the chains opened so far
        ("joins", np.int64),  # the links in one suit that those chains began with
    ]
)


Memory: TypeAlias = tuple[Array, Array, Array]


def new_memory() -> Memory:
    """What `is_deadlocked` works in."""
    chains = np.empty((COLUMNS, _MAX_CHAINS + 1), _CHAIN)
    return chains, np.empty(_MAX_STEPS + COLUMNS, _STEP), np.empty(_SLOTS, np.int64)


@inner
def is_deadlocked(state: Struct, faces: Array, memory: Memory) -> bool:
    """Whether `state`, which has no stock, is proved lost. False says nothing either way."""
    chains, stack, seen = memory
    step = stack[0]
    step.lifts = step.uncovered = step.loose = step.cards = step.joins = 0
    for column in range(COLUMNS):
        if state.top[column] == FLOOR:
            return False
        _list_chains(state, faces, column, chains[column])
        _open(step, chains[column, 0])
    for slot in range(_SLOTS):
        seen[slot] = 0
    size = made = 1
    while size:
        size -= 1
        # Copied out, because its first successor takes its place on the stack.
        step = stack[len(stack) - 1]
        _copy(stack[size], step)
        if made + COLUMNS > _MAX_STEPS or _may_complete_run(step):
            return False
        for column in range(COLUMNS):
            depth = step.lifts >> 4 * column & 15
            if not _may_lift(step, chains[column, depth]):
                continue
            if chains[column, depth + 1].head == 0:
                return False
            after = stack[size]
            _copy(step, after)
            after.lifts += 1 << 4 * column
            after.uncovered -= 1 << 4 * ((chains[column, depth].head & RANK_MASK) + 1)
            _open(after, chains[column, depth + 1])
            is_new = _admit(seen, after.lifts << 16 | after.loose)
            size += is_new
            made += is_new
    return True


@inner
def _list_chains(state: Struct, faces: Array, column: int, chains: Array) -> None:
    """From the top down. A head of 0 ends the list: at the floor or, to be safe, if it is full."""
    card, count = plain_int(state.top[column]), 0
    while card != FLOOR and count < _MAX_CHAINS:
        chain = chains[count]
        chain.last_rank, chain.cards, chain.joins = faces[card] & RANK_MASK, 0, 0
        goes_on = True
        while goes_on:
            face, below = faces[card], faces[state.under[card]]
            chain.head = face
            chain.cards |= 1 << face
            chain.joins |= plain_int(is_joined(state, faces, card)) << face + 1
            goes_on = below < HIDDEN and below & RANK_MASK == (face & RANK_MASK) + 1
            card = state.under[card] & CARD_MASK
        count += 1
    chains[count].head = 0


@inner
def _copy(source: Struct, target: Struct) -> None:
    target.lifts, target.uncovered, target.loose = source.lifts, source.uncovered, source.loose
    target.cards, target.joins = source.cards, source.joins


@inner
def _open(step: Struct, chain: Struct) -> None:
    step.uncovered += 1 << 4 * chain.last_rank
    step.loose |= 1 << chain.last_rank
    step.cards |= chain.cards
    step.joins |= chain.joins


@inner
def _may_lift(step: Struct, chain: Struct) -> bool:
    """Whether the chain's head has a parent to go to, and may have just its own suit on it."""
    face, joins = chain.head, chain.joins
    if not step.uncovered >> 4 * ((face & RANK_MASK) + 1) & 15:
        return False
    while face & RANK_MASK > ACE and not step.uncovered >> 4 * (face & RANK_MASK) & 15:
        if step.loose >> (face & RANK_MASK) & 1:
            if not step.cards >> face - 1 & 1:
                return False
            joins = step.joins  # from here on, the cards may have come from any chain
        elif not joins >> face & 1:
            return False
        face -= 1
    return True


@inner
def _may_complete_run(step: Struct) -> bool:
    for suit in range(_SUIT_COUNT):
        cards, joins = step.cards >> 16 * suit, step.joins >> 16 * suit
        if (joins | step.loose & cards & cards << 1) & _RUN_LINKS == _RUN_LINKS:
            return True
    return False


@inner
def _admit(seen: Array, key: int) -> bool:
    """Adds a key, which is exact and never 0, to a set. Returns whether it was new."""
    slot = key * MIXER >> 40 & _SLOTS - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & _SLOTS - 1
    is_new: bool = seen[slot] == 0
    seen[slot] = key
    return is_new
