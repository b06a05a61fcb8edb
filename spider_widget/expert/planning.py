"""Turns what a player sees into the expert's plan."""

import threading

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.compiled.state import unpack_move
from spider_widget.engine.core import rules
from spider_widget.engine.core.moves import DEAL, Move, as_column_move
from spider_widget.engine.core.position import Position, unseen_codes, visible_state
from spider_widget.engine.core.rules import VisibleState
from spider_widget.engine.core.view import View

from .card_counts import pack_visible, reveal
from .network import fitted_weights
from .rollouts import choose
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import EXIT_DEAL, EXIT_RUN, Tree

# In tables, for each unit of effort
_SEARCH_BUDGET = 20_000
_TRIALS_BUDGET = 70_000
# The bounds on one search, which needs about 300 bytes for each table
_LEAST_BUDGET = 100
_MOST_BUDGET = 500_000

# Before it resigns it tries every move, and trusts the network less, as it sees few such tables.
_LAST_BUDGET = 200_000
_LAST_PARAMS = SearchParams(mess_cost=0.3, every_move=True)


def warm_up() -> None:
    """Compiles everything, or loads it from the cache."""
    view = Position.shuffled(1, 0).view
    plan(view, 0, threading.Event())
    reveal(*pack_visible(visible_state(view)), False, np.zeros(0, np.uint8))


def plan(view: View, effort: float, cancel: threading.Event) -> tuple[Move, ...]:
    """The moves up to the next turn-up, deal or win; failing those, up to the last run it finds."""
    visible, unseen = visible_state(view), np.frombuffer(unseen_codes(view), np.uint8).copy()
    moves: list[Move] = []
    kind = EXIT_RUN
    while kind == EXIT_RUN and not cancel.is_set():
        states, faces = pack_visible(visible)
        tree, best = _search(states, faces, unseen, effort)
        if best == NOT_FOUND:
            break
        best = choose(tree, best, faces, unseen, int(_TRIALS_BUDGET * effort), cancel)
        line, visible = _line_to(tree.nodes, best, faces, visible)
        kind = tree.nodes["exit"][best]
        moves += line + [DEAL] * int(kind == EXIT_DEAL)
    return tuple(moves)


def _search(states: Array, faces: Array, unseen: Array, effort: float) -> tuple[Tree, int]:
    usual = min(max(int(_SEARCH_BUDGET * effort), _LEAST_BUDGET), _MOST_BUDGET)
    for budget, params in (usual, SearchParams()), (max(usual, _LAST_BUDGET), _LAST_PARAMS):
        tree = tree_for(fitted_weights(), budget)
        best = search(tree, states, faces, unseen, budget, params)
        if best != NOT_FOUND:
            break
    return tree, best


def _line_to(
    nodes: Array, index: int, faces: Array, visible: VisibleState
) -> tuple[list[Move], VisibleState]:
    """The moves from the root to a node, and what is then in sight but for any card turned up."""
    packed = []
    while index:
        packed.append(int(nodes["move"][index]))
        index = nodes["parent"][index]
    line, up = [], visible.up
    for move in reversed(packed):
        line.append(unpack_move(move, faces, up))
        if column_move := as_column_move(line[-1]):
            up, _ = rules.move_face_up(up, column_move)
    return line, visible._replace(up=up)
