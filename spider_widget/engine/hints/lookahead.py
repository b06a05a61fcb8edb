"""Looks ahead over the visible cards, trying the tables with the lowest penalty first.

A table's penalty measures how untidy it is. When a move would turn up a card, the search goes on
with that column out of play.
"""

import heapq
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import KING, RANK_MASK
from spider_widget.engine.rules.rules import ColumnMove, Piles, VisibleState

# Penalties. Tuned by self-play on other deals than the benchmark's.
_OUT_OF_SEQUENCE = 48
_OFF_SUIT = 79
_BREAK_OVER_FACE_DOWN = 11
_FILLED_COLUMN = 10
_HAS_FACE_DOWN = 79
_FACE_DOWN_CARD = 8
# Rewards, which are subtracted. A card earns the group reward for each card above it in its group.
_GROUP_REWARD = 11
_KING_FIRST_REWARD = 45
_TURN_UP_REWARD = 221
_RUN_REWARD = 355 + _GROUP_REWARD * sum(range(rules.RUN_LENGTH))
# The cost of a move when ranking paths, and when choosing which path to extend next.
_MOVE_COST = 4
_DEPTH_COST = 130


class MovePath(NamedTuple):
    """Some moves from a given table, and where they lead. Paths sort best first."""

    cost: int
    """The penalty of the resulting table, plus a cost for each move."""
    column_moves: tuple[ColumnMove, ...]
    up: Piles
    penalty: int
    completes: bool
    turns_up: bool

    @property
    def is_irreversible(self) -> bool:
        """Whether the path completes a run or turns up a card, which no move reverses."""
        return self.completes or self.turns_up


@lru_cache(maxsize=16384)
def _column_penalty(pile: bytes, face_down: int) -> int:
    if not pile and not face_down:
        return 0
    penalty = _FILLED_COLUMN
    if face_down:
        penalty += _HAS_FACE_DOWN + _FACE_DOWN_CARD * face_down - (0 if pile else _TURN_UP_REWARD)
    elif pile[0] & RANK_MASK == KING:
        penalty -= _KING_FIRST_REWARD
    linked = 0
    for under, over in pairwise(pile):
        linked = linked + 1 if under == over + 1 else 0
        if linked:
            penalty -= _GROUP_REWARD * linked
        else:
            penalty += _OFF_SUIT if rules.fits(over, under) else _OUT_OF_SEQUENCE
            penalty += _BREAK_OVER_FACE_DOWN if face_down else 0
    return penalty


def start(visible: VisibleState) -> MovePath:
    """The empty path."""
    penalty = sum(map(_column_penalty, visible.up, visible.face_down))
    return MovePath(penalty, (), visible.up, penalty, completes=False, turns_up=False)


def extend(visible: VisibleState, path: MovePath, column_move: ColumnMove) -> MovePath:
    """`path`, which starts from `visible`, with one more legal move."""
    return _extended(
        visible.face_down, path, column_move, *rules.move_face_up(path.up, column_move)
    )


def _extended(
    down: tuple[int, ...], path: MovePath, column_move: ColumnMove, up: Piles, run: bool
) -> MovePath:
    source, target, _ = column_move
    _, column_moves, before, penalty, completes, turns_up = path
    penalty += (
        _column_penalty(up[source], down[source])
        - _column_penalty(before[source], down[source])
        + _column_penalty(up[target], down[target])
        - _column_penalty(before[target], down[target])
        - _RUN_REWARD * run
    )
    if (down[source] and not up[source]) or (down[target] and not up[target]):
        turns_up = True
    column_moves += (column_move,)
    return MovePath(
        penalty + _MOVE_COST * len(column_moves),
        column_moves,
        up,
        penalty,
        completes or run,
        turns_up,
    )


def distinct_moves(visible: VisibleState, up: Piles) -> list[ColumnMove]:
    """The legal moves, less those that only differ in which column is the empty one."""
    column_moves = rules.column_moves(up)
    if all(up):
        return column_moves
    down = visible.face_down
    gap = next((column for column, pile in enumerate(up) if not pile and not down[column]), None)
    return [
        (source, target, count)
        for source, target, count in column_moves
        if up[target] or (target == gap and (count < len(up[source]) or down[source]))
    ]


def paths(visible: VisibleState) -> Iterator[MovePath]:
    """One path to each reachable table. The caller stops when it has seen enough."""
    frontier = [(0, 0, start(visible))]
    seen = {visible.up}
    while frontier:
        *_, path = heapq.heappop(frontier)
        depth_cost = _DEPTH_COST * len(path.column_moves)
        for column_move in distinct_moves(visible, path.up):
            up, run = rules.move_face_up(path.up, column_move)
            if up not in seen:
                seen.add(up)
                longer = _extended(visible.face_down, path, column_move, up, run)
                heapq.heappush(frontier, (longer.penalty + depth_cost, len(seen), longer))
                yield longer
