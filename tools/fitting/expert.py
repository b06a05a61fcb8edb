"""Fits the expert's network by self-play.

    python -m tools.fitting.expert FOLDER
    python -m tools.fitting.expert OTHER_FOLDER --start FOLDER/weights.npy

The first fit starts from random weights. The second goes on from those of the first, with larger
searches late in the game, so that it learns the values of a player who is more like the expert.

Each round plays some games with a small search, and learns from plans drawn from recent games. A
running average of the weights does the playing, and is saved as FOLDER/weights.npy. The folder also
holds a checkpoint, from which the same command goes on if it is stopped.
"""

import argparse
import time
from collections import defaultdict
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.expert.network import Weights
from spider_widget.expert.search import tree_for
from tools.fitting.expert_games import PLAN, PlayedGame, Rules, largest_search, play
from tools.fitting.expert_learning import Learner
from tools.fitting.expert_losses import Losses

ROUNDS_PER_CHECKPOINT = 10
REPLAYS = 12  # plans learnt from, for each one played
MOST_PLANS = 3_000_000  # that are kept
PLANS_PER_GAME = 40  # roughly


class Recipe(NamedTuple):
    first_seed: int
    """Above every seed that is used for a measurement."""
    suits: tuple[int, ...]
    """Played in turn."""
    recent: float
    """The share of all plans so far that are drawn from."""
    schedule: dict[str, dict[float, float]]
    """Each setting, by the share of the rounds that have been played. It changes evenly between."""


FIRST_FIT = Recipe(
    first_seed=10_000_000,
    suits=(4, 2, 4, 2, 4, 1, 4, 2),
    recent=0.3,
    schedule={
        "budget": {0: 100, 0.05: 200, 0.3: 400, 1: 600},
        "late_budget": {0: 0},
        "trace": {0: 0.9, 0.1: 0.8, 1: 0.75},
        "win_share": {0: 0.3, 0.03: 0.6, 0.15: 0.85, 0.5: 0.95},
        "margin": {0: 0, 0.02: 2, 0.2: 6},
        "rate": {0: 1e-3, 0.1: 6e-4, 0.5: 4e-4, 1: 1e-5},
    },
)
SECOND_FIT = Recipe(
    first_seed=30_000_000,
    suits=(4, 2, 4, 4, 4, 2, 4, 4, 4, 1, 4, 4, 4, 2, 4, 4),
    recent=0.6,
    schedule={
        "budget": {0: 600},
        "late_budget": {0: 5000},
        "trace": {0: 0.8},
        "win_share": {0: 0.95},
        "margin": {0: 6},
        "rate": {0: 1e-5, 0.15: 2e-4, 0.5: 2e-4, 1: 1e-5},
    },
)


