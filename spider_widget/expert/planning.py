"""Turns what a player sees into the expert's plan."""

import threading
from collections.abc import Iterator

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.engine.core.moves import Move
from spider_widget.engine.positions.position import Position, unseen_codes, visible_state
from spider_widget.engine.positions.view import View

from .card_counts import pack_visible, reveal
from .lines import line_to
from .network import load_weights
from .rollouts import best_endpoints, choose_endpoint, stake
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import END_RUN, Tree

# In positions, for each unit of effort
_FIRST_BUDGET = 3_000  # for a look at how much is at stake
_ROLLOUTS_BUDGET = 36_000
# By the deals left. Early tables are simple, and a larger search finds nothing more in them.
_SEARCH_BUDGETS = 80_000, 80_000, 50_000, 15_000, 10_000, 3_000
_LEAST_STAKE = 0.1
# The bounds on one search, which needs about 300 bytes for each position
_MIN_BUDGET = 100
_MAX_BUDGET = 500_000

# Before it resigns it tries every move, and relies less on the network, which was trained on few
# such positions.
_FALLBACK_BUDGET = 200_000
_FALLBACK_PARAMS = SearchParams(disorder_cost=0.3, all_moves=True)

# How far down the list of endpoints to look for other plans
_OTHERS_MARGIN = 2.5  # in log odds
_MOST_OTHERS = 100


def warm_up() -> None:
    """Compiles everything, or loads it from the cache."""
    view = Position.shuffled(1, 0).view
    plan(view, 0, threading.Event())
    reveal(*pack_visible(visible_state(view)), False, np.zeros(0, np.uint8))


def plan(view: View, effort: float, cancel: threading.Event) -> tuple[Move, ...]:
    """The moves up to the next turn-up, deal or win; failing those, up to the last run it finds."""
    visible, unseen = visible_state(view), np.frombuffer(unseen_codes(view), np.uint8).copy()
    moves: list[Move] = []
    kind = END_RUN
    while kind == END_RUN and not cancel.is_set():
        states, faces = pack_visible(visible)
        tree, best = _search(states, faces, unseen, view.deals_left, effort)
        if best == NOT_FOUND:
            break
        best = choose_endpoint(tree, best, faces, unseen, int(_ROLLOUTS_BUDGET * effort), cancel)
        line, visible = line_to(tree.nodes, best, faces, visible)
        kind = tree.nodes["endpoint"][best]
        moves += line
    return tuple(moves)


def candidate_plans(view: View, effort: float) -> Iterator[tuple[Move, ...]]:
    """Plans in the network's order, before any rollouts. One may end at a completed run."""
    visible, unseen = visible_state(view), np.frombuffer(unseen_codes(view), np.uint8).copy()
    states, faces = pack_visible(visible)
    tree, best = _search(states, faces, unseen, view.deals_left, effort)
    if best != NOT_FOUND:
        nodes = tree.nodes[: tree.counters["nodes"][0]]
        for index in best_endpoints(nodes, _OTHERS_MARGIN, _MOST_OTHERS):
            yield tuple(line_to(nodes, index, faces, visible)[0])


def _search(
    states: Array, faces: Array, unseen: Array, deals_left: int, effort: float
) -> tuple[Tree, int]:
    def run(positions: float, params: SearchParams) -> tuple[Tree, int]:
        budget = min(max(int(positions), _MIN_BUDGET), _MAX_BUDGET)
        tree = tree_for(load_weights(), budget)
        return tree, search(tree, states, faces, unseen, budget, params)

    first = _FIRST_BUDGET * effort
    full = _SEARCH_BUDGETS[min(deals_left, len(_SEARCH_BUDGETS) - 1)] * effort
    tree, best = run(first, SearchParams())
    share = 1 if best == NOT_FOUND else max(stake(tree.nodes["end_value"][best]), _LEAST_STAKE)
    if share * full > first:
        tree, best = run(share * full, SearchParams())
    if best == NOT_FOUND:
        tree, best = run(max(full, _FALLBACK_BUDGET), _FALLBACK_PARAMS)
    return tree, best
