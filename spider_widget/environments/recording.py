"""Records a bot's games as arrays of v1 steps."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.bots.runner import Bot, autoplay
from spider_widget.engine.game.game import Game
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.moves import Move

from . import actions, episodes, observations

Steps = dict[str, NDArray[Any]]


def record(suits: int, max_moves: int, bot: Bot, seed: int) -> Steps:
    game = Game(suits, seed)
    autoplay(game, bot, max_moves)
    return _steps(game.start, game.moves)


def joined(games: dict[int, Steps]) -> Steps:
    """Empties `games` as it goes, so that the steps are not all in memory twice."""
    for index, game in games.items():
        game["games"][:] = index
    parts = list(games.values()) or [_steps(Game().start, ())]
    return {name: np.concatenate([game.pop(name) for game in parts]) for name in list(parts[0])}


def _steps(start: Position, moves: Sequence[Move]) -> Steps:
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
        "games": np.full(len(moves), 0),  # `joined` numbers them
        "won": np.full(len(moves), episodes.is_won(states[-1])),
    }
