"""Finds some way to a goal that is too far off for `search`. It proves nothing.

It is a beam search in plain Python, as JupyterLite has no Numba, and it sees every card.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise

from spider_widget.engine.core import rules
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.rules import Layout
from spider_widget.engine.formats.position_text import read_cards

from .goals import GoalChecker
from .search import LinkedMoves, position_key, successors, unlinked

MAX_POSITIONS = 1_500_000
_FIRST_WIDTH = 16
_WIDENING = 3
_MAX_DEPTH = 250

# What a position's distance from the goal is made of.
_OFF_SUIT = 3
_OUT_OF_SEQUENCE = 4
_FACE_DOWN = 6
_FILLED_COLUMN = 4
_GOAL_STEP = 6

_Entry = tuple[int, int, Layout, LinkedMoves]


def find_a_way(checker: GoalChecker) -> tuple[Move, ...] | None:
    """Tries wider and wider beams. It counts positions, not time, so every machine agrees."""
    budget, width = iter(range(MAX_POSITIONS)), _FIRST_WIDTH
    distance = _Distance(checker)
    while width < MAX_POSITIONS and next(budget, None) is not None:
        if moves := _beam(checker, distance, width, budget):
            return moves
        width *= _WIDENING
    return None


def _beam(
    checker: GoalChecker, distance: "_Distance", width: int, budget: Iterator[int]
) -> tuple[Move, ...] | None:
    beam: list[_Entry] = [(0, 0, checker.start, None)]
    seen: set[Hashable] = {position_key(checker.start)}
    for _ in range(_MAX_DEPTH):
        # A deal always looks worse than none, so each number of deals has a beam of its own.
        by_deals: dict[int, dict[Hashable, _Entry]] = defaultdict(dict)
        for _, _, layout, linked in beam:
            for column_move, after in successors(layout):
                if (number := next(budget, None)) is None:
                    return None
                key, rivals = position_key(after), by_deals[after.visible.deals_left]
                if key in seen or key in rivals:
                    continue
                if checker.met(after.visible):
                    return unlinked((linked, column_move))
                rivals[key] = distance.of(after), number, after, (linked, column_move)
        beam = [e for rivals in by_deals.values() for e in heapq.nsmallest(width, rivals.values())]
        seen.update(position_key(layout) for _, _, layout, _ in beam)
    return None


class _Distance:
    """A guess at how far off the goal is: how untidy the table is, and what the goal lacks."""

    def __init__(self, checker: GoalChecker) -> None:
        self._goal = goal = checker.goal
        self._start = checker.start.visible
        self._wanted = [read_cards(cards) for cards in (*goal.stacks, *goal.uncovered)]

    def of(self, layout: Layout) -> int:
        goal, (face_down, up, _, completed) = self._goal, layout.visible
        steps = 0
        if goal.turn_up:
            steps += 2 * max(0, goal.turn_up - sum(self._start.face_down) + sum(face_down))
        if goal.empty_columns:
            heights = sorted(map(_moves_to_clear, up, face_down))
            steps += 2 * sum(heights[: goal.empty_columns])
        if runs := max(0, goal.runs - len(completed) + len(self._start.completed)):
            steps += runs * (rules.RUN_LENGTH + 3) - max(map(rules.group_length, up))
        for cards in self._wanted:
            steps += _steps_to_build(cards, layout)
        return sum(map(_untidiness, up, face_down)) + _GOAL_STEP * steps


@lru_cache(maxsize=16384)
def _untidiness(pile: bytes, face_down: int) -> int:
    breaks = sum(
        _OFF_SUIT if rules.fits(over, under) else _OUT_OF_SEQUENCE
        for under, over in pairwise(pile)
        if under != over + 1
    )
    return breaks + _FACE_DOWN * face_down + _FILLED_COLUMN * bool(pile)


@lru_cache(maxsize=16384)
def _moves_to_clear(pile: bytes, face_down: int = 0) -> int:
    return face_down + len(pile) - rules.suit_links([pile])


def _steps_to_build(cards: bytes, layout: Layout) -> int:
    """The digging that it takes to uncover a card, or to make each missing link of a stack."""
    if len(cards) == 1:
        return _digging(cards[0], layout)
    return sum(
        2 + _digging(under, layout) + _digging(over, layout)
        for under, over in pairwise(cards)
        if not any(bytes((under, over)) in pile for pile in layout.visible.up)
    )


def _digging(card: int, layout: Layout) -> int:
    """The groups and face-down cards that lie on the nearest copy of `card`."""
    least = rules.RUN_LENGTH  # if it is only in the stock
    for down, up in zip(layout.down, layout.visible.up, strict=True):
        if card in up:
            least = min(least, _moves_to_clear(up[up.rindex(card) + 1 :]))
        elif card in down:
            least = min(least, _moves_to_clear(up, len(down) - 1 - down.rindex(card)))
    return least
