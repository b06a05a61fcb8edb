"""Records a bot's games as arrays of v1 steps."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from joblib import delayed
from numpy.typing import NDArray

from spider_widget.bots.generators import Generators
from spider_widget.bots.packing import Parcel
from spider_widget.bots.runner import Bot, autoplay
from spider_widget.bots.workers import Run
from spider_widget.engine.game.game import Game
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.moves import Move

from . import actions, episodes, observations

Steps = dict[str, NDArray[Any]]


def play_all(bot: Bot, suits: int, seeds: list[int], max_moves: int, run: Run) -> list[Steps]:
    """The games that `run` finishes, in the order of their seeds."""
    games: dict[int, Steps] = {}

    def keep(result: tuple[int, Steps]) -> int:
        games[result[0]] = result[1]
        return len(games)

    parcel = Parcel(bot)
    run.do(
        (delayed(_play)(n, parcel, suits, seed, max_moves) for n, seed in enumerate(seeds)), keep
    )
    return [games[n] for n in sorted(games)]


def joined(games: list[Steps]) -> Steps:
    """Empties `games` as it goes, so that the steps are not all in memory twice."""
    games = games or [_steps(0, Game().start, ())]
    return {name: np.concatenate([game.pop(name) for game in games]) for name in list(games[0])}


def _play(index: int, parcel: Parcel, suits: int, seed: int, max_moves: int) -> tuple[int, Steps]:
    game = Game(suits, seed)
    with Generators.for_deal(seed).borrowed():
        autoplay(game, parcel.bot, max_moves)
    return index, _steps(index, game.start, game.moves)


def _steps(index: int, start: Position, moves: Sequence[Move]) -> Steps:
    positions = list(accumulate(moves, Position.after, initial=start))
    states = [visible_state(position) for position in positions]
    observed = np.array([observations.observe(position.view) for position in positions])
    is_last = np.arange(len(moves)) == len(moves) - 1
    is_over = episodes.is_over(states[-1])
    return {
        "observations": observed[:-1],
        "masks": np.array([actions.action_mask(state) for state in states])[:-1],
        "actions": np.array([actions.to_action(move) for move in moves], np.int64),
        "rewards": np.array([episodes.reward(*pair) for pair in pairwise(states)], np.float64),
        "next_observations": observed[1:],
        "terminations": is_last & is_over,
        "truncations": is_last & (not is_over),
        "games": np.full(len(moves), index),
        "won": np.full(len(moves), episodes.is_won(states[-1])),
    }
