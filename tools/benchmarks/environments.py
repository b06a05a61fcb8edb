"""Steps a second of the compiled v1 environment, beside v0, on one core.

Each plays random legal actions. The time is CPU time, and always includes the observations, masks,
resets and shuffles.
"""

import time

import gymnasium
import numpy as np

ROUNDS = 15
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


def replay(env, steps, choose):
    """The same case, with its actions chosen beforehand."""
    _, actions = play(env, steps, choose)
    return env, steps, lambda step, _: actions[step]


def rate(case):
    seconds, actions = play(*case)
    return np.size(actions) / seconds


def compare(title, cases):
    """The cases take turns, so that a drift in the machine's speed leaves their ratios alone."""
    rounds = np.array([[rate(case) for case in cases.values()] for _ in range(ROUNDS)])
    print(title)
    for name, rates, ratios in zip(cases, rounds.T, rounds.T / rounds.T[0], strict=True):
        print(
            f"  {name}: {np.median(rates):,.0f} steps a second ({min(rates):,.0f} to "
            f"{max(rates):,.0f}), {np.median(ratios):.1f} times v0"
        )


def main():
    rng = np.random.default_rng(0)
    v0 = gymnasium.make("spider_widget.gym:Spider4-v0")
    v1 = gymnasium.make("Spider4-v1")
    batch = gymnasium.make_vec("Spider4-v1", GAMES)
    v0.action_space.seed(0)
    cases = {
        "v0, make": (v0, SINGLE_STEPS, lambda _, mask: v0.action_space.sample(mask)),
        "v1, make_vec": (batch, VECTOR_STEPS, lambda _, masks: random_actions(masks, rng)),
        "v1, make": (v1, SINGLE_STEPS, lambda _, mask: v0.action_space.sample(mask)),
    }
    compare("The environment alone", {name: replay(*case) for name, case in cases.items()})
    compare("With the choosing of actions", cases)


if __name__ == "__main__":
    main()
