"""A quick proof that, with the stock gone, no column can ever be emptied.

Most states of a lost ending differ only in which 6 lies on which 7, and there can be millions. This
searches a relaxed game, which has a few hundred. Whatever can be done in the real game can be done
in the relaxed one, so if that never empties a column or completes a run, the real game cannot.

A column is a stack of sequences: face-up cards that descend by rank, in any suits. Until a column
is emptied or a run completed, a real move is of one of two kinds:

- It takes a card from one parent to another of the same rank. That needs an uncovered card of that
  rank, and leaves the count of uncovered cards of each rank as it was.
- It lifts the head of a sequence onto a parent, irreversibly, and uncovers the sequence below.

The relaxed game makes only lifts, and keeps those counts exactly. For the other moves, it records
which ranks are free: those that have ever had a card uncovered. It assumes the best case for what
lies on a card of a free rank. On any other rank, nothing can have moved.

Sets of faces are bits of an integer, by card code. A link is named by the face underneath.
"""

from typing import TypeAlias

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import CARD_MASK, FLOOR, HASH_MULTIPLIER, HIDDEN, is_joined
from spider_widget.engine.rules.cards import ACE, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import COLUMNS

_MAX_SEQUENCES = 15  # a column's count of lifts takes four bits
_MAX_STATES = 512
_SLOTS = 2 * _MAX_STATES
_SUIT_COUNT = len(SUITS)
_RUN_LINKS = (1 << KING + 1) - (1 << ACE + 1)

_SEQUENCE = np.dtype([(name, np.int64) for name in ("head", "last_rank", "cards", "joins")])
_RELAXED_STATE = np.dtype(
    [
        ("lifts", np.int64),  # four bits for each column
        ("uncovered", np.int64),  # four bits for each rank
        ("free_ranks", np.int64),  # a bit for each rank
        ("cards", np.int64),  # the faces in the sequences uncovered so far
        ("joins", np.int64),  # the links in one suit that those sequences began with
    ]
)


Buffers: TypeAlias = tuple[Array, Array, Array]


def new_buffers() -> Buffers:
    """The working memory for `is_deadlocked`."""
    sequences = np.empty((COLUMNS, _MAX_SEQUENCES + 1), _SEQUENCE)
    return sequences, np.empty(_MAX_STATES + COLUMNS, _RELAXED_STATE), np.empty(_SLOTS, np.int64)


@jit_inline
def is_deadlocked(state: Struct, faces: Array, buffers: Buffers) -> bool:
    """Whether `state`, which has no stock, is proved lost. False says nothing either way."""
    sequences, stack, seen = buffers
    relaxed = stack[0]
    relaxed.lifts = relaxed.uncovered = relaxed.free_ranks = relaxed.cards = relaxed.joins = 0
    for column in range(COLUMNS):
        if state.top[column] == FLOOR:
            return False
        _list_sequences(state, faces, column, sequences[column])
        _uncover(relaxed, sequences[column, 0])
    for slot in range(_SLOTS):
        seen[slot] = 0
    size = made = 1
    while size:
        size -= 1
        # Copied out, because its first successor takes its place on the stack.
        relaxed = stack[len(stack) - 1]
        _copy(stack[size], relaxed)
        if made + COLUMNS > _MAX_STATES or _may_complete_run(relaxed):
            return False
        for column in range(COLUMNS):
            depth = relaxed.lifts >> 4 * column & 15
            if not _may_lift(relaxed, sequences[column, depth]):
                continue
            if sequences[column, depth + 1].head == 0:
                return False
            after = stack[size]
            _copy(relaxed, after)
            after.lifts += 1 << 4 * column
            after.uncovered -= 1 << 4 * ((sequences[column, depth].head & RANK_MASK) + 1)
            _uncover(after, sequences[column, depth + 1])
            is_new = _insert_key(seen, after.lifts << 16 | after.free_ranks)
            size += is_new
            made += is_new
    return True


@jit_inline
def _list_sequences(state: Struct, faces: Array, column: int, sequences: Array) -> None:
    """From the top down. A head of 0 ends the list: at the floor or, to be safe, if it is full."""
    card, count = plain_int(state.top[column]), 0
    while card != FLOOR and count < _MAX_SEQUENCES:
        sequence = sequences[count]
        sequence.last_rank, sequence.cards, sequence.joins = faces[card] & RANK_MASK, 0, 0
        continues = True
        while continues:
            face, below = faces[card], faces[state.under[card]]
            sequence.head = face
            sequence.cards |= 1 << face
            sequence.joins |= plain_int(is_joined(state, faces, card)) << face + 1
            continues = below < HIDDEN and below & RANK_MASK == (face & RANK_MASK) + 1
            card = state.under[card] & CARD_MASK
        count += 1
    sequences[count].head = 0


@jit_inline
def _copy(source: Struct, target: Struct) -> None:
    target.lifts, target.uncovered, target.free_ranks = (
        source.lifts,
        source.uncovered,
        source.free_ranks,
    )
    target.cards, target.joins = source.cards, source.joins


@jit_inline
def _uncover(relaxed: Struct, sequence: Struct) -> None:
    relaxed.uncovered += 1 << 4 * sequence.last_rank
    relaxed.free_ranks |= 1 << sequence.last_rank
    relaxed.cards |= sequence.cards
    relaxed.joins |= sequence.joins


@jit_inline
def _may_lift(relaxed: Struct, sequence: Struct) -> bool:
    """Whether the sequence's head has a parent to go to, and may have just its own suit on it."""
    face, joins = sequence.head, sequence.joins
    if not relaxed.uncovered >> 4 * ((face & RANK_MASK) + 1) & 15:
        return False
    while face & RANK_MASK > ACE and not relaxed.uncovered >> 4 * (face & RANK_MASK) & 15:
        if relaxed.free_ranks >> (face & RANK_MASK) & 1:
            if not relaxed.cards >> face - 1 & 1:
                return False
            joins = relaxed.joins  # from here on, the cards may have come from any sequence
        elif not joins >> face & 1:
            return False
        face -= 1
    return True


@jit_inline
def _may_complete_run(relaxed: Struct) -> bool:
    for suit in range(_SUIT_COUNT):
        cards, joins = relaxed.cards >> 16 * suit, relaxed.joins >> 16 * suit
        if (joins | relaxed.free_ranks & cards & cards << 1) & _RUN_LINKS == _RUN_LINKS:
            return True
    return False


@jit_inline
def _insert_key(seen: Array, key: int) -> bool:
    """Adds a key, which is exact and never 0, to a set. Returns whether it was new."""
    slot = key * HASH_MULTIPLIER >> 40 & _SLOTS - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & _SLOTS - 1
    is_new: bool = seen[slot] == 0
    seen[slot] = key
    return is_new
