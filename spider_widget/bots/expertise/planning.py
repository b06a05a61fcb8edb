"""Turns what a player sees into the expert's plan."""

import threading

import numpy as np

from ...engine import rules
from ...engine.moves import DEAL, Move
from ...engine.position import Position
from ...engine.rules import Sight
from ...engine.view import View
from ...solver.compiler import Array
from ...solver.state import unpack_move
from .foresight import choose
from .network import fitted_weights
from .outlook import pack_sight, reveal
from .search import NOT_FOUND, Manner, search, tree_for
from .tree import COMPLETES, DEALS, Tree

# In tables, for each unit of effort
_SEARCH_BUDGET = 20_000
_TRIALS_BUDGET = 70_000
# The bounds on one search, which needs about 300 bytes for each table
_LEAST_BUDGET = 100
_MOST_BUDGET = 500_000

# Before it resigns it tries every move, and trusts the network less, as it sees few such tables.
_LAST_BUDGET = 200_000
_LAST_MANNER = Manner(mess_cost=0.3, every_move=True)


def warm_up() -> None:
    """Compiles everything, or loads it from the cache."""
    view = Position.shuffled(1, 0).view
    plan(view, 0, threading.Event())
    reveal(*pack_sight(view._sight), False, np.zeros(0, np.uint8))


def plan(view: View, effort: float, cancel: threading.Event) -> tuple[Move, ...]:
    """The moves up to the next turn-up, deal or win; failing those, up to the last run it finds."""
    sight, unseen = view._sight, np.frombuffer(view._unseen, np.uint8).copy()
    moves: list[Move] = []
    kind = COMPLETES
    while kind == COMPLETES and not cancel.is_set():
        states, faces = pack_sight(sight)
        tree, best = _search(states, faces, unseen, effort)
        if best == NOT_FOUND:
            break
        best = choose(tree, best, faces, unseen, int(_TRIALS_BUDGET * effort), cancel)
        line, sight = _line_to(tree.nodes, best, faces, sight)
        kind = tree.nodes["exit"][best]
        moves += line + [DEAL] * int(kind == DEALS)
    return tuple(moves)


def _search(states: Array, faces: Array, unseen: Array, effort: float) -> tuple[Tree, int]:
    usual = min(max(int(_SEARCH_BUDGET * effort), _LEAST_BUDGET), _MOST_BUDGET)
    for budget, manner in (usual, Manner()), (max(usual, _LAST_BUDGET), _LAST_MANNER):
        tree = tree_for(fitted_weights(), budget)
        best = search(tree, states, faces, unseen, budget, manner)
        if best != NOT_FOUND:
            break
    return tree, best


def _line_to(nodes: Array, index: int, faces: Array, sight: Sight) -> tuple[list[Move], Sight]:
    """The moves from the root to a node, and what is then in sight but for any card turned up."""
    packed = []
    while index:
        packed.append(int(nodes["move"][index]))
        index = nodes["parent"][index]
    line, up = [], sight.up
    for move in reversed(packed):
        line.append(unpack_move(move, faces, up))
        if shift := line[-1]._shift:
            up, _ = rules.shift_face_up(up, shift)
    return line, sight._replace(up=up)
