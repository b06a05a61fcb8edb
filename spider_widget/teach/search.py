"""Finds a way to a lesson's goal, or proves that there is none. It sees every card."""

import heapq
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..engine import lookahead, rules
from ..engine.moves import DEAL, Move, shared_move
from ..engine.rules import Layout, Shift
from .goals import Quest

_MOVES_FOR_A_LINK = 4
_Trail = tuple["_Trail", Shift | None] | None


class Finding(NamedTuple):
    moves: tuple[Move, ...] | None
    """A way to the goal, if one was found."""
    certain: bool
    """Whether the search ran to its end, so that no `moves` means that there are none."""
    positions: int


def search(quest: Quest, start: Layout, limit: int, *, shortest: bool = True) -> Finding:
    """Tries at most `limit` positions: by A*, or, if any way will do, the tidiest first."""
    if quest.met(start.sight):
        return Finding((), certain=True, positions=0)
    guess = (lambda layout: max(1, quest.fewest_moves(layout))) if shortest else _untidiness
    depths = {likeness(start): 0}
    frontier: list[tuple[int, int, int, Layout, _Trail]] = [(0, 0, 0, start, None)]
    tried = 0
    while frontier:
        _, back, _, layout, trail = heapq.heappop(frontier)
        depth = 1 - back
        for shift, after in _steps(layout):
            if tried == limit:
                return Finding(None, certain=False, positions=tried)
            tried += 1
            key = likeness(after)
            if key in depths and (depths[key] <= depth or not shortest):
                continue
            depths[key] = depth
            # The parent was ranked as needing a move or more, so nothing waiting can be shorter.
            if quest.met(after.sight):
                return Finding(_moves((trail, shift)), certain=True, positions=tried)
            heapq.heappush(frontier, (depth + guess(after), -depth, tried, after, (trail, shift)))
    return Finding(None, certain=True, positions=tried)


def likeness(layout: Layout) -> Hashable:
    """Equal for layouts of one game that play alike.

    No goal names a column, so once the stock is used up their order does not matter.
    """
    columns = zip(layout.down, layout.sight.up, strict=True)
    return len(layout.stock), *(columns if layout.stock else sorted(columns))


def _untidiness(layout: Layout) -> int:
    face_down, up, _, completed = layout.sight
    links = rules.suit_links(up) + rules.RUN_LENGTH * len(completed)
    return _MOVES_FOR_A_LINK * (sum(face_down) - links)


def _steps(layout: Layout) -> Iterator[tuple[Shift | None, Layout]]:
    sight = layout.sight
    shifts = rules.shifts(sight.up) if layout.stock else lookahead.distinct_shifts(sight, sight.up)
    for shift in shifts:
        yield shift, rules.after_shift(layout, shift)
    if rules.can_deal(sight):
        yield None, rules.after_deal(layout)


def _moves(trail: _Trail) -> tuple[Move, ...]:
    moves = []
    while trail:
        trail, shift = trail
        moves.append(shared_move(*shift) if shift else DEAL)
    return tuple(reversed(moves))
