"""Proves a candidate with the engine's own rules, and the search that `Course.check` uses."""

from itertools import islice
from typing import NamedTuple

from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import Layout, Status
from spider_widget.teach.course.goals import GoalChecker
from spider_widget.teach.course.lesson import DEFAULT_MAX_POSITIONS
from spider_widget.teach.course.search import search

from .candidates import Candidate
from .hidden import arrangements

MAX_ARRANGEMENTS_SEARCHED = 2


class Puzzle(NamedTuple):
    candidate: Candidate
    position: Position


def prove(candidate: Candidate) -> Puzzle | None:
    """The searches see every card. What they cannot do, no player can be sure of doing."""
    playable = (each for each in arrangements(candidate) if _solves_blind(candidate, each))
    for layout in islice(playable, MAX_ARRANGEMENTS_SEARCHED):
        checker = GoalChecker(candidate.goal, layout)
        if _lures_fail(candidate, checker) and _par_is_the_minimum(candidate, checker):
            return Puzzle(candidate, Position(layout))
    return None


def _solves_blind(candidate: Candidate, start: Layout) -> bool:
    """Whether the solution meets the goal without touching a hidden card, and play goes on."""
    layout = start
    for move in candidate.moves:
        now, at_first = layout.visible.face_down, start.visible.face_down
        is_legal = move in rules.column_moves(layout.visible.up)
        if not is_legal or any(now[column] != at_first[column] for column in move[:2]):
            return False
        layout = rules.after_column_move(layout, move)
    if candidate.goal.deals:
        # Any card may be dealt, so none must be able to complete a run and take a stack away.
        longest = max(map(rules.group_length, layout.visible.up))
        if longest == rules.RUN_LENGTH - 1 or not rules.can_deal(layout.visible):
            return False
        layout = rules.after_deal(layout)
    is_met = GoalChecker(candidate.goal, start).met(layout.visible)
    return is_met and rules.status(layout.visible) is not Status.LOST


def _lures_fail(candidate: Candidate, checker: GoalChecker) -> bool:
    start = checker.start
    layouts = (
        rules.after_column_move(start, x) if x else rules.after_deal(start) for x in candidate.lures
    )
    results = (search(checker, each, DEFAULT_MAX_POSITIONS, shortest=False) for each in layouts)
    return all(found.certain and found.moves is None for found in results)


def _par_is_the_minimum(candidate: Candidate, checker: GoalChecker) -> bool:
    found = search(checker, checker.start, DEFAULT_MAX_POSITIONS)
    return len(found.moves or ()) == candidate.par
