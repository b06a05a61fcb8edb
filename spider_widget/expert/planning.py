"""Turns what a player sees into the expert's plan."""

import threading
from collections.abc import Iterator

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import Position, unseen_codes, visible_state
from spider_widget.engine.core.view import View

from .card_counts import pack_visible, reveal
from .lines import line_to
from .network import load_weights
from .rollouts import best_endpoints, choose_endpoint
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import END_RUN, Tree

# In positions, for each unit of effort
_SEARCH_BUDGET = 20_000
_ROLLOUTS_BUDGET = 70_000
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
        tree, best = _search(states, faces, unseen, effort)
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
    tree, best = _search(states, faces, unseen, effort)
    if best != NOT_FOUND:
        nodes = tree.nodes[: tree.counters["nodes"][0]]
        for index in best_endpoints(nodes, _OTHERS_MARGIN, _MOST_OTHERS):
            yield tuple(line_to(nodes, index, faces, visible)[0])


def _search(states: Array, faces: Array, unseen: Array, effort: float) -> tuple[Tree, int]:
    usual = min(max(int(_SEARCH_BUDGET * effort), _MIN_BUDGET), _MAX_BUDGET)
    for budget, params in (usual, SearchParams()), (max(usual, _FALLBACK_BUDGET), _FALLBACK_PARAMS):
        tree = tree_for(load_weights(), budget)
        best = search(tree, states, faces, unseen, budget, params)
        if best != NOT_FOUND:
            break
    return tree, best
