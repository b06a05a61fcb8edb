"""Fills Numba's cache with the solver, the expert and the batched environment."""

from spider_widget.environments.batch import games
from spider_widget.expert import planning
from spider_widget.solver import search

if __name__ == "__main__":
    search.warm_up()
    planning.warm_up()
    games.warm_up()
