"""Turns what a player sees into the expert's plan."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.cancelling import stop_if_cancelled
from spider_widget.compiled.compiler import Array
from spider_widget.engine.positions.position import Position, unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import COLUMNS

from .brevity import charge_for_moves
from .card_counts import UNKNOWN, pack_visible, reveal
from .lines import line_to
from .network import load_weights
from .rollouts import choose_endpoint, stake
from .routes import find_route, new_beam
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import END_DEAL, END_RUN, END_TURN_UP, END_WIN, Tree

# In positions, for each unit of effort
_FIRST_BUDGET = 3_000  # for a look at how much is at stake
# By the deals left. Early tables are simple, and more work finds little more in them.
_SEARCH_BUDGETS = 180_000, 180_000, 100_000, 15_000, 10_000, 3_000
_ROLLOUTS_BUDGETS = 60_000, 60_000, 45_000, 36_000, 20_000, 15_000
_LEAST_STAKE = 0.1
# A large search can afford to look for shorter lines, and to go on with the tidier positions.
_PARAMS = SearchParams(depth_cost=0.015, column_cost=0.02, disorder_cost=0.1)
# The bounds on one search, which needs about 300 bytes for each position
_MIN_BUDGET = 100
_MAX_BUDGET = 500_000

# Before it resigns it tries every move, and relies less on the network, which was trained on few
# such positions.
_FALLBACK_BUDGET = 200_000
_FALLBACK_PARAMS = SearchParams(disorder_cost=0.3, all_moves=True)

# For short plans, a search that seldom goes deep
_SHALLOW_BUDGET = 6_000
_SHALLOW_PARAMS = SearchParams(depth_cost=0.5)


class ValuedPlan(NamedTuple):
    moves: tuple[Move, ...]
    value: float
    """The network's, in log odds."""


def warm_up() -> None:
    """Compiles everything, or loads it from the cache."""
    view = Position.shuffled(1, 0).view
    plan(view, 0)
    table = pack_visible(visible_state(view))
    reveal(*table, False, np.zeros(0, np.uint8))
    find_route(new_beam(1), *table, *table)


def plan(view: View, effort: float) -> tuple[Move, ...]:
    """The moves up to the next turn-up, deal or win; failing those, up to the last run it finds."""
    visible, unseen = visible_state(view), np.frombuffer(unseen_codes(view), np.uint8).copy()
    moves: list[Move] = []
    kind = END_RUN
    while kind == END_RUN:
        stop_if_cancelled()
        states, faces = pack_visible(visible)
        tree, best = _search(states, faces, unseen, view.deals_left, effort)
        if best == NOT_FOUND:
            break
        nodes, counts = tree.nodes[: tree.counters["nodes"][0]], tree.counts[0]
        best, charges = charge_for_moves(nodes, best, counts["mode"])
        budget = int(_ROLLOUTS_BUDGETS[counts["deals_left"]] * effort)
        best = choose_endpoint(nodes, best, charges, faces, unseen, budget)
        line, visible = line_to(nodes, best, faces, visible)
        kind = nodes["endpoint"][best]
        moves += line
    return tuple(moves)


def plans_by_length(view: View, effort: float, margin: float, *, is_deep: bool) -> list[ValuedPlan]:
    """For each way to show cards, the plans that the network prefers to every shorter one.

    The shortest come first, and none is more than `margin` behind the best, in log odds. A deep
    search is the expert's own, and the other keeps near the start.
    """
    visible, unseen = visible_state(view), np.frombuffer(unseen_codes(view), np.uint8).copy()
    states, faces = pack_visible(visible)
    if is_deep:
        tree, _ = _search(states, faces, unseen, view.deals_left, effort)
    else:
        tree, _ = _run(states, faces, unseen, _SHALLOW_BUDGET * effort, _SHALLOW_PARAMS)
    nodes = tree.nodes[: tree.counters["nodes"][0]]
    found = [
        ValuedPlan(tuple(line_to(nodes, n, faces, visible)[0]), float(nodes["end_value"][n]))
        for n in _best_for_their_length(nodes, faces, margin)
    ]
    return sorted(found, key=lambda each: (len(each.moves), -each.value))


def _best_for_their_length(nodes: Array, faces: Array, margin: float) -> Iterator[int]:
    ends = np.flatnonzero(np.isin(nodes["endpoint"], (END_TURN_UP, END_DEAL, END_WIN)))
    ends = ends[nodes["end_value"][ends] > nodes["end_value"][ends].max(initial=-np.inf) - margin]
    ends = ends[np.lexsort((-nodes["end_value"][ends], nodes["depth"][ends]))]
    turning = (faces[nodes["state"]["top"][ends]] == UNKNOWN) @ (1 << np.arange(COLUMNS))
    for columns in np.unique(turning):
        alike = ends[turning == columns]
        values = nodes["end_value"][alike]
        best_before = np.maximum.accumulate(np.concatenate(([-np.inf], values[:-1])))
        yield from map(int, alike[values > best_before])


def _search(
    states: Array, faces: Array, unseen: Array, deals_left: int, effort: float
) -> tuple[Tree, int]:
    run = partial(_run, states, faces, unseen)
    first = _FIRST_BUDGET * effort
    full = _SEARCH_BUDGETS[min(deals_left, len(_SEARCH_BUDGETS) - 1)] * effort
    tree, best = run(first, _PARAMS)
    share = 1 if best == NOT_FOUND else max(stake(tree.nodes["end_value"][best]), _LEAST_STAKE)
    if share * full > first:
        tree, best = run(share * full, _PARAMS)
    if best == NOT_FOUND:
        tree, best = run(max(full, _FALLBACK_BUDGET), _FALLBACK_PARAMS)
    return tree, best


def _run(
    states: Array, faces: Array, unseen: Array, positions: float, params: SearchParams
) -> tuple[Tree, int]:
    budget = min(max(int(positions), _MIN_BUDGET), _MAX_BUDGET)
    tree = tree_for(load_weights(), budget)
    return tree, search(tree, states, faces, unseen, budget, params)
