"""Looks ahead over the visible cards, trying the tidiest tables first.

It looks past a card that would turn up, by leaving that column out of play from then on.
"""

import heapq
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import KING, RANK_MASK
from spider_widget.engine.core.rules import ColumnMove, Piles, VisibleState

# What makes a table untidy. Tuned by self-play on other deals than the benchmark's.
_OUT_OF_SEQUENCE = 48
_OFF_SUIT = 79
_BREAK_OVER_FACE_DOWN = 11
_FILLED_COLUMN = 10
_HAS_FACE_DOWN = 79
_FACE_DOWN_CARD = 8
# What makes it tidy. Each card of a group earns the group reward once for each card above it.
_GROUP_REWARD = 11
_KING_AT_THE_FOOT_REWARD = 45
_TURN_UP_REWARD = 221
_RUN_REWARD = 355 + _GROUP_REWARD * sum(range(rules.RUN_LENGTH))
# What a move counts for in choosing a line, and in choosing which to look beyond.
_MOVE_COST = 4
_DEPTH_COST = 130


class Line(NamedTuple):
    """Some moves from a given table, and where they lead. Lines sort best first."""

    cost: int
    """The mess that is left, and a little for each move."""
    column_moves: tuple[ColumnMove, ...]
    up: Piles
    mess: int
    completes: bool
    turns_up: bool

    @property
    def lasting(self) -> bool:
        """Whether the line makes a change that no move reverses."""
        return self.completes or self.turns_up


@lru_cache(maxsize=16384)
def _mess(pile: bytes, face_down: int) -> int:
    if not pile and not face_down:
        return 0
    mess = _FILLED_COLUMN
    if face_down:
        mess += _HAS_FACE_DOWN + _FACE_DOWN_CARD * face_down - (0 if pile else _TURN_UP_REWARD)
    elif pile[0] & RANK_MASK == KING:
        mess -= _KING_AT_THE_FOOT_REWARD
    linked = 0
    for under, over in pairwise(pile):
        linked = linked + 1 if under == over + 1 else 0
        if linked:
            mess -= _GROUP_REWARD * linked
        else:
            mess += _OFF_SUIT if rules.fits(over, under) else _OUT_OF_SEQUENCE
            mess += _BREAK_OVER_FACE_DOWN if face_down else 0
    return mess


def start(visible: VisibleState) -> Line:
    """The line of no moves."""
    mess = sum(map(_mess, visible.up, visible.face_down))
    return Line(mess, (), visible.up, mess, completes=False, turns_up=False)


def extend(visible: VisibleState, line: Line, column_move: ColumnMove) -> Line:
    """`line`, which starts from `visible`, with one more legal move."""
    return _extended(
        visible.face_down, line, column_move, *rules.move_face_up(line.up, column_move)
    )


def _extended(
    down: tuple[int, ...], line: Line, column_move: ColumnMove, up: Piles, run: bool
) -> Line:
    source, target, _ = column_move
    _, column_moves, was, mess, completes, turns_up = line
    mess += (
        _mess(up[source], down[source])
        - _mess(was[source], down[source])
        + _mess(up[target], down[target])
        - _mess(was[target], down[target])
        - _RUN_REWARD * run
    )
    if (down[source] and not up[source]) or (down[target] and not up[target]):
        turns_up = True
    column_moves += (column_move,)
    return Line(
        mess + _MOVE_COST * len(column_moves), column_moves, up, mess, completes or run, turns_up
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


def lines(visible: VisibleState) -> Iterator[Line]:
    """One line to each table within reach. The caller stops when it has seen enough."""
    frontier = [(0, 0, start(visible))]
    seen = {visible.up}
    while frontier:
        *_, line = heapq.heappop(frontier)
        depth_cost = _DEPTH_COST * len(line.column_moves)
        for column_move in distinct_moves(visible, line.up):
            up, run = rules.move_face_up(line.up, column_move)
            if up not in seen:
                seen.add(up)
                longer = _extended(visible.face_down, line, column_move, up, run)
                heapq.heappush(frontier, (longer.mess + depth_cost, len(seen), longer))
                yield longer
