"""Gives Gymnasium the ids of the environments.

Pickles and saved specs of v0 name `spider_widget.bots.env.SpiderEnv`, so that must stay here.
"""

import gymnasium

from spider_widget.engine.core.shuffle import SUIT_MODES

from .envs.v0 import MAX_STEPS, Observation, SpiderEnv

__all__ = ["Observation", "SpiderEnv"]

for _suits in SUIT_MODES:
    # Gymnasium's own wrapper does the truncating, so that make(max_episode_steps=...) works.
    gymnasium.register(
        f"Spider{_suits}-v0",
        f"{__name__}:SpiderEnv",
        max_episode_steps=MAX_STEPS,
        kwargs={"suits": _suits, "max_steps": None},
    )
    gymnasium.register(
        f"Spider{_suits}-v1",
        f"{__package__}.envs.v1:SpiderEnvV1",
        vector_entry_point=f"{__package__}.envs.vector:SpiderVectorEnv",
        kwargs={"suits": _suits},
    )
