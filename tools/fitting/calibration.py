"""Fits the correction that makes stated chances come true. Run it after any change to the expert.

    python -m tools.fitting.calibration

It is a logistic regression for each suit mode. The target of a position is its TD(lambda) return:
mostly the corrected chances later in its game, which vary far less than a win or a loss does.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from spider_widget.analysis import calibration
from tools.fitting import chance_games

FIRST_SEED = 1_000_000
TRACE = 0.85  # lambda, from one estimate to the next
RIDGE = 1.0  # pulls the weights towards no correction
ROUNDS = 60


def returns(chances, won):
    targets, later = [], float(won)
    for chance in reversed(chances):
        targets.append(later)
        later = TRACE * later + (1 - TRACE) * chance
    return targets[::-1]


def fit(games):
    """By Newton's method, with the targets worked out again at each step."""
    inputs = np.array([calibration.features(*each) for found, _ in games for each in found])
    ends = np.cumsum([len(found) for found, _ in games])[:-1]
    weights = unchanged = np.eye(inputs.shape[1])[0]
    for _ in range(ROUNDS):
        chances = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
        by_game = zip(np.split(chances, ends), games, strict=True)
        targets = np.concatenate([returns(part, won) for part, (_, won) in by_game])
        slope = inputs.T @ (targets - chances) - RIDGE * (weights - unchanged)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + RIDGE * np.eye(len(weights))
        weights = weights + 0.5 * np.linalg.solve(curvature, slope)
    return weights.round(4).tolist()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="in each suit mode")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cache", help="a folder that keeps the games of this expert")
    parser.add_argument("--output", type=Path, default=calibration.WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    seeds = range(FIRST_SEED, FIRST_SEED + options.games)
    weights = {
        suits: fit(chance_games.results(suits, seeds, options.jobs, options.cache))
        for suits in (1, 2, 4)
    }
    options.output.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
