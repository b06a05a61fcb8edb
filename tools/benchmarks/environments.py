"""Steps a second of the compiled environment, beside the single one, on one core.

Each plays random legal actions. The time is CPU time, and always includes the observations, masks,
resets and shuffles.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from spider_widget.compiled.compiler import Array

ROUNDS = 15
GAMES = 1024
VECTOR_STEPS = 300
SINGLE_STEPS = 2_000


class Case(NamedTuple):
    env: gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]
    steps: int
    choose: Callable[[int, Array], Array | int]
    """Gives the action, or one for each game, from the step's number and its mask."""


def random_actions(masks: Array, rng: np.random.Generator) -> Array:
    """A legal action for each row of `masks`, or any action for a row that has none."""
    width = masks.shape[1]
    legal = np.flatnonzero(masks.view(bool))
    starts = np.searchsorted(legal, width * np.arange(len(masks) + 1))
    chosen = starts[:-1] + (rng.random(len(masks)) * np.diff(starts)).astype(int)
    actions: Array = legal.take(chosen, mode="clip") % width
    return actions


def play(case: Case) -> tuple[float, list[Array | int]]:
    """The CPU seconds taken, and the actions."""
    env, steps, choose = case
    _, info = env.reset(seed=0)
    is_single = isinstance(env, gymnasium.Env)
    actions = []
    start = time.process_time()
    for step in range(steps):
        actions.append(choose(step, info["action_mask"]))
        _, _, terminated, truncated, info = env.step(actions[-1])
        if is_single and (terminated or truncated):
            _, info = env.reset()
    return time.process_time() - start, actions


def replay(case: Case) -> Case:
    """The same case, with its actions chosen beforehand."""
    _, actions = play(case)
    return case._replace(choose=lambda step, _: actions[step])


def rate(case: Case) -> float:
    seconds, actions = play(case)
    return np.array(actions).size / seconds


def compare(title: str, cases: dict[str, Case]) -> None:
    """The cases take turns, so that a drift in the machine's speed leaves their ratios alone."""
    rounds = np.array([[rate(case) for case in cases.values()] for _ in range(ROUNDS)])
    print(title)
    for name, rates, ratios in zip(cases, rounds.T, rounds.T / rounds.T[0], strict=True):
        print(
            f"  {name}: {np.median(rates):,.0f} steps a second ({min(rates):,.0f} to "
            f"{max(rates):,.0f}), {np.median(ratios):.1f} times the first"
        )


def main() -> None:
    rng = np.random.default_rng(0)
    single = gymnasium.make("spider_widget.gym:Spider4-v1")
    batch = gymnasium.make_vec("Spider4-v1", GAMES)
    single.action_space.seed(0)
    cases = {
        "make": Case(single, SINGLE_STEPS, lambda _, mask: single.action_space.sample(mask)),
        "make_vec": Case(batch, VECTOR_STEPS, lambda _, masks: random_actions(masks, rng)),
    }
    compare("The environment alone", {name: replay(case) for name, case in cases.items()})
    compare("With the choosing of actions", cases)


if __name__ == "__main__":
    main()
