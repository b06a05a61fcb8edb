"""Fits the solver's weights by an evolution strategy, on seeds from 100,000 up.

    python -m tools.fitting.solver --seconds 300 --width 128

It starts from `spider_widget/solver/beam/fitted_weights.py` and rewrites that file. Each sample
perturbs all the weights at random, and plays a few deals with the perturbation and with its
opposite. The weights then move towards whichever did better.
"""

import argparse
import itertools
import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spider_widget import Position
from spider_widget.compiled import state
from spider_widget.compiled.compiler import Array
from spider_widget.engine.positions.position import layout_of
from spider_widget.solver.beam import beam_search, fitted_weights
from spider_widget.solver.beam.weights import Weights, tables

STAGE_NAMES = ("OPENING", "MIDDLE", "LAST_DEAL", "ENDING")
NOISE_SCALES = dict.fromkeys(Weights._fields, 2.0) | {
    **{name: 3.0 for name in Weights._fields if name.endswith(("slope", "in_suit"))},
    "next_deal_share": 0.08,
    "gap_fill_cost": 4.0,
    "move_cost": 0.4,
    "carried_move_cost": 0.4,
    "patience": 1.2,
    "width_share": 0.07,
    "deal_width_share": 0.1,
    "cluster_limit": 0.07,
    "deal_cluster_limit": 0.07,
}
SAMPLES = 24
DEALS_PER_SAMPLE = 6
STATES_PER_STEP = 10  # making a state takes about as long as scoring this many


def reward(weights: Array, deals: list[tuple[Array, Array]], options: argparse.Namespace) -> float:
    """The share of deals won, less a price for each move and for the work done."""
    table = tables(*map(Weights._make, weights))
    score, work = 0.0, 0
    for start, faces in deals:
        line, states, steps = beam_search.run_beam(
            start, faces, table, options.width, np.zeros(1, bool)
        )
        score += 0 if line is None else 1 + options.move_price * (160 - len(line))
        work += states + STATES_PER_STEP * steps
    work_cost: float = options.work_price * math.log(work / len(deals) / 1e5)
    return score / len(deals) - work_cost


def estimate_gradient(
    weights: Array, seeds: Iterator[int], rng: np.random.Generator, options: argparse.Namespace
) -> tuple[Array, float]:
    """The direction in which the weights did better, and their mean reward."""
    scale = np.array([NOISE_SCALES[name] for name in Weights._fields])
    direction, total = np.zeros_like(weights), 0.0
    for _ in range(SAMPLES):
        # Half of a perturbation is shared by all the stages, which mostly want the same.
        perturbation = (
            scale * (rng.normal(size=weights.shape) + rng.normal(size=len(scale))) / 2**0.5
        )
        positions = [Position.shuffled(4, next(seeds)) for _ in range(DEALS_PER_SAMPLE)]
        deals = [state.pack(layout_of(position)) for position in positions]
        more, less = (reward(weights + sign * perturbation, deals, options) for sign in (1, -1))
        direction += perturbation * (more - less) / SAMPLES
        total += (more + less) / 2 / SAMPLES
    return direction, total


def save(weights: Array) -> None:
    lines = ['"""Weights for each stage of the game, written by tools/fitting/solver.py."""']
    lines += ["", "from .weights import Weights", ""]
    for name, row in zip(STAGE_NAMES, weights, strict=True):
        values = [
            f"    {key}={value:.2f}," for key, value in zip(Weights._fields, row, strict=True)
        ]
        lines += [f"{name} = Weights(", *values, ")"]
    Path(fitted_weights.__file__).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--width", type=int, default=128)
    parser.add_argument("--rate", type=float, default=4)
    parser.add_argument("--move-price", type=float, default=0.009)
    parser.add_argument("--work-price", type=float, default=0.2)
    parser.add_argument("--first-seed", type=int, default=100_000)
    options = parser.parse_args()
    weights = np.array([getattr(fitted_weights, name) for name in STAGE_NAMES], float)
    seeds, rng = itertools.count(options.first_seed), np.random.default_rng(options.first_seed)
    end, rewards = time.monotonic() + options.seconds, []
    while (left := (end - time.monotonic()) / options.seconds) > 0:
        direction, mean = estimate_gradient(weights, seeds, rng, options)
        weights += options.rate * min(1, 0.1 + 2 * left) * direction
        rewards.append(mean)
        if len(rewards) % 20 == 0:
            print(f"round {len(rewards)}: reward {np.mean(rewards[-20:]):.3f}", flush=True)
    save(weights)


if __name__ == "__main__":
    main()
