"""Makes the expert prefer the shorter of two plans that are worth about the same.

A plan is charged for its own moves, and for those that it leaves to be made later. So it costs
nothing to put cards in order by the direct way, and more to shuffle them about.
"""

import numpy as np

from spider_widget.compiled.compiler import Array

from .rollouts import win_chance
from .search import SearchParams
from .tree import END_WIN, NO_ENDPOINT

# The share of a win that a move costs, at one, two and four suits. Four-suit games are the longest,
# so they are charged the most.
_MOVE_COSTS = 0.0005, 0.0006, 0.0018
_MOST_MOVE_COST = 0.1  # in log odds
# The network has seldom seen a game that is safer than this, and rates some in the hundreds.
_SURE_WIN = 8
_MOVES_FOR_DISORDER = 2  # about how many it will take to clear one group, or one break


def charge_for_moves(nodes: Array, best: int, mode: int) -> tuple[int, Array]:
    """Replaces the search's own charge in each `end_value`.

    Returns the endpoint that is then the best, and what each node was charged. The charge for the
    best is 0, so that its value stays an estimate of the chance.
    """
    if nodes["endpoint"][best] == END_WIN:
        return best, np.zeros(len(nodes))
    values = np.minimum(nodes["end_value"] + SearchParams().move_cost * nodes["depth"], _SURE_WIN)
    # The same share is more in log odds in a safer game.
    cost = min(_MOVE_COSTS[mode] / (1 - win_chance(values[best])), _MOST_MOVE_COST)
    charges = cost * (nodes["depth"] + _MOVES_FOR_DISORDER * nodes["disorder"])
    best = int(np.where(nodes["endpoint"] == NO_ENDPOINT, -np.inf, values - charges).argmax())
    charges -= charges[best]
    nodes["end_value"] = values - charges
    return best, charges
