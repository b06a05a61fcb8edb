"""Finds some way to a goal that is too far off for `search`. It proves nothing.

It is a beam search in plain Python, as JupyterLite has no Numba, and it sees every card.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator

from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import Layout

from .distance import Distance, distances
from .goals import GoalChecker
from .search import LinkedMoves, position_key, successors, unlinked

MAX_POSITIONS = 1_500_000
_FIRST_WIDTH = 16
_WIDENING = 2
_MAX_DEPTH = 400
_PATIENCE = 12
"""A beam is dropped after so many moves that bring it no nearer."""

_Entry = tuple[int, int, Layout, LinkedMoves]


def find_a_way(checker: GoalChecker) -> tuple[Move, ...] | None:
    """Tries wider and wider beams. It counts positions, not time, so every machine agrees."""
    budget, width = iter(range(MAX_POSITIONS)), _FIRST_WIDTH
    while width < MAX_POSITIONS:
        for distance in distances(checker):
            if moves := _beam(checker, distance, width, budget):
                return moves
        width *= _WIDENING
    return None


def _beam(
    checker: GoalChecker, distance: Distance, width: int, budget: Iterator[int]
) -> tuple[Move, ...] | None:
    beam: list[_Entry] = [(0, 0, checker.start, None)]
    seen: set[Hashable] = {position_key(checker.start)}
    records: dict[int, tuple[float, int]] = defaultdict(lambda: (math.inf, 0))
    for depth in range(_MAX_DEPTH):
        # A deal always looks worse than none, so each number of deals has a beam of its own.
        by_deals: dict[int, dict[Hashable, _Entry]] = defaultdict(dict)
        for _, _, layout, linked in beam:
            for column_move, after in successors(layout):
                if (number := next(budget, None)) is None:
                    return None
                if (key := position_key(after)) in seen:
                    continue
                if checker.met(after.visible):
                    return unlinked((linked, column_move))
                if key not in (rivals := by_deals[after.visible.deals_left]):
                    rivals[key] = distance.of(after), number, after, (linked, column_move)
        beam = []
        for deals, rivals in by_deals.items():
            best = heapq.nsmallest(width, rivals.values())
            records[deals] = _, reached_at = min(records[deals], (best[0][0], depth))
            if depth - reached_at <= _PATIENCE:
                beam += best
        seen.update(position_key(layout) for _, _, layout, _ in beam)
    return None
