"""The chance of a win from a view, and what a plan gives up against the expert's.

Every result follows from the arguments alone, so results are cached. The expert must be loaded.
"""

import math
import statistics
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spider_widget.compiled.cancelling import stop_if_cancelled
from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move
from spider_widget.expert.bot import new_plan

from . import calibration
from .endings import Ending, ending_of

_BATCH = 16  # rollouts
_TURN_UP_BATCHES = 2
_DEAL_BATCHES = 4  # ten new cards make a rollout far noisier than one does
_PLANS = 2  # how far a rollout looks ahead
_PART_DECK_PLANS = 12  # further, as the network that it ends in knows only whole decks
# A rollout's small search overlooks gains that an untidy plan has only put off, and so overstates
# its loss. A loss of this much is measured again, with a larger first search and other orders.
_DOUBTFUL_LOSS = 0.015
_LARGER_SEARCH = 5000
_MOST_BATCHES = 5
# That goes on while the standard error is above the first of these, unless the loss is clearly
# below the second.
_GOOD_ERROR = 0.015
_SMALL_LOSS = 0.03
_FAR_OVER = 2.5  # a first measure of this many times a limit is not all overstatement
_NOISE_MARGIN = 1.0  # a difference of fewer standard errors than this is no loss
_STEP = 0.005  # for the slope of the correction


class Outlook(NamedTuple):
    """The expert's plan, which is empty if it has none, and the chance of a win."""

    plan: tuple[Move, ...]
    chance: float


class Difference(NamedTuple):
    """A plan against the expert's."""

    loss: float
    error: float
    """The standard error of the difference, from the rollouts alone."""


@lru_cache(maxsize=512)
def plan_for(view: View, effort: float) -> tuple[Move, ...]:
    return new_plan(view, effort) or ()


@lru_cache(maxsize=512)
def outlook(view: View, effort: float) -> Outlook:
    moves = plan_for(view, effort)
    estimate = first_estimate(view, ending_of(visible_state(view), moves), effort)
    return Outlook(moves, _chance(view, estimate))


def first_estimate(view: View, ending: Ending, effort: float) -> float:
    """Before the correction."""
    return statistics.fmean(_rollouts(view, ending, range(_batches(ending)), effort))


def chance_after(view: View, plan: Sequence[Move], batches: range) -> float:
    """By those batches of rollouts alone, with the larger first search."""
    ending = ending_of(visible_state(view), plan)
    return _chance(view, statistics.fmean(_rollouts(view, ending, batches, 1, _LARGER_SEARCH)))


def completed(view: View, moves: Sequence[Move], effort: float) -> tuple[Move, ...]:
    """`moves`, and if they stop before a card shows, the expert's plan from there."""
    ending = ending_of(visible_state(view), moves)
    if ending.shows_cards:
        return tuple(moves)
    return (*moves, *plan_for(View(ending.table, unseen_codes(view)), effort))


def of_plan(view: View, moves: Sequence[Move], effort: float) -> float:
    """The chance after the moves, before any card that the last one shows."""
    ending = ending_of(visible_state(view), moves)
    if ending.shows_cards:
        return outlook(view, effort).chance - compare(view, moves, effort).loss
    return outlook(View(ending.table, unseen_codes(view)), effort).chance


def compare(view: View, moves: Sequence[Move], effort: float, limit: float = 0) -> Difference:
    """Both plans meet the same orders of the unseen cards, so that luck mostly cancels.

    With a `limit`, it measures only until it is clear which side of that the loss is on.
    """
    visible, (best_plan, chance) = visible_state(view), outlook(view, effort)
    best, other = ending_of(visible, best_plan), ending_of(visible, completed(view, moves, effort))
    if other.key == best.key or chance == 0:
        return Difference(0.0, 0.0)
    if not other.shows_cards:
        return Difference(0.0 if other.is_won else chance, 0.0)
    least = max(_batches(best), _batches(other))

    def measured(batches: range, first_search: int = 0) -> Difference:
        ours, theirs = (_rollouts(view, e, batches, effort, first_search) for e in (best, other))
        return _difference(view, ours, theirs)

    difference, error = measured(range(least))
    is_doubtful = difference > _DOUBTFUL_LOSS and difference + error > limit
    if limit and difference - 2 * error > _FAR_OVER * limit:
        is_doubtful = False
    for count in range(least // 2, _MOST_BATCHES + 1) if is_doubtful else ():
        difference, error = measured(range(least, least + count), _LARGER_SEARCH)
        if error < _GOOD_ERROR or difference + error < _SMALL_LOSS:
            break
        if limit and abs(difference - limit) > error:
            break
    # Noise that can only count against the player would add up, over a game, to a false loss.
    is_real = difference > _NOISE_MARGIN * error
    return Difference(min(difference, chance) if is_real else 0.0, error)


def _difference(view: View, best: list[float], other: list[float]) -> Difference:
    ours, theirs = statistics.fmean(best), statistics.fmean(other)
    middle = min(max((ours + theirs) / 2, 2 * _STEP), 1 - 2 * _STEP)
    slope = (_chance(view, middle + _STEP) - _chance(view, middle - _STEP)) / (2 * _STEP)
    gaps = [first - second - (ours - theirs) for first, second in zip(best, other, strict=True)]
    error = math.hypot(*gaps) / len(gaps)
    return Difference(_chance(view, ours) - _chance(view, theirs), abs(slope) * error)


def _batches(ending: Ending) -> int:
    return _DEAL_BATCHES if ending.deals else _TURN_UP_BATCHES


def _chance(view: View, estimate: float) -> float:
    stage, can_be_won = _kind_of_game(view)
    if not can_be_won:
        return 0.0
    return calibration.corrected(estimate, stage) if stage and 0 < estimate < 1 else estimate


@lru_cache(maxsize=8)
def _kind_of_game(view: View) -> tuple[calibration.Stage | None, bool]:
    """The stage, which part of a deck lacks, and whether the cards allow a win."""
    stage = calibration.stage_of(view) if calibration.is_whole_deck(view) else None
    return stage, calibration.makes_whole_runs(view)


def _rollouts(
    view: View, ending: Ending, batches: range, effort: float, first_search: int = 0
) -> list[float]:
    size = max(2, round(_BATCH * effort))
    if not ending.shows_cards:
        return [float(ending.is_won)] * size * len(batches)
    plans, unseen = _PLANS if _kind_of_game(view)[0] else _PART_DECK_PLANS, unseen_codes(view)
    spans = [range(size * n, size * (n + 1)) for n in batches]
    return [each for span in spans for each in _batch(ending, unseen, plans, span, first_search)]


@lru_cache(maxsize=4096)
def _batch(
    ending: Ending, unseen: bytes, plans: int, numbers: range, first_search: int
) -> tuple[float, ...]:
    from spider_widget.expert.rollouts import roll_out

    stop_if_cancelled()
    return roll_out(ending.table, ending.deals, unseen, plans, numbers, first_search)
