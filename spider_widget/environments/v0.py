"""The v0 environments, whose reward is the change in score."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from spider_widget.engine.core.arguments import integer
from spider_widget.engine.core.cards import CARDS
from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS, Status
from spider_widget.engine.formats import exports
from spider_widget.engine.game.changes import A_BOT
from spider_widget.engine.game.game import store_of
from spider_widget.engine.positions.position import visible_state

from .actions import action_mask
from .arguments import checked_steps
from .game_env import GameEnv

Observation = dict[str, Any]

MAX_STEPS = 1000
_REFUSED_REWARD = -1.0


class SpiderEnv(GameEnv[Observation]):
    """Spider as a v0 Gymnasium environment, with masked discrete actions and visible cards only.

    The reward is the change in score. Display `SpiderWidget(env.game)` to watch the agent play.

    Args:
        suits: 1 (the default), 2 or 4.
        max_steps: The steps before an episode is truncated: 1,000 by default, None for no limit.
        render_mode: "ansi" makes `render` return a text board, and "rgb_array" a picture. The
            default is None.

    Attributes:
        action_space: `Discrete(1201)`. See `to_move` and `to_action`.
        observation_space: A dict of `table` (as `View.to_numpy`), `deals_left` and `runs`.
        render_mode: As given.
        metadata: The render modes and the frame rate, for Gymnasium.

    Raises:
        ValueError: An argument is out of range.

    Example:
        >>> env = SpiderEnv(suits=2)
        >>> observation, info = env.reset(seed=7)
        >>> observation, reward, terminated, truncated, info = env.step(env.to_action("1>5:1"))
        >>> reward, terminated
        (-1.0, False)
    """

    def __init__(
        self,
        suits: SupportsIndex = 1,
        max_steps: SupportsIndex | None = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(suits, render_mode)
        self._max_steps = checked_steps(max_steps, "max_steps")
        self._steps = 0
        self.observation_space = spaces.Dict(
            table=spaces.Box(exports.FACE_DOWN, len(CARDS), (COLUMNS, DECK_SIZE), np.int8),
            deals_left=spaces.Discrete(STOCK_DEALS + 1),
            runs=spaces.Discrete(DECK_SIZE // RUN_LENGTH + 1),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode with a new deal.

        Args:
            seed: Deals `Game(suits, seed)`. By default, the deal is drawn from the environment's
                generator, so it follows from the last seed given.
            options: Ignored, and None by default. The v1 environments can start from a position.

        Returns:
            `(observation, info)`. `info["action_mask"]` has 1 for each legal action.
        """
        deal = None if seed is None else integer(seed, "seed")
        super().reset(seed=deal)
        self._game.reset(self._suits, self.np_random.integers(2**63) if deal is None else deal)
        self._steps = 0
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play one action.

        Args:
            action: From 0 to 1200. An illegal one moves nothing, has a reward of -1, and sets
                `info["refusal"]` to the refusal's code.

        Returns:
            `(observation, reward, terminated, truncated, info)`. An episode is terminated when no
            action is legal, and truncated after `max_steps`. `info` is as in `reset`.

        Raises:
            ValueError: `action` is out of range.
        """
        game, move = self._game, self.to_move(action)
        score, refusal = game.score, {}
        try:
            store_of(game).play([move], A_BOT)
            reward = float(game.score - score)
        except IllegalMoveError as error:
            reward, refusal = _REFUSED_REWARD, {"refusal": error.code.value}
        self._steps += 1
        observation, info = self._observe()
        # With no legal action the episode is over, even if stock is left that can never be dealt.
        terminated = game.status is not Status.PLAYING or not info["action_mask"].any()
        truncated = not terminated and self._steps >= self._max_steps
        return observation, reward, terminated, truncated, info | refusal

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        visible = visible_state(self._game.position)
        observation = {
            "table": exports.table_array(visible),
            "deals_left": np.int64(visible.deals_left),
            "runs": np.int64(len(visible.completed)),
        }
        return observation, {"action_mask": action_mask(visible)}
