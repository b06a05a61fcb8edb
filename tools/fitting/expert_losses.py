"""What the network learns from one recorded plan. `expert_games` names the plan's positions.

- CHOSEN's chance should be the plan's target.
- ALTERNATIVE's chance should differ from it by the plan's margin.
- ON_LINE's value for playing on should be what the search went on to find, and above OFF_LINE's.
"""

import math
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, plain_int
from spider_widget.compiled.simd import WIDTH, new_rows
from spider_widget.compiled.state import STATE
from spider_widget.engine.rules import shuffle
from spider_widget.engine.rules.rules import COLUMNS
from spider_widget.expert import rows
from spider_widget.expert.card_counts import CARD_COUNTS, count_cards, pack_visible
from spider_widget.expert.column_features import COLUMN_INFO
from spider_widget.expert.tree import END_DEAL, END_WIN, TREE_NODE
from tools.fitting.expert_games import (
    ABSENT,
    ALTERNATIVE,
    CHOSEN,
    OFF_LINE,
    ON_LINE,
    POSITIONS,
    ROOT,
)
from tools.fitting.expert_samples import (
    SAMPLE_SIZE,
    WORKING_ROWS,
    add_gradients,
    jit,
    value_of_sample,
    write_sample,
)

ERRORS = "chance", "margin", "order"


class Losses(NamedTuple):
    """The weights of the losses, that of CHOSEN's chance being 1."""

    margin: float
    deal_margin: float = 0.6  # as a share of `margin`: luck cancels less over ten cards
    line: float = 0.15
    order: float = 0.03
    order_scale: float = 0.15  # in log odds: a lead of this much makes ON_LINE e times as likely


class Desk(NamedTuple):
    """Memory for working on one plan."""

    states: Array
    faces: Array
    counts: Array
    nodes: Array
    columns: Array
    samples: Array
    working: Array
    errors: Array


def new_desk() -> Desk:
    return Desk(
        np.zeros(1, STATE),
        pack_visible(shuffle.shuffled(1, 0).visible)[1],
        np.zeros(1, CARD_COUNTS),
        np.zeros(1, TREE_NODE),
        np.zeros(COLUMNS, COLUMN_INFO),
        np.zeros((POSITIONS, SAMPLE_SIZE), np.int16),
        new_rows(POSITIONS * WORKING_ROWS).reshape(POSITIONS, WORKING_ROWS, WIDTH),
        np.zeros(len(ERRORS)),
    )


@jit
def copy_into(target: Array, source: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@jit
def sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-value))


@jit
def use_of(plan: Struct, position: int) -> int:
    if position >= ON_LINE:
        return rows.PLAYING_ON
    return rows.DEALING if plan.endpoint == END_DEAL else rows.TURNING_UP


@jit
def lay_out(desk: Desk, plan: Struct) -> None:
    copy_into(desk.faces, plan.faces)
    copy_into(desk.states[0].words, plan.words[ROOT])
    count_cards(desk.states, desk.faces, plan.unseen[: plan.unseen_count], desk.counts)


@jit
def forward(weights: Array, desk: Desk, plan: Struct, position: int) -> float:
    node, counts, use = desk.nodes[0], desk.counts[0], use_of(plan, position)
    copy_into(node.state.words, plan.words[position])
    node.runs = plan.runs[position]
    write_sample(node, desk.columns, desk.faces, counts, use, desk.samples[position])
    return value_of_sample(weights, desk.samples[position], counts, use, desk.working[position])


@jit
def backward(
    weights: Array, gradients: Array, desk: Desk, plan: Struct, position: int, error: float
) -> None:
    sample, working = desk.samples[position], desk.working[position]
    use = use_of(plan, position)
    add_gradients(weights, gradients, sample, desk.counts[0], use, working, np.float32(error))


@jit
def learn_endpoints(
    weights: Array, gradients: Array, desk: Desk, plan: Struct, losses: Losses
) -> None:
    chance, pull = sigmoid(forward(weights, desk, plan, plain_int(CHOSEN))), 0.0
    if plan.runs[ALTERNATIVE] != ABSENT:
        other = sigmoid(forward(weights, desk, plan, plain_int(ALTERNATIVE)))
        error = other - chance - plan.margin
        pull = losses.margin * error * (losses.deal_margin if plan.endpoint == END_DEAL else 1)
        backward(weights, gradients, desk, plan, plain_int(ALTERNATIVE), pull)
        desk.errors[1] += error**2
    backward(weights, gradients, desk, plan, plain_int(CHOSEN), chance - plan.target - pull)
    desk.errors[0] += (chance - plan.target) ** 2


@jit
def learn_line(weights: Array, gradients: Array, desk: Desk, plan: Struct, losses: Losses) -> None:
    value, pull = forward(weights, desk, plan, plain_int(ON_LINE)), 0.0
    if plan.runs[OFF_LINE] != ABSENT:
        lead = value - forward(weights, desk, plan, plain_int(OFF_LINE))
        error = sigmoid(-lead / losses.order_scale)
        pull = losses.order * error
        backward(weights, gradients, desk, plan, plain_int(OFF_LINE), pull)
        desk.errors[2] += error**2
    error = losses.line * (sigmoid(value) - plan.chance)
    backward(weights, gradients, desk, plan, plain_int(ON_LINE), error - pull)


@jit
def add_batch(
    weights: Array, gradients: Array, desk: Desk, plans: Array, chosen: Array, losses: Losses
) -> None:
    """Adds the gradients for these plans, and their squared errors to the desk's."""
    for index in range(len(chosen)):
        plan = plans[chosen[index]]
        lay_out(desk, plan)
        if plan.endpoint != END_WIN:
            learn_endpoints(weights, gradients, desk, plan, losses)
        if index % 2:  # half as many are enough
            learn_line(weights, gradients, desk, plan, losses)
