"""The speed of the environment, of `evaluate` on two cores, and of long saves."""

import statistics
import tempfile
import time
from pathlib import Path

import gymnasium

from spider_widget import Game, bots, evaluate

STEPS = 50_000
GAMES = 40
ROUNDS = 7


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def step_at_random(env):
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    for _ in range(STEPS):
        *_, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        if terminated or truncated:
            _, info = env.reset()


def main():
    env = gymnasium.make("spider_widget.gym:Spider4-v0")
    rate = statistics.median(STEPS / seconds(step_at_random, env) for _ in range(3))
    print(f"env: {rate:,.0f} masked steps a second")

    ratios = []
    for _ in range(ROUNDS):
        one, two = (
            seconds(evaluate, bots.greedy, seeds=range(GAMES), n_jobs=n, progress=False)
            for n in (1, 2)
        )
        ratios.append(one / two)
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"evaluate: {statistics.median(ratios):.2f} times faster on two cores ({spread})")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        for length in (10_000, 100_000, 1_000_000):
            game = Game.from_position("0: 9S 8S\n1: 9H")
            game.play(["0>1", "1>0"] * (length // 2))
            saving, loading = seconds(game.save, path), seconds(Game.load, path)
            print(f"{length:,} moves: saved in {saving:.3f} s, loaded in {loading:.2f} s")


if __name__ == "__main__":
    main()
