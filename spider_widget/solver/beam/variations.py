"""Variations on the fitted weights. A deal that defeats one style often falls to another."""

import random
from functools import lru_cache

from spider_widget.compiled.compiler import Array

from . import fitted_weights
from .weights import Weights, tables

_HASTE = {1: (4.2, 1.4), 2: (3.7, 1.4), 4: (1.9, 1.4)}
"""By suits, for the first rounds. Most deals are easy enough to ask for a short win."""
_SUIT_TOLERANCE = 8
_CURIOSITY = 6
_JITTER = 3
_COSTS = Weights._fields[: Weights._fields.index("next_deal_share")]


@lru_cache(maxsize=32)
def tables_for(suits: int, round_number: int, thread: int) -> Array:
    """The tables that a thread uses in a round. They are the same in every search."""
    stages = [
        fitted_weights.OPENING,
        fitted_weights.MIDDLE,
        fitted_weights.LAST_DEAL,
        fitted_weights.ENDING,
    ]
    hastes = _HASTE[suits]
    if round_number < len(hastes):
        stages = [_hurried(weights, hastes[round_number]) for weights in stages]
    elif (round_number + thread) % 2 == 0:
        stages = [_dogged(weights) for weights in stages]
    if round_number or thread:
        stages = [_jittered(weights, f"{round_number} {thread}") for weights in stages]
    result = tables(*stages)
    # Slower, but a cramped position may turn on splitting a group, or on which twin is used.
    result["thorough"] = round_number >= len(hastes) and (round_number + thread) % 3 == 2
    return result


def _hurried(weights: Weights, haste: float) -> Weights:
    """With `haste` times the cost of a move: fewer wins, and shorter ones."""
    delay = weights.delay * haste
    filling = weights.filling + delay - weights.delay
    return weights._replace(delay=delay, debt=weights.debt * haste, filling=filling)


def _dogged(weights: Weights) -> Weights:
    """Digs for face-down cards, however many moves and mixed suits that takes."""
    return _hurried(weights, 0)._replace(
        other_suit=weights.other_suit - _SUIT_TOLERANCE,
        on_hidden=weights.on_hidden + _CURIOSITY,
        hidden_fit=weights.hidden_fit + _CURIOSITY,
    )


def _jittered(weights: Weights, seed: str) -> Weights:
    draw = random.Random(seed).random
    changes = {name: getattr(weights, name) + _JITTER * (2 * draw() - 1) for name in _COSTS}
    return weights._replace(**changes)
