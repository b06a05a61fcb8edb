"""Finds goals that blind play reaches from a position, but not after the obvious first move."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spider_widget import DEAL, Goal, Move
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import ColumnMove

from .blind import Reach
from .games import Source
from .themes import THEMES

PARS = range(3, 23)
MAX_OBVIOUS_MOVES = 2


class Candidate(NamedTuple):
    source: Source
    theme: str
    goal: Goal
    moves: tuple[ColumnMove, ...]
    """A shortest blind solution, less any deal at its end."""
    obvious_moves: tuple[ColumnMove, ...]
    tables: int
    """How many lie nearer than the goal. A proof of par must visit them all."""
    bits: float
    """Random moves solve it in par once in 2 ** bits tries."""

    @property
    def solution(self) -> tuple[Move, ...]:
        moves = tuple(Move(*move) for move in self.moves)
        return (*moves, DEAL) if self.goal.deals else moves

    @property
    def par(self) -> int:
        return len(self.moves) + self.goal.deals


def candidates(source: Source) -> Iterator[Candidate]:
    start = visible_state(source.position)

    @cache
    def reach(first: ColumnMove | None = None) -> Reach:
        up, run = rules.move_face_up(start.up, first) if first else (start.up, False)
        return Reach(start._replace(up=up), runs=run)

    for theme in THEMES.values():
        goal = theme.goal(start, reach())
        if goal is None:
            continue
        obvious = tuple(theme.obvious_moves(start, goal))
        if not 1 <= len(obvious) <= MAX_OBVIOUS_MOVES:
            continue
        ends = reach().meeting(goal)
        moves = reach().moves_to(ends[0])
        if len(moves) + goal.deals not in PARS or moves[0] in obvious:
            continue
        if all(reach(move).is_complete and not reach(move).meeting(goal).size for move in obvious):
            tables = int((reach().depth < len(moves)).sum())
            chance = reach().chance[ends[reach().depth[ends] == len(moves)]].sum()
            yield Candidate(source, theme.name, goal, moves, obvious, tables, -math.log2(chance))
