"""The scoring function, as weights and as the tables that compiled code reads.

Each card costs something for what it lies on, unless that is the next card up in its suit. Each
uncovered card costs a little too. A position's score is the sum, and lower is better.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.compiled.state import HIDDEN
from spider_widget.engine.rules.cards import ACE, KING, RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, STOCK_DEALS

_MAX_COST = 100  # keeps any score within 16 bits


class Weights(NamedTuple):
    """A weight named `*_slope` is the difference that a rank makes, from Ace to King."""

    # A card on the next rank up
    other_suit: float
    other_suit_slope: float
    hidden_fit: float  # added if that card is face down
    # A misplaced card, on a still higher rank
    on_higher: float
    on_higher_in_suit: float  # added in one suit
    # A misplaced card, on its own rank or a lower one
    on_lower: float
    on_lower_in_suit: float  # added in one suit
    on_equal: float  # added for its own rank
    on_next_lower: float  # added for the very next rank
    # Added for any misplaced card
    king: float
    on_hidden: float
    card_slope: float
    covered_slope: float
    distance_slope: float
    # A card on the floor
    floor: float
    floor_slope: float
    king_on_floor: float
    # An uncovered card
    top_ace: float
    top_slope: float
    next_deal_share: float  # how much of the next dealt card's cost counts before the deal
    # Scoring a deal
    deal_fit_discount: float  # how much less a dealt card costs if it fits on another that is dealt
    gap_fill_cost: float  # the cost of filling an empty column and dealing onto it
    move_cost: float  # the cost of each move made before dealing
    carried_move_cost: float  # the same, as it still counts after the deal
    # The beam
    patience: float  # how many moves to try without a new best score
    width_share: float  # how much of the width a layer may use
    deal_width_share: float  # the same, just after a deal
    cluster_limit: float  # the most states from one cluster in a layer, divided by sqrt(width)
    deal_cluster_limit: float  # the same, just after a deal


COSTS = Weights._fields[: Weights._fields.index("next_deal_share")]
"""The weights that make up the costs of cards. Compiled code reads the others one by one."""
_INTEGER_WEIGHTS = ("deal_fit_discount", "gap_fill_cost", "patience")
_FLOAT_WEIGHTS = [name for name in Weights._fields if name not in COSTS + _INTEGER_WEIGHTS]

SCORE_TABLE = np.dtype(
    [
        ("cost", np.int8, (HIDDEN, 2 * HIDDEN)),  # by the faces of a card and what it lies on
        # `scoring.with_deal_scores` fills in these two, by column and uncovered face.
        ("top_score", np.int16, (COLUMNS, HIDDEN)),
        ("deal_score", np.int16, (COLUMNS, HIDDEN)),  # what the next deal adds to a score
        ("top_cost", np.int16, HIDDEN),
        ("thorough", np.bool_),  # whether to try every move, and tell duplicate cards apart
        *[(name, np.int64) for name in _INTEGER_WEIGHTS],
        *[(name, np.float64) for name in _FLOAT_WEIGHTS],
    ],
    align=True,
)


def tables(opening: Weights, middle: Weights, last_deal: Weights, ending: Weights) -> Array:
    """Tables by the number of deals left: the weights are for 5, 3, 1 and 0, and 4 and 2 blend."""
    stages = ending, last_deal, _blend(last_deal, middle), middle, _blend(middle, opening), opening
    result = np.zeros(STOCK_DEALS + 1, SCORE_TABLE)
    for table, weights in zip(result, stages, strict=True):
        table["cost"] = _costs(weights)
        table["top_cost"] = _top_costs(weights)
        for name in _INTEGER_WEIGHTS:
            table[name] = max(round(getattr(weights, name)), 0)
        for name in _FLOAT_WEIGHTS:
            table[name] = max(getattr(weights, name), 0)
    return result


def _blend(first: Weights, second: Weights) -> Weights:
    return Weights._make((a + b) / 2 for a, b in zip(first, second, strict=True))


def _scaled_rank(rank: Array) -> Array:
    return rank / KING - 0.5


def _costs(w: Weights) -> Array:
    face, below = np.ogrid[:HIDDEN, : 2 * HIDDEN]
    rank, below_rank = face & RANK_MASK, below & RANK_MASK
    in_suit, hidden = face - rank == below % HIDDEN - below_rank, below >= HIDDEN
    floor = np.where(rank == KING, w.king_on_floor, w.floor + w.floor_slope * _scaled_rank(rank))
    fit = (
        ~in_suit * (w.other_suit + w.other_suit_slope * _scaled_rank(rank)) + w.hidden_fit * hidden
    )
    misfit = (
        (below_rank > rank) * (w.on_higher + w.on_higher_in_suit * in_suit)
        + (below_rank <= rank) * (w.on_lower + w.on_lower_in_suit * in_suit)
        + (below_rank == rank) * w.on_equal
        + (below_rank == rank - 1) * w.on_next_lower
        + (rank == KING) * w.king
        + hidden * w.on_hidden
        + _scaled_rank(rank) * w.card_slope
        + _scaled_rank(below_rank) * w.covered_slope
        + _scaled_rank(abs(rank - below_rank)) * w.distance_slope
    )
    costs: Array = np.select([below == 0, below_rank == rank + 1], [floor, fit], misfit)
    return costs.round().clip(0, _MAX_COST)


def _top_costs(w: Weights) -> Array:
    rank = np.arange(HIDDEN) & RANK_MASK
    costs = w.top_ace * (rank == ACE) + w.top_slope * _scaled_rank(rank)
    return np.where(rank, costs.round(), 0)
