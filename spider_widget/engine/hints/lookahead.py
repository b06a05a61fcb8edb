"""Looks ahead over the visible cards, trying the tables with the lowest penalty first.

A table's penalty measures how untidy it is. When a move would turn up a card, the search goes on
with that column out of play.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import KING, RANK_MASK
from spider_widget.engine.rules.rules import (
    ColumnMove,
    Piles,
    VisibleState,
    move_face_up,
    new_tuple,
)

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
    return next(_extensions(visible.face_down, path, [column_move], set()))


@lru_cache(maxsize=16384)  # a search makes the same few moves on many tables
def _effect(
    source: bytes, source_down: int, target: bytes, target_down: int, count: int
) -> tuple[bytes, bytes, int, bool, bool]:
    """Of a move: the two piles, the penalty added, and whether it completes or turns up."""
    (left, grown), run = move_face_up((source, target), (0, 1, count))
    before = _column_penalty(source, source_down) + _column_penalty(target, target_down)
    after = _column_penalty(left, source_down) + _column_penalty(grown, target_down)
    shows = (not left and source_down > 0) or (not grown and target_down > 0)
    return left, grown, after - before - (_RUN_REWARD if run else 0), run, shows


def _extensions(
    down: tuple[int, ...], path: MovePath, column_moves: list[ColumnMove], seen: set[Piles]
) -> Iterator[MovePath]:
    """One for each move that leads to a table which is not in `seen`. That is then added."""
    _, earlier, before, penalty, completes, turns_up = path
    cost = _MOVE_COST * (len(earlier) + 1)
    for move in column_moves:
        source, target, count = move
        piles = list(before)
        piles[source], piles[target], added, run, shows = _effect(
            before[source], down[source], before[target], down[target], count
        )
        if (up := tuple(piles)) not in seen:
            seen.add(up)
            moves, total = (*earlier, move), penalty + added
            fields = total + cost, moves, up, total, completes or run, turns_up or shows
            yield new_tuple(MovePath, fields)


def distinct_moves(visible: VisibleState, up: Piles) -> list[ColumnMove]:
    """The legal moves, less those that only differ in which column is the empty one."""
    if all(up):
        return rules.column_moves(up)
    down = visible.face_down
    for gap, pile in enumerate(up):
        if not pile and not down[gap]:
            return [
                move
                for move in rules.column_moves(up, (gap,))
                if move[1] != gap or down[move[0]] or move[2] < len(up[move[0]])
            ]
    return rules.column_moves(up, ())


def paths(visible: VisibleState) -> Iterator[MovePath]:
    """One path to each reachable table. The caller stops when it has seen enough."""
    frontier = [(0, 0, start(visible))]
    seen = {visible.up}
    while frontier:
        path = heappop(frontier)[2]
        depth_cost = _DEPTH_COST * len(path.column_moves)
        for longer in _extensions(visible.face_down, path, distinct_moves(visible, path.up), seen):
            heappush(frontier, (longer.penalty + depth_cost, len(seen), longer))
            yield longer
