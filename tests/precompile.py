"""Fills Numba's cache with the solver, the expert and the batched environment."""

import gymnasium

from spider_widget.expert import planning
from spider_widget.solver import search

if __name__ == "__main__":
    search.warm_up()
    planning.warm_up()
    batch = gymnasium.make_vec("spider_widget.gym:Spider1-v1", 1)
    batch.reset(seed=0)
    batch.step(batch.action_space.sample())
