"""Gives Gymnasium the ids of the environments."""

import gymnasium

from spider_widget.engine.core.shuffle import SUIT_MODES

from .v0 import MAX_STEPS, SpiderEnv

__all__ = ["SpiderEnv"]

for _suits in SUIT_MODES:
    # Gymnasium's own wrapper does the truncating, so that make(max_episode_steps=...) works.
    gymnasium.register(
        f"Spider{_suits}-v0",
        "spider_widget.bots.env:SpiderEnv",
        max_episode_steps=MAX_STEPS,
        kwargs={"suits": _suits, "max_steps": None},
    )
    gymnasium.register(
        f"Spider{_suits}-v1",
        f"{__package__}.v1:SpiderEnvV1",
        vector_entry_point=f"{__package__}.vector:SpiderVectorEnv",
        kwargs={"suits": _suits},
    )
