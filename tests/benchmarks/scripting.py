"""The speed of the environment, of `evaluate` on two cores, and of long saves."""

import statistics
import tempfile
import time
from pathlib import Path

import gymnasium

from spider_widget import Game, bots, evaluate

STEPS = 50_000
GAMES = 60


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

    for _ in range(3):
        one, two = (
            seconds(evaluate, bots.greedy, seeds=range(GAMES), n_jobs=n, progress=False)
            for n in (1, 2)
        )
        print(f"evaluate: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f}x")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        for length in (10_000, 100_000, 1_000_000):
            game = Game.from_position("0: 9S 8S\n1: 9H")
            game.play(["0>1", "1>0"] * (length // 2))
            saving, loading = seconds(game.save, path), seconds(Game.load, path)
            print(f"{length:,} moves: saved in {saving:.3f} s, loaded in {loading:.2f} s")


if __name__ == "__main__":
    main()
