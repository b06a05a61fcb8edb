"""The v1 environment that `gymnasium.make` gives. It plays a `Game`, and needs no Numba."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.shuffle import checked_seed
from spider_widget.engine.game.changes import A_BOT
from spider_widget.engine.game.game import store_of
from spider_widget.engine.game.history import origin_at
from spider_widget.engine.positions.position import visible_state

from . import episodes
from .actions import action_mask
from .arguments import checked_options, checked_position, checked_steps
from .game_env import GameEnv
from .observations import HIGH, Observation, observe


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(np.zeros_like(HIGH), HIGH, dtype=np.float32)


class SpiderEnvV1(GameEnv[Observation]):
    """Spider with a flat observation, and a reward for progress and for the win.

    Args:
        suits: 1 (the default), 2 or 4.
        patience: An episode is truncated after this many steps in a row with no turn-up, deal or
            completed run. The default is 100, and None is no limit.
        render_mode: "ansi", "rgb_array", or None (the default).
        autoreset_mode: Only a batch takes this. `make_vec` hands it on to here by mistake.

    Raises:
        ValueError: An argument is out of range.
        TypeError: There is an `autoreset_mode`. The message says where it goes.
    """

    def __init__(
        self,
        suits: SupportsIndex = 1,
        patience: SupportsIndex | None = episodes.PATIENCE,
        render_mode: str | None = None,
        autoreset_mode: None = None,
    ) -> None:
        if autoreset_mode is not None:
            raise TypeError(
                "autoreset_mode is for a batch. With vectorization_mode='sync' or 'async', "
                "Gymnasium takes it as vector_kwargs={'autoreset_mode': mode}."
            )
        super().__init__(suits, render_mode)
        self._patience = checked_steps(patience, "patience")
        self._idle_steps = 0
        self.observation_space = observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode.

        Args:
            seed: Deals `Game(suits, seed)`. By default, the deal follows from the last seed given.
            options: `{"position": position}` starts from a `Position`, or position text, instead.

        Returns:
            `(observation, info)`. `info` has `action_mask`, `is_success` and `illegal`, and counts
            the episode's completed `runs` and the cards `turned_up`.

        Raises:
            ValueError: The seed is negative, an option is unknown, or the position is unplayable.
        """
        deal = None if seed is None else checked_seed(seed)
        given = checked_options(options, "position").get("position")
        position = None if given is None else checked_position(given)
        super().reset(seed=deal)
        if position is not None:
            store_of(self._game).start(origin_at(position))
        else:
            deal = int(episodes.next_seeds(self.np_random, 1)[0]) if deal is None else deal
            self._game.reset(self._suits, deal)
        self._idle_steps = 0
        return observe(self._game.view), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play one action.

        Args:
            action: From 0 to 1200. An illegal one moves nothing, and has a reward of -0.1.

        Returns:
            `(observation, reward, terminated, truncated, info)`. An episode is terminated when the
            game is won or plainly hopeless, and truncated when `patience` runs out.

        Raises:
            ValueError: `action` is out of range.
        """
        move, before = self.to_move(action), visible_state(self._game.position)
        try:
            store_of(self._game).play([move], A_BOT)
            illegal = False
        except IllegalMoveError:
            illegal = True
        view = self._game.view
        after = visible_state(view)
        reward = episodes.ILLEGAL_REWARD if illegal else episodes.reward(before, after)
        self._idle_steps = 0 if episodes.is_irreversible(before, after) else self._idle_steps + 1
        terminated = episodes.is_over(after)
        truncated = not terminated and self._idle_steps >= self._patience
        return observe(view), reward, terminated, truncated, self._info(illegal=illegal)

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        first, visible = visible_state(self._game.start), visible_state(self._game.position)
        return {
            "action_mask": action_mask(visible),
            "is_success": episodes.is_won(visible),
            "illegal": illegal,
            "runs": len(visible.completed) - len(first.completed),
            "turned_up": sum(first.face_down) - sum(visible.face_down),
        }