class Fit:
    def __init__(self, folder: Path, rounds: int, games: int, start: Path | None = None) -> None:
        self.folder, self.rounds, self.games = folder, rounds, games
        self.recipe = SECOND_FIT if start else FIRST_FIT
        self.learner = Learner(np.random.default_rng(0), np.load(start) if start else None)
        self.done = np.zeros(2, np.int64)  # rounds and plans
        self.memory = {"done": self.done, **self.learner.memory}
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / "checkpoint.npz").exists():
            for name, values in np.load(folder / "checkpoint.npz").items():
                self.memory[name][:] = values
        file, size = folder / "plans.npy", min(MOST_PLANS, PLANS_PER_GAME * games * rounds)
        plans = np.lib.format.open_memmap(file, "r+" if file.exists() else "w+", PLAN, (size,))
        self.plans = np.asarray(plans)

    def save(self) -> None:
        np.save(self.folder / "weights.npy", self.learner.average.astype(np.float16))
        # mypy cannot tell that no array is named "allow_pickle".
        np.savez(self.folder / "next.npz", **self.memory)  # type: ignore[arg-type]
        (self.folder / "next.npz").replace(self.folder / "checkpoint.npz")

    def play(self, rules: Rules, seed: int) -> PlayedGame:
        weights, suits = Weights.of(self.learner.average), self.recipe.suits
        tree = tree_for(weights, largest_search(rules.budget, rules.late_budget))
        return play(tree, suits[seed % len(suits)], seed, rules)

    def setting(self, name: str) -> float:
        """Its value in this round."""
        points, share = self.recipe.schedule[name], int(self.done[0]) / self.rounds
        return float(np.interp(share, list(points), list(points.values())))

    @property
    def draws(self) -> int:
        return REPLAYS * PLANS_PER_GAME * self.games

    @property
    def recent(self) -> int:
        """How many of the latest plans are drawn from."""
        count = int(self.done[1])
        return min(max(int(self.recipe.recent * count), self.draws // 4), count, len(self.plans))

    def learn(self) -> Array | float:
        number, count = self.done
        if not count:
            return 0
        ages = np.random.default_rng(number).integers(self.recent, size=self.draws)
        chosen, losses = (count - 1 - ages) % len(self.plans), Losses(self.setting("margin"))
        return self.learner.train(self.plans, chosen, self.setting("rate"), losses)

    def play_games(self, threads: Executor, number: int) -> list[PlayedGame]:
        """Those of the round with that number."""
        budget, trace, win_share, late_budget = map(self.setting, Rules._fields[:4])
        play_seed = partial(self.play, Rules(int(budget), trace, win_share, int(late_budget)))
        first = self.recipe.first_seed + int(number) * self.games
        return list(threads.map(play_seed, range(first, first + self.games)))

    def store(self, games: list[PlayedGame]) -> None:
        plans = np.concatenate([plans for plans, _ in games], dtype=PLAN)
        self.plans[(self.done[1] + np.arange(len(plans))) % len(self.plans)] = plans
        self.done[1] += len(plans)

    def replace_plans(self, threads: Executor) -> None:
        """For a checkpoint without its plans. Learning from a few new ones would overfit them."""
        count, number = self.done[1], self.done[0]
        self.done[1] -= self.recent
        while self.done[1] < count:
            number -= 1
            self.store(self.play_games(threads, number))

    def play_round(self, threads: Executor) -> tuple[list[PlayedGame], Array | float]:
        """Returns the games and the errors. Learning overlaps playing, so it is a round behind."""
        learning = threads.submit(self.learn)
        games, errors = self.play_games(threads, self.done[0]), learning.result()
        self.learner.update_average()
        self.store(games)
        self.done[0] += 1
        return games, errors

    def run(self, threads: Executor) -> None:
        began = time.monotonic()
        results: defaultdict[int, list[bool]] = defaultdict(list)
        if not self.plans[(self.done[1] - 1) % len(self.plans)]["suits"]:
            self.replace_plans(threads)
        while self.done[0] < self.rounds:
            games, errors = self.play_round(threads)
            for plans, chance in games:
                results[plans["suits"][0]].append(chance > 0.5)
            if self.done[0] % ROUNDS_PER_CHECKPOINT == 0 or self.done[0] == self.rounds:
                self.save()
                won = " ".join(f"{np.mean(results.pop(suits)):.1%}" for suits in sorted(results))
                when = f"round {self.done[0]}, {time.monotonic() - began:.0f} s"
                print(f"{when}: won {won}, errors {np.round(errors, 5)}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("folder", type=Path, help="for the weights and the checkpoint: up to 3 GB")
    add("--start", type=Path, help="the weights to go on from")
    add("--rounds", type=int, default=440)
    add("--games", type=int, default=240, help="in a round")
    add("--threads", type=int, default=2, help="the result is the same for any number")
    options = parser.parse_args(arguments)
    with ThreadPoolExecutor(options.threads) as threads:
        Fit(options.folder, options.rounds, options.games, options.start).run(threads)


if __name__ == "__main__":
    main()
