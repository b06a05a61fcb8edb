"""Finds the move that did a mistake's damage, and the shortest plan that would have avoided it."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move

from . import chances
from .endings import ending_of

Moves = tuple[Move, ...]

_LOSS_LEFT = 0.33
"""The share of a loss that a better plan may still give up. Under a half, to allow for noise."""
_MOST_TRIED = 6
"""From each search."""
_PLAYING_ON = 0.5
"""The share of the effort with which the expert plays on from the middle of a decision."""
_SHORT = 8
"""The larger search is worth its time only to shorten a plan of more moves than this."""
# In the network's log odds: how far a plan may be behind the best, and behind any shorter one.
_BEHIND_THE_BEST = 1.0
_BEHIND_A_SHORTER = 0.05


def after(view: View, moves: Sequence[Move]) -> View:
    """The moves show no card."""
    return View(ending_of(visible_state(view), moves).table, unseen_codes(view))


class Trial(NamedTuple):
    """Tries other plans against a decision that lost `loss`."""

    view: View
    loss: float
    effort: float

    def gives_up(self, plan: Moves) -> float:
        return chances.compare(self.view, plan, self.effort, _LOSS_LEFT * self.loss).loss

    def wins_back(self, plan: Moves) -> bool:
        return self.gives_up(plan) <= _LOSS_LEFT * self.loss

    def played_on(self, moves: Moves) -> Moves:
        """`moves`, which show no card, and then the expert's."""
        best = chances.outlook(self.view, self.effort).plan
        if best[: len(moves)] == moves:
            return best
        return moves + chances.plan_for(after(self.view, moves), _PLAYING_ON * self.effort)


def sound_moves(trial: Trial, moves: Moves) -> int:
    """How many of `moves` came before the one after which most of the loss could not be won back.

    A move that could be taken back loses nothing, since the expert plays on from each.
    """
    sound, spoiled = 0, len(moves)
    while spoiled - sound > 1:
        middle = (sound + spoiled) // 2
        if trial.wins_back(trial.played_on(moves[:middle])):
            sound = middle
        else:
            spoiled = middle
    return sound


def shortest(trial: Trial, sound: Moves, key_move: Move) -> Moves:
    """From the `sound` moves on, a plan that ends as cards show, and wins most of the loss back."""
    start, experts = after(trial.view, sound), trial.played_on(sound)
    most, tried = len(experts) - len(sound) - 1, set[Hashable]()
    for is_deep in (False, True) if most >= _SHORT else (False,):
        plans = _promising(start, trial.effort, is_deep, tried) if most > 0 else ()
        shorter = (plan for plan in plans if len(plan) <= most and plan[0] != key_move)
        for plan in islice(shorter, _MOST_TRIED):
            if trial.wins_back(sound + plan):
                return sound + plan
    return experts


def still_sound(trial: Trial, moves: Moves, sound: int, plan: Moves) -> int:
    """Goes on past any move that leaves `plan` as good as it was, which the expert overlooked."""
    touched = {column for move in plan for column in (move.source, move.target)}
    for move in moves[sound:-1]:
        is_apart = touched.isdisjoint((move.source, move.target, None))
        if not (is_apart and trial.wins_back(moves[: sound + 1] + plan)):
            break
        sound += 1
    return sound


def _promising(view: View, effort: float, is_deep: bool, tried: set[Hashable]) -> Iterator[Moves]:
    from spider_widget.expert.planning import plans_by_length

    plans = plans_by_length(view, effort, _BEHIND_THE_BEST, is_deep=is_deep)
    bar = -math.inf
    for moves, value in plans:
        if value > bar:
            bar = max(bar, value - _BEHIND_A_SHORTER)
            if (key := ending_of(visible_state(view), moves).key) not in tried:
                tried.add(key)
                yield moves
