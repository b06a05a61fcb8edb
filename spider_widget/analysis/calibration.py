"""Turns what rollouts say into the chance that the expert wins.

Rollouts end in the network's estimate, which is for a weaker player than the expert. The correction
is a logistic curve for each suit mode. `python -m tools.fitting.calibration` writes its weights.
"""

import json
import math
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_widget.engine.positions.position import layout_of, unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules, shuffle
from spider_widget.engine.rules.rules import DECK_SIZE, RUN_LENGTH

WEIGHTS_FILE = Path(__file__).with_name("calibration.json")
_EDGE = 1e-4  # keeps log odds finite


class Stage(NamedTuple):
    """What the correction depends on."""

    suits: int
    unseen: int
    deals_left: int


def stage_of(view: View) -> Stage:
    visible, unseen = visible_state(view), unseen_codes(view)
    return Stage(shuffle.suit_mode_of(visible, unseen), len(unseen), visible.deals_left)


def cards_left(view: View) -> int:
    return rules.cards_on_table(visible_state(view)) + rules.COLUMNS * view.deals_left


def makes_whole_runs(view: View) -> bool:
    """If not, no play can win."""
    return rules.runs_to_make(layout_of(view.sample(0))) * RUN_LENGTH == cards_left(view)


def is_whole_deck(view: View) -> bool:
    """Whether these are the cards of an ordinary game, for which alone the correction holds."""
    sizes = Counter(card.suit for cards in (*view.columns, view.unseen) for card in cards)
    sizes.update(view.completed * RUN_LENGTH)
    return sizes.total() == DECK_SIZE and len(set(sizes.values())) == 1 and makes_whole_runs(view)


def features(estimate: float, stage: Stage) -> list[float]:
    share = min(max(estimate, _EDGE), 1 - _EDGE)
    odds = math.log(share / (1 - share))
    by_stage = 1, stage.unseen / DECK_SIZE, stage.deals_left == 0
    # The second term lets the slope differ between a game that is being won and one being lost.
    return [term * factor for term in (odds, min(odds, 0), 1) for factor in by_stage]


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def corrected(estimate: float, stage: Stage) -> float:
    terms = zip(_weights()[str(stage.suits)], features(estimate, stage), strict=True)
    return 0.5 + 0.5 * math.tanh(sum(weight * feature for weight, feature in terms) / 2)
