"""Steps a second of the compiled v1 environment, beside v0, on one core.

Each plays random legal actions, and then the same ones again. The second time holds the
observations, masks, resets and shuffles, but not the choosing of actions.
"""

import time

import gymnasium
import numpy as np

ROUNDS = 9
GAMES = 1024
VECTOR_STEPS = 300
SINGLE_STEPS = 2_000


def random_actions(masks, rng):
    """A legal action for each row of `masks`, or any action for a row that has none."""
    width = masks.shape[1]
    legal = np.flatnonzero(masks.view(bool))
    starts = np.searchsorted(legal, width * np.arange(len(masks) + 1))
    chosen = starts[:-1] + (rng.random(len(masks)) * np.diff(starts)).astype(int)
    return legal.take(chosen, mode="clip") % width


def play(env, steps, choose):
    """The CPU seconds taken, and the actions. `choose` is given the step's number and its mask."""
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


def rates(env, steps, choose):
    """Steps a second with the actions chosen beforehand, and with the choosing timed too."""
    with_choosing, actions = play(env, steps, choose)
    alone, _ = play(env, steps, lambda step, _: actions[step])
    return np.size(actions) / alone, np.size(actions) / with_choosing


def main():
    rng = np.random.default_rng(0)
    v0 = gymnasium.make("spider_widget.gym:Spider4-v0")
    v1 = gymnasium.make("Spider4-v1")
    batch = gymnasium.make_vec("Spider4-v1", GAMES)
    v0.action_space.seed(0)
    cases = {
        "v0, make": (v0, SINGLE_STEPS, lambda _, mask: v0.action_space.sample(mask)),
        "v1, make": (v1, SINGLE_STEPS, lambda _, mask: v0.action_space.sample(mask)),
        "v1, make_vec": (batch, VECTOR_STEPS, lambda _, masks: random_actions(masks, rng)),
    }
    rounds = [[rates(*case) for case in cases.values()] for _ in range(ROUNDS)]
    medians = np.median(rounds, axis=0)
    for name, (alone, with_choosing), ratio in zip(
        cases, medians, medians / medians[0], strict=True
    ):
        print(
            f"{name}: {alone:,.0f} steps a second ({ratio[0]:.1f} times v0); "
            f"with the choosing, {with_choosing:,.0f} ({ratio[1]:.1f} times)"
        )


if __name__ == "__main__":
    main()
