"""Guesses how far a position is from a lesson's goal, to steer a search. It sees every card."""

from functools import lru_cache
from itertools import pairwise, repeat

from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import ACE, RANK_MASK
from spider_widget.engine.rules.rules import Layout

from .goals import GoalChecker

# The cost of untidiness, which stands in the way of any goal.
_OFF_SUIT = 3
_OUT_OF_SEQUENCE = 4
_FACE_DOWN = 6
_FILLED_COLUMN = 4
# The cost of what the goal still lacks.
_GOAL_STEP = 12
_RUN = 1000
_MISSING_LINK = 6
_CARD_IN_THE_WAY = 2
_OFF_THE_TABLE = 12
"""A card in the stock is as far off as one that lies under so many."""


class Distance:
    def __init__(self, checker: GoalChecker, run: bytes = b"") -> None:
        """`run` is the one to work towards first."""
        self._goal = goal = checker.goal
        self._start = checker.start.visible
        self._wanted = [read_cards(cards) for cards in (*goal.stacks, *goal.uncovered)]
        self._run = run

    def of(self, layout: Layout) -> int:
        goal, (face_down, up, _, completed) = self._goal, layout.visible
        cost = sum(map(_untidiness, up, face_down))
        if goal.turn_up:
            cost += _GOAL_STEP * max(0, goal.turn_up - sum(self._start.face_down) + sum(face_down))
        if goal.empty_columns:
            heights = sorted(map(_moves_to_clear, up, face_down))
            cost += _GOAL_STEP * sum(heights[: goal.empty_columns])
        if (runs := goal.runs - len(completed) + len(self._start.completed)) > 0:
            cost += _RUN * runs + (_cost_to_build(self._run, layout) if self._run else 0)
        for cards in self._wanted:
            cost += _cost_to_build(cards, layout)
        return cost


def distances(checker: GoalChecker) -> list[Distance]:
    """The guesses that are worth trying: for a run, one for each suit, the nearest first."""
    if not checker.goal.runs:
        return [Distance(checker)]
    visible, down, stock = checker.start
    aces = {card for card in b"".join((*down, *visible.up, stock)) if card & RANK_MASK == ACE}
    runs = [bytes(reversed(range(ace, ace + rules.RUN_LENGTH))) for ace in sorted(aces)]
    runs.sort(key=lambda run: _cost_to_build(run, checker.start))
    return [Distance(checker, run) for run in runs]


@lru_cache(maxsize=16384)
def _untidiness(pile: bytes, face_down: int) -> int:
    breaks = sum(
        _OFF_SUIT if rules.fits(over, under) else _OUT_OF_SEQUENCE
        for under, over in pairwise(pile)
        if under != over + 1
    )
    return breaks + _FACE_DOWN * face_down + (_FILLED_COLUMN if pile else 0)


@lru_cache(maxsize=16384)
def _moves_to_clear(pile: bytes, face_down: int = 0) -> int:
    return face_down + len(pile) - rules.suit_links([pile])


def _cost_to_build(cards: bytes, layout: Layout) -> int:
    """Of digging out the nearest copy of each card, and of joining each to the one before."""
    columns = map(_costs_in_column, repeat(cards), layout.down, layout.visible.up)
    return sum(map(min, *columns))


@lru_cache(maxsize=16384)
def _costs_in_column(cards: bytes, down: bytes, up: bytes) -> tuple[int, ...]:
    costs = []
    for number, card in enumerate(cards):
        depth = _OFF_THE_TABLE
        if card in up:
            depth = _moves_to_clear(up[up.rindex(card) :]) - 1
        elif card in down:
            depth = _moves_to_clear(up, len(down) - down.rindex(card))
        is_joined = cards[max(0, number - 1) : number + 1] in up
        costs.append(_CARD_IN_THE_WAY * depth + (0 if is_joined else _MISSING_LINK))
    return tuple(costs)
