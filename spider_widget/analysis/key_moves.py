"""Finds the moves of a decision that did its damage, with the very chances that `advise` gives."""

from typing import NamedTuple

from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import Move, as_column_move

from . import chances
from .decisions import Judgement

_ENOUGH = 0.5
"""The share of the loss that needs no further search for a culprit."""


class Fall(NamedTuple):
    """What one move did to the chance, before any card that it shows."""

    sound: int
    """How many of the decision's moves came before it."""
    view: View
    before: float
    after: float

    @property
    def size(self) -> float:
        return self.before - self.after


def falls_in(judged: Judgement, effort: float) -> list[Fall]:
    """The largest first, and at least one."""
    _, view, moves = judged.decision
    views = [view]
    for move in moves[:-1]:
        views.append(views[-1].after(move))

    def fall(n: int) -> Fall:
        before = chances.outlook(views[n], effort).chance
        return Fall(n, views[n], before, chances.of_plan(views[n], moves[n : n + 1], effort))

    # A move that can be taken back loses nothing, unless the expert then overlooks the way.
    lasting = [n for n, move in enumerate(moves) if not _can_be_taken_back(views[n], move)]
    found: list[Fall] = []
    for n in [*lasting, *(n for n in range(len(moves)) if n not in lasting)]:
        if n not in lasting and sum(each.size for each in found) >= _ENOUGH * judged.loss:
            break
        # The move that the expert would have made is not to blame.
        if chances.outlook(views[n], effort).plan[:1] != (moves[n],):
            found.append(fall(n))
    return sorted(found, key=lambda each: -each.size) or [fall(len(moves) - 1)]


def _can_be_taken_back(view: View, move: Move) -> bool:
    if not (column_move := as_column_move(move)) or view.reveals(move):
        return False
    source, target, count = column_move
    up, completes = rules.move_face_up(visible_state(view).up, column_move)
    return not completes and (target, source, count) in rules.column_moves(up)
