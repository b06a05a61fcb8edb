"""Finds a way to a lesson's goal, or proves that there is none. It sees every card."""

import heapq
import math
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from spider_widget.engine.hints import lookahead
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import DEAL, Move, shared_move
from spider_widget.engine.rules.rules import ColumnMove, Layout

from .goals import GoalChecker

_MOVES_PER_LINK = 4
LinkedMoves = tuple["LinkedMoves", ColumnMove | None] | None
"""A linked list of moves: the earlier ones, then the last. A move of None is a deal."""


class SearchResult(NamedTuple):
    moves: tuple[Move, ...] | None
    """A way to the goal, if one was found."""
    certain: bool
    """Whether the search ran to its end, so that no `moves` means that there are none."""
    positions: int


def search(
    checker: GoalChecker,
    start: Layout,
    limit: int,
    *,
    shortest: bool = True,
    within: float = math.inf,
) -> SearchResult:
    """Tries at most `limit` positions: by A* if `shortest`, and otherwise best first.

    The shortest way is looked for only `within` so many moves.
    """
    if checker.met(start.visible):
        return SearchResult((), certain=True, positions=0)
    heuristic = (
        (lambda layout: max(1, checker.fewest_moves(layout))) if shortest else _greedy_heuristic
    )
    depths = {position_key(start): 0}
    frontier: list[tuple[int, int, int, Layout, LinkedMoves]] = [(0, 0, 0, start, None)]
    tried = 0
    while frontier:
        _, negated_depth, _, layout, linked = heapq.heappop(frontier)
        if (depth := 1 - negated_depth) > within:
            continue
        for column_move, after in successors(layout):
            if tried == limit:
                return SearchResult(None, certain=False, positions=tried)
            tried += 1
            key = position_key(after)
            if key in depths and (depths[key] <= depth or not shortest):
                continue
            depths[key] = depth
            # The parent was ranked as needing a move or more, so no queued path is shorter.
            if checker.met(after.visible):
                return SearchResult(unlinked((linked, column_move)), certain=True, positions=tried)
            heapq.heappush(
                frontier, (depth + heuristic(after), -depth, tried, after, (linked, column_move))
            )
    return SearchResult(None, certain=True, positions=tried)


def position_key(layout: Layout) -> Hashable:
    """A key that is equal for equivalent layouts of one game.

    No goal names a column, so once the stock is used up their order does not matter.
    """
    columns = zip(layout.down, layout.visible.up, strict=True)
    return len(layout.stock), *(columns if layout.stock else sorted(columns))


def _greedy_heuristic(layout: Layout) -> int:
    face_down, up, _, completed = layout.visible
    links = rules.suit_links(up) + rules.RUN_LENGTH * len(completed)
    return _MOVES_PER_LINK * (sum(face_down) - links)


def successors(layout: Layout) -> Iterator[tuple[ColumnMove | None, Layout]]:
    visible = layout.visible
    column_moves = (
        rules.column_moves(visible.up)
        if layout.stock
        else lookahead.distinct_moves(visible, visible.up)
    )
    for column_move in column_moves:
        yield column_move, rules.after_column_move(layout, column_move)
    if rules.can_deal(visible):
        yield None, rules.after_deal(layout)


def unlinked(linked: LinkedMoves) -> tuple[Move, ...]:
    moves = []
    while linked:
        linked, column_move = linked
        moves.append(shared_move(*column_move) if column_move else DEAL)
    return tuple(reversed(moves))
