"""Finds goals that blind play reaches from a position, but not after some tempting first move."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import DEAL, Move
from spider_widget.engine.rules.rules import ColumnMove, VisibleState
from spider_widget.teach.course.goals import Goal

from .blind import Reach
from .themes import THEMES

Lures = Callable[[str, VisibleState, Goal], Sequence[ColumnMove | None]]
"""Gives the tempting moves for a theme, a table and a goal. None is a deal."""


class Candidate(NamedTuple):
    position: Position
    theme: str
    goal: Goal
    moves: tuple[ColumnMove, ...]
    """A shortest blind solution, less any deal at its end."""
    lures: tuple[ColumnMove | None, ...]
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


def candidates(position: Position, tempting: Lures, pars: range) -> Iterator[Candidate]:
    start = visible_state(position)

    @cache
    def reach(first: ColumnMove | None = None) -> Reach:
        up, run = rules.move_face_up(start.up, first) if first else (start.up, False)
        return Reach(start._replace(up=up), runs=run)

    def loses(goal: Goal, move: ColumnMove | None) -> bool:
        if move is None:
            return bool(goal.deals)  # only such a lesson has a stock
        return reach(move).is_complete and not reach(move).meeting(goal).size

    for theme, goal_of in THEMES.items():
        goal = goal_of(start, reach())
        if goal is None or not (lures := tuple(tempting(theme, start, goal))):
            continue
        ends = reach().meeting(goal)
        moves = reach().moves_to(ends[0])
        if len(moves) + goal.deals not in pars or moves[0] in lures:
            continue
        if all(loses(goal, move) for move in lures):
            tables = int((reach().depth < len(moves)).sum())
            chance = reach().chance[ends[reach().depth[ends] == len(moves)]].sum()
            yield Candidate(position, theme, goal, moves, lures, tables, -math.log2(chance))
