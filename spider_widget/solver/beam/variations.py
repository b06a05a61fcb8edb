"""Variations on the fitted weights. A deal that one set fails on is often won by another."""

import random
from functools import lru_cache

from spider_widget.compiled.compiler import Array

from . import fitted_weights
from .weights import COSTS, Weights, tables

_MOVE_COST_FACTORS = {1: (4.2, 1.4), 2: (3.7, 1.4), 4: (1.9, 1.4)}
"""By suits, for the first rounds. Most deals are easy enough to search for a short win."""
_OTHER_SUIT_DISCOUNT = 8
_FACE_DOWN_PENALTY = 6
_MAX_NOISE = 3


@lru_cache(maxsize=32)
def tables_for(suits: int, round_number: int, thread: int) -> Array:
    """The tables that a thread uses in a round. They are the same in every search."""
    stages = [
        fitted_weights.OPENING,
        fitted_weights.MIDDLE,
        fitted_weights.LAST_DEAL,
        fitted_weights.ENDING,
    ]
    factors = _MOVE_COST_FACTORS[suits]
    if round_number < len(factors):
        stages = [_scale_move_cost(weights, factors[round_number]) for weights in stages]
    elif (round_number + thread) % 2 == 0:
        stages = [_favour_turn_ups(weights) for weights in stages]
    if round_number or thread:
        stages = [_add_noise(weights, f"{round_number} {thread}") for weights in stages]
    result = tables(*stages)
    # Slower, but a tight position may need a split group, or one particular duplicate card.
    result["thorough"] = round_number >= len(factors) and (round_number + thread) % 3 == 2
    return result


def _scale_move_cost(weights: Weights, factor: float) -> Weights:
    """Multiplies the cost of a move. A higher `factor` gives fewer wins, and shorter ones."""
    move_cost = weights.move_cost * factor
    gap_fill_cost = weights.gap_fill_cost + move_cost - weights.move_cost
    return weights._replace(
        move_cost=move_cost,
        carried_move_cost=weights.carried_move_cost * factor,
        gap_fill_cost=gap_fill_cost,
    )


def _favour_turn_ups(weights: Weights) -> Weights:
    """Favours turning up cards, however many moves and mixed suits that takes."""
    return _scale_move_cost(weights, 0)._replace(
        other_suit=weights.other_suit - _OTHER_SUIT_DISCOUNT,
        on_hidden=weights.on_hidden + _FACE_DOWN_PENALTY,
        hidden_fit=weights.hidden_fit + _FACE_DOWN_PENALTY,
    )


def _add_noise(weights: Weights, seed: str) -> Weights:
    draw = random.Random(seed).random
    changes = {name: getattr(weights, name) + _MAX_NOISE * (2 * draw() - 1) for name in COSTS}
    return weights._replace(**changes)
