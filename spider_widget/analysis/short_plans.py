"""Finds the shortest plan that would have avoided most of a key move's damage."""

import math
from collections.abc import Hashable, Iterator
from itertools import islice

from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move

from . import chances
from .endings import ending_of

Moves = tuple[Move, ...]

_LOSS_LEFT = 0.33
"""The share of a loss that a better plan may still give up. Under a half, to allow for noise."""
_MOST_TRIED = 6
"""From each search."""
_SHORT = 8
"""The larger search is worth its time only to shorten a plan of more moves than this."""
# In the network's log odds: how far a plan may be behind the best, and behind any shorter one.
_BEHIND_THE_BEST = 1.0
_BEHIND_A_SHORTER = 0.05


def shortest(view: View, key_move: Move, loss: float, effort: float) -> Moves:
    """It ends as cards show. Failing a shorter one, it is the expert's own."""
    experts, limit, tried = chances.plan_for(view, effort), _LOSS_LEFT * loss, set[Hashable]()
    for is_deep in (False, True) if len(experts) > _SHORT else (False,):
        plans = _promising(view, effort, is_deep, tried) if len(experts) > 1 else ()
        shorter = (plan for plan in plans if len(plan) < len(experts) and plan[0] != key_move)
        for plan in islice(shorter, _MOST_TRIED):
            # The first measure is quick to refuse, and the second is the one that `advise` gives.
            if all(chances.compare(view, plan, effort, x).loss <= limit for x in (limit, 0)):
                return plan
    return experts


def _promising(view: View, effort: float, is_deep: bool, tried: set[Hashable]) -> Iterator[Moves]:
    from spider_widget.expert.planning import plans_by_length

    plans = plans_by_length(view, effort, _BEHIND_THE_BEST, is_deep=is_deep)
    bar = -math.inf
    for moves, value in plans:
        if value > bar:
            bar = max(bar, value - _BEHIND_A_SHORTER)
            if (key := ending_of(visible_state(view), moves).key) not in tried:
                tried.add(key)
                yield moves
