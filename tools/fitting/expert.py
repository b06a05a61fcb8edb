"""Fits the expert's network by self-play, from random weights or from earlier ones.

    python -m tools.fitting.expert NAME --rounds 100

Each round plays some games with a small search, and then learns by TD(lambda) from games drawn
from the latest. A running average of the weights does the playing, and is what is saved.
docs/expert.md has the commands that made the stored weights.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from tools.fitting.expert_games import Player, ReplayBuffer
from tools.fitting.expert_learning import Learner

FIRST_SEED = 100_000
GAMES = 240  # in a round
GAMES_PER_TASK = 4
ROUNDS_PER_REPORT = 10
AVERAGING = 0.3  # how far the playing weights move towards the learning ones in a round


def interpolate(ends, share):
    return ends[0] + (ends[-1] - ends[0]) * share


def play_batch(idle, options, first):
    player, modes = idle.pop(), options.suits
    seeds = range(first, first + GAMES_PER_TASK)
    games = [player.play(modes[seed % len(modes)], seed, options.win_share) for seed in seeds]
    idle.append(player)
    return games


def save(learner, name):
    np.save(f"{name}.npy", learner.average.astype(np.float16))
    np.save(f"{name}-factors.npy", learner.factors)


def fit(options):
    rng = np.random.default_rng(options.seed)
    learner = Learner(rng, np.load(f"{options.start}-factors.npy") if options.start else None)
    play = partial(
        play_batch, [Player(learner.average, options) for _ in range(options.threads)], options
    )
    replay, results, began = ReplayBuffer(options.memory), {}, time.monotonic()
    with ThreadPoolExecutor(options.threads) as threads:
        for number in range(options.rounds):
            # Learning overlaps the playing, so it sees the games up to the round before.
            training = None
            if replay.games:
                chosen = replay.draw(options.replays * GAMES, rng)
                rate = interpolate(options.rate, number / options.rounds)
                training = threads.submit(learner.train, replay, chosen, rate, options, rng)
            first = options.seed + number * GAMES
            batches = threads.map(play, range(first, first + GAMES, GAMES_PER_TASK))
            games = [game for batch in batches for game in batch]
            errors = training.result().round(5) if training else None
            learner.average += AVERAGING * (learner.weights - learner.average)
            for game in games:
                replay.add(game, options.discount)
                results.setdefault(game.suits, []).append(game.won)
            if (number + 1) % ROUNDS_PER_REPORT == 0:
                save(learner, options.name)
                won = " ".join(f"{np.mean(results.pop(suits)):.1%}" for suits in sorted(results))
                when = f"round {number + 1}, {time.monotonic() - began:.0f} s"
                print(f"{when}: won {won}, errors {errors}", flush=True)
    save(learner, options.name)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("name", help="the weights go to NAME.npy, and what a later fit needs to NAME-factors.npy")
    add("--start", help="the name of a fit to go on from")
    add("--seed", type=int, default=FIRST_SEED, help="of the first game, and of the learning")
    add("--rounds", type=int, default=100, help=f"of {GAMES} games each")
    add("--suits", type=int, nargs="+", default=[4, 4, 2, 4, 4, 2, 4, 1], help="played in turn")
    add("--budget", type=int, default=500, help="positions in each search")
    add("--memory", type=int, default=1_000_000, help="plans kept in the replay buffer")
    add("--replays", type=int, default=8, help="games learnt from, for each one played")
    add("--trace", type=float, default=0.7, help="the lambda of TD(lambda)")
    add("--rate", type=float, nargs="+", default=[1e-3], help="of learning: first and last")
    add("--decay", type=float, default=0.1, help="of weights, in AdamW")
    add("--win-share", type=float, default=0.85, help="of the outcome; the rest is progress")
    add("--margin-weight", type=float, default=0.0, help="of alternatives' margins in the loss")
    add("--discount", type=float, default=0.9999, help="for a move, so that short wins are better")
    add("--handicaps", action="store_true", help="start some of the easier games with deals")
    add("--threads", type=int, default=1, help="the result is the same for any number")
    fit(parser.parse_args())


if __name__ == "__main__":
    main()
