"""Fits the expert's network by self-play, from random weights.

    python -m tools.fitting.expert FOLDER

Each round plays some games with a small search, and learns from plans drawn from recent games. A
running average of the weights does the playing, and is saved as FOLDER/weights.npy. The folder also
holds a checkpoint, from which the same command goes on if it is stopped.
"""

import argparse
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from spider_widget.expert.search import tree_for
from tools.fitting.expert_games import PLAN, Rules, largest_search, play
from tools.fitting.expert_learning import Learner
from tools.fitting.expert_losses import Losses

FIRST_SEED = 10_000_000  # above every seed that is used for a measurement
SUITS = 4, 2, 4, 2, 4, 1, 4, 2  # played in turn
ROUNDS_PER_CHECKPOINT = 10
REPLAYS = 12  # plans learnt from, for each one played
RECENT = 0.3  # the share of all plans so far that are drawn from
MOST_PLANS = 3_000_000  # that are kept
PLANS_PER_GAME = 40  # roughly

# Each setting, by the share of the rounds that have been played. It changes evenly in between.
SCHEDULE = {
    "budget": {0: 100, 0.05: 200, 0.3: 400, 1: 600},
    "trace": {0: 0.9, 0.1: 0.8, 1: 0.75},
    "win_share": {0: 0.3, 0.03: 0.6, 0.15: 0.85, 0.5: 0.95},
    "margin": {0: 0, 0.02: 2, 0.2: 6},
    "rate": {0: 1e-3, 0.1: 6e-4, 0.5: 4e-4, 1: 1e-5},
}


def setting(name, share):
    return float(np.interp(share, list(SCHEDULE[name]), list(SCHEDULE[name].values())))


class Fit:
    def __init__(self, folder, rounds, games):
        self.folder, self.rounds, self.games = folder, rounds, games
        self.learner, self.trees = Learner(np.random.default_rng(0)), threading.local()
        self.done = np.zeros(2, np.int64)  # rounds and plans
        self.memory = {"done": self.done, **self.learner.memory}
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / "checkpoint.npz").exists():
            for name, values in np.load(folder / "checkpoint.npz").items():
                self.memory[name][:] = values
        kept = (folder / "plans.npy").exists()
        if not kept:  # A checkpoint alone is enough to go on from: new games replace the plans.
            self.done[1] = 0
        size = min(MOST_PLANS, PLANS_PER_GAME * games * rounds)
        plans = np.lib.format.open_memmap(
            folder / "plans.npy", "r+" if kept else "w+", PLAN, (size,)
        )
        self.plans = np.asarray(plans)

    def save(self):
        np.save(self.folder / "weights.npy", self.learner.average.astype(np.float16))
        np.savez(self.folder / "next.npz", **self.memory)
        (self.folder / "next.npz").replace(self.folder / "checkpoint.npz")

    def play(self, rules, seed):
        if not hasattr(self.trees, "tree"):
            largest = largest_search(max(SCHEDULE["budget"].values()))
            self.trees.tree = tree_for(self.learner.average, largest)
        return play(self.trees.tree, SUITS[seed % len(SUITS)], seed, rules)

    def learn(self, share):
        number, count = self.done
        if not count:
            return 0
        draws = REPLAYS * PLANS_PER_GAME * self.games
        recent = min(max(int(RECENT * count), draws // 4), count, len(self.plans))
        ages = np.random.default_rng(number).integers(recent, size=draws)
        chosen, losses = (count - 1 - ages) % len(self.plans), Losses(setting("margin", share))
        return self.learner.train(self.plans, chosen, setting("rate", share), losses)

    def play_round(self, threads):
        """Returns the games and the errors. Learning overlaps playing, so it is a round behind."""
        share, first = self.done[0] / self.rounds, FIRST_SEED + int(self.done[0]) * self.games
        budget, trace, win_share = (setting(name, share) for name in Rules._fields[:3])
        learning = threads.submit(self.learn, share)
        play_seed = partial(self.play, Rules(int(budget), trace, win_share))
        games = list(threads.map(play_seed, range(first, first + self.games)))
        errors = learning.result()
        self.learner.update_average()
        plans = np.concatenate([plans for plans, _ in games], dtype=PLAN)
        self.plans[(self.done[1] + np.arange(len(plans))) % len(self.plans)] = plans
        self.done += 1, len(plans)
        return games, errors

    def run(self, threads):
        began, results = time.monotonic(), defaultdict(list)
        while self.done[0] < self.rounds:
            games, errors = self.play_round(threads)
            for plans, chance in games:
                results[plans["suits"][0]].append(chance > 0.5)
            if self.done[0] % ROUNDS_PER_CHECKPOINT == 0 or self.done[0] == self.rounds:
                self.save()
                won = " ".join(f"{np.mean(results.pop(suits)):.1%}" for suits in sorted(results))
                when = f"round {self.done[0]}, {time.monotonic() - began:.0f} s"
                print(f"{when}: won {won}, errors {np.round(errors, 5)}", flush=True)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("folder", type=Path, help="for the weights and the checkpoint: up to 3 GB")
    add("--rounds", type=int, default=440)
    add("--games", type=int, default=240, help="in a round")
    add("--threads", type=int, default=2, help="the result is the same for any number")
    options = parser.parse_args(arguments)
    with ThreadPoolExecutor(options.threads) as threads:
        Fit(options.folder, options.rounds, options.games).run(threads)


if __name__ == "__main__":
    main()
