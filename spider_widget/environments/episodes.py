"""What a v1 step earns, and when an episode ends.

A position is worth points, and a step earns the change in them, less a cost. So moves that come
back to a position earn only their costs.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.hints import dead_ends
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import RUN_LENGTH, VisibleState

TURN_UP_POINTS = 10
LINK_POINTS = 10
RUN_POINTS = 100 + (RUN_LENGTH - 1) * LINK_POINTS  # a run keeps the points of its links
WIN_POINTS = 1000
MOVE_COST = 1
POINTS_PER_REWARD = 100
ILLEGAL_REWARD = -0.1

PATIENCE = 100
"""How many steps in a row may pass with no turn-up, deal or completed run, by default."""


def reward(before: VisibleState, after: VisibleState) -> float:
    """What a legal move earns."""
    return (_points(after) - _points(before) - MOVE_COST) / POINTS_PER_REWARD


@lru_cache(maxsize=256)  # each step begins where one has ended
def _points(visible: VisibleState) -> int:
    return (
        LINK_POINTS * rules.suit_links(visible.up)
        - TURN_UP_POINTS * sum(visible.face_down)
        + RUN_POINTS * len(visible.completed)
        + WIN_POINTS * is_won(visible)
    )


def is_won(visible: VisibleState) -> bool:
    return not any(visible.up) and rules.status(visible) is rules.Status.WON


def is_over(visible: VisibleState) -> bool:
    """Whether the game is won, lost, or at a dead end that takes no search to find."""
    if visible.deals_left:
        return dead_ends.dead_end(visible) is not None
    return not dead_ends.may_make_progress(visible)


def is_irreversible(before: VisibleState, after: VisibleState) -> bool:
    """Whether a card turned up, the stock was dealt, or a run was completed."""
    return before.face_down != after.face_down or before[2:] != after[2:]


def next_seeds(generator: np.random.Generator, count: int) -> NDArray[np.uint64]:
    """The seeds of an environment's next deals. Drawing them in batches gives the same ones."""
    return generator.bit_generator.random_raw(count)
