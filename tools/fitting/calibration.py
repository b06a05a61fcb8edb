"""Fits the correction that makes stated chances come true. Run it after any change to the expert.

    python -m tools.fitting.calibration

It is a logistic regression for each suit mode. The target of a position is its game's result, less
the luck that came after it.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from spider_widget.analysis import calibration
from tools.fitting import chance_games

FIRST_SEED = 1_000_000
GAMES = {1: 150, 2: 400, 4: 1000}  # an easier mode has few chances far from certainty
RIDGE = 5.0  # pulls the weights towards no correction
ROUNDS = 30


def fit(games: list[list[chance_games.Case]]) -> list[float]:
    """By Newton's method."""
    cases = [case for game in games for case in game]
    inputs = np.array([calibration.features(case.estimate, case.stage) for case in cases])
    targets = np.array([case.won - case.later_luck for case in cases])
    weights = unchanged = np.eye(inputs.shape[1])[0]
    for _ in range(ROUNDS):
        chances = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
        slope = inputs.T @ (targets - chances) - RIDGE * (weights - unchanged)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + RIDGE * np.eye(len(weights))
        weights = weights + 0.5 * np.linalg.solve(curvature, slope)
    return [float(weight) for weight in weights.round(4)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suits", type=int, nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cache", help="a folder that keeps the games of this expert")
    parser.add_argument("--output", type=Path, default=calibration.WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    weights = json.loads(calibration.WEIGHTS_FILE.read_bytes())
    for suits in options.suits:
        seeds = range(FIRST_SEED, FIRST_SEED + GAMES[suits])
        weights[str(suits)] = fit(chance_games.cases(suits, seeds, options.jobs, options.cache))
    options.output.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
