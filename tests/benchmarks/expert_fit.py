"""Fits the expert's network by self-play, from random weights or from earlier ones.

    python -m tests.benchmarks.expert_fit OUT.npy --rounds 100

Each round plays some games with a small search, and then learns by TD(lambda) from games drawn
from the latest. A running average of the weights does the playing, and is what is saved.
docs/expert.md has the commands that made the stored weights.
"""

import argparse
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from spider_widget.bots.expertise.outlook import pack_sight, reveal
from spider_widget.bots.expertise.search import NOT_FOUND, Manner, search, tree_for
from spider_widget.bots.expertise.tree import DEALS, WINS
from spider_widget.engine import shuffle
from tests.benchmarks.expert_learning import SAMPLE, Learner, record

FIRST_SEED = 100_000
GAMES = 240  # in a round
DISCOUNT = 0.9999  # for each move, so that of two sure wins the shorter is worth more
AVERAGING = 0.3  # how far the playing weights move towards the learning ones in a round
FACE_DOWN, RUNS = 44, 8
LONGEST_GAME = 64  # in plans: each turns up a card, deals or completes a run
SECOND_TRY = 8  # times the budget, before resigning


class Played(NamedTuple):
    suits: int
    won: bool
    progress: float
    samples: np.ndarray
    moves: list[int]


def play(tree, suits, seed, budget):
    """One game. The hidden cards show in the order of a list, wherever they lie."""
    layout = shuffle.shuffled(suits, seed)
    states, faces = pack_sight(layout.sight)
    unseen = np.frombuffer(b"".join(layout.down) + layout.stock, np.uint8).copy()
    samples, moves, manner = np.empty((LONGEST_GAME, SAMPLE), np.int16), [], Manner()
    nodes = tree.nodes
    exits, depths, words = nodes["exit"], nodes["depth"], nodes["state"]["words"]
    root = states["words"]
    while True:
        best = search(tree, states, faces, unseen, budget, manner)
        if best == NOT_FOUND and tree.tally["queued"][0]:
            best = search(tree, states, faces, unseen, SECOND_TRY * budget, manner)
        if best == NOT_FOUND or exits[best] == WINS:
            break
        if record(tree, best, faces, samples[len(moves)]):
            moves.append(int(depths[best]))
        root[0] = words[best]
        unseen = unseen[reveal(states, faces, bool(exits[best] == DEALS), unseen) :]
    won = best != NOT_FOUND
    left = min(len(unseen) / FACE_DOWN, 1) + tree.outlook["runs_left"][0] / RUNS
    return Played(suits, won, 1.0 if won else 1 - left / 2, samples[: len(moves)], moves)


class Memory:
    """The latest games' samples, in a ring."""

    def __init__(self, size):
        self.samples = np.empty((size, SAMPLE), np.int16)
        self.outcomes, self.discounts = np.empty(size), np.empty(size)
        self.games, self.end = deque(), 0

    def add(self, game, win_share):
        count = len(game.moves)
        start = self.end if self.end + count <= len(self.samples) else 0
        while self.games and start == 0 and self.games[0][0] >= self.end:
            self.games.popleft()
        self.end = start + count
        while self.games and start <= self.games[0][0] < self.end:
            self.games.popleft()
        self.samples[start : self.end] = game.samples
        self.discounts[start : self.end] = DISCOUNT ** np.array(game.moves)
        self.outcomes[start : self.end] = -1
        self.outcomes[self.end - 1] = win_share * game.won + (1 - win_share) * game.progress
        self.games.append((start, self.end))

    def draw(self, count, rng):
        """The places of the samples of `count` games, each game's in order."""
        games = list(self.games)
        chosen = rng.choice(len(games), min(count, len(games)), replace=False)
        return np.concatenate([np.arange(*games[index]) for index in chosen])


def between(ends, share):
    return ends[0] + (ends[-1] - ends[0]) * share


def fit(options):
    rng = np.random.default_rng(options.seed)
    learner = Learner(rng, np.load(options.start) if options.start else None)
    memory, results = Memory(options.memory), {suits: [] for suits in (1, 2, 4)}
    trees = [tree_for(learner.average, SECOND_TRY * options.budget) for _ in range(options.threads)]
    began = time.monotonic()

    def play_some(seeds):
        tree = trees.pop()
        modes = options.suits
        games = [play(tree, modes[seed % len(modes)], seed, options.budget) for seed in seeds]
        trees.append(tree)
        return games

    with ThreadPoolExecutor(options.threads) as threads:
        for number in range(options.rounds):
            share, first = number / options.rounds, options.seed + number * GAMES
            # Learning overlaps the playing, so it sees the games up to the round before.
            study = None
            if memory.games:
                chosen = memory.draw(options.replays * GAMES, rng)
                rate = between(options.rate, share)
                study = threads.submit(
                    learner.study, memory, chosen, options.trace, rate, options.decay, rng
                )
            batches = [range(seed, seed + 8) for seed in range(first, first + GAMES, 8)]
            games = [game for batch in threads.map(play_some, batches) for game in batch]
            error = study.result() if study else 0
            learner.average += AVERAGING * (learner.weights - learner.average)
            for game in games:
                memory.add(game, between(options.win_share, share))
                results[game.suits].append(game.won)
            if number % 10 == 9 or number + 1 == options.rounds:
                np.save(options.out, learner.average.astype(np.float16))
                np.save(options.out.replace(".npy", "-factors.npy"), learner.factors)
                rates = " ".join(f"{np.mean(won):6.1%}" for won in results.values() if won)
                results = {suits: [] for suits in results}
                seconds = time.monotonic() - began
                print(
                    f"round {number + 1}, {seconds:.0f} s: won {rates}, error {error:.5f}",
                    flush=True,
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("out", help="where to save the weights, as .npy")
    add("--start", help="weights to start from")
    add("--seed", type=int, default=FIRST_SEED, help="of the first game, and of the learning")
    add("--rounds", type=int, default=100, help=f"of {GAMES} games each")
    add("--suits", type=int, nargs="+", default=[4, 4, 2, 4, 4, 2, 4, 1], help="played in turn")
    add("--budget", type=int, default=500, help="tables in each search")
    add("--memory", type=int, default=1_000_000, help="samples kept")
    add("--replays", type=int, default=8, help="games learnt from, for each one played")
    add("--trace", type=float, default=0.7, help="the lambda of TD(lambda)")
    add("--rate", type=float, nargs="+", default=[1e-3], help="of learning: first and last")
    add("--decay", type=float, default=0.1, help="of weights, in AdamW")
    add("--win-share", type=float, nargs="+", default=[0.8], help="of the outcome: first and last")
    add("--threads", type=int, default=1, help="the result is the same for any number")
    fit(parser.parse_args())


if __name__ == "__main__":
    main()
