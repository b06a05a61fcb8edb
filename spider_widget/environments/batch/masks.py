"""Writes a game's mask of legal actions.

It tests all of them. That takes no branch, and one vector instruction tests dozens, so it is faster
than listing the legal moves.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.state import can_deal
from spider_widget.engine.rules.cards import KING
from spider_widget.engine.rules.rules import COLUMNS
from spider_widget.environments.actions import COUNTS, DEAL_ACTION
from spider_widget.environments.observations import COLUMN_SIZE, GROUP, RANK

SOURCE_ACTIONS = COLUMNS * COUNTS
_BLOCK = 64  # a whole number of vectors; two blocks, which overlap, cover a source's actions
_ANY_RANK = 127

# How many cards each of a source's actions moves.
_COUNTS = np.tile(np.arange(1, COUNTS + 1, dtype=np.uint8), COLUMNS)
# By the rank that a target ends in, and by count, the rank that the source must end in.
_NEEDS = (np.arange(KING + 1)[:, None] - _COUNTS[:COUNTS]).clip(0).astype(np.uint8)
_NEEDS[0] = _ANY_RANK


@jit_inline
def write_mask(state: Struct, numbers: Array, needs: Array, mask: Array) -> None:
    """`numbers` is the observation in whole numbers. `needs` is room for SOURCE_ACTIONS bytes."""
    for target in range(COLUMNS):
        rank = numbers[target * COLUMN_SIZE + RANK]
        for extra in range(COUNTS):
            needs[target * COUNTS + extra] = _NEEDS[rank, extra]
    for source in range(COLUMNS):
        rank, group = numbers[source * COLUMN_SIZE + RANK], numbers[source * COLUMN_SIZE + GROUP]
        for index in range(_BLOCK):
            mask[source * SOURCE_ACTIONS + index] = _allows(needs, index, rank, group)
        for index in range(SOURCE_ACTIONS - _BLOCK, SOURCE_ACTIONS):
            mask[source * SOURCE_ACTIONS + index] = _allows(needs, index, rank, group)
    mask[DEAL_ACTION] = can_deal(state)


@jit_inline
def _allows(needs: Array, index: int, rank: int, group: int) -> bool:
    fits: bool = (needs[index] == rank) | (needs[index] == _ANY_RANK)
    return fits & bool(_COUNTS[index] <= group)
