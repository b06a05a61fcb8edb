"""The environment that `gymnasium.make` gives. It plays a `Game`, and needs no Numba."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import A_BOT
from spider_widget.engine.history.history import origin_at
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.errors import IllegalMoveError
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.engine.rules.shuffle import checked_seed

from . import actions, episodes, pixels
from .actions import action_mask
from .arguments import (
    RENDER_MODES,
    checked_options,
    checked_position,
    checked_render_mode,
    checked_steps,
)
from .observations import HIGH, Observation, observe


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(np.zeros_like(HIGH), HIGH, dtype=np.float32)


class SpiderEnv(gymnasium.Env[Observation, np.int64]):
    """Spider for Gymnasium, with masked actions, and a reward for progress and for the win.

    Display `SpiderWidget(env.game)` to watch the agent play.

    Args:
        suits: 1 (the default), 2 or 4.
        patience: An episode is truncated after this many steps in a row with no turn-up, deal or
            completed run. The default is 100, and None is no limit.
        render_mode: "ansi", "rgb_array", or None (the default).
        autoreset_mode: Only a batch takes this. `make_vec` hands it on to here by mistake.

    Attributes:
        action_space: `Discrete(1201)`. See `to_move` and `to_action`.
        observation_space: A `Box` of 235 numbers, with no hidden card.
        render_mode: As given.
        metadata: The render modes and the frame rate, for Gymnasium.

    Raises:
        ValueError: An argument is out of range.
        TypeError: There is an `autoreset_mode`. The message says where it goes.

    Example:
        >>> env = SpiderEnv(suits=2)
        >>> observation, info = env.reset(seed=7)
        >>> observation, reward, terminated, truncated, info = env.step(env.to_action("1>5:1"))
        >>> info["turned_up"], terminated
        (1, False)
    """

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 4}  # noqa: RUF012 (Gymnasium's form)

    to_move = staticmethod(actions.to_move)
    to_action = staticmethod(actions.to_action)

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
        self.render_mode = checked_render_mode(render_mode)
        self._game = Game(suits)
        self._suits = self._game.suits
        self.action_space = gymnasium.spaces.Discrete(actions.ACTIONS)
        self._patience = checked_steps(patience, "patience")
        self._idle_steps = 0
        self.observation_space = observation_space()

    @property
    def game(self) -> Game:
        """The `Game` being played, which stays the same object across resets."""
        return self._game

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as 1,201 booleans. `info["action_mask"]` is it in int8."""
        return action_mask(visible_state(self._game.position)).view(np.bool_)

    def render(self) -> Any:
        """The board: text for "ansi", a (480, 656, 3) uint8 array for "rgb_array", or else None."""
        if self.render_mode == "rgb_array":
            return pixels.draw(visible_state(self._game.position))
        return repr(self._game) if self.render_mode else None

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
        start = self._game.position
        return observe(start.view), _info(start, visible_state(start), illegal=False)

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
        store = store_of(self._game)
        move, position = actions.to_move(action), store.history.position
        before, illegal = visible_state(position), False
        try:
            position = store.play([move], A_BOT).position
        except IllegalMoveError:
            illegal = True
        after = visible_state(position)
        reward = episodes.ILLEGAL_REWARD if illegal else episodes.reward(before, after)
        self._idle_steps = 0 if episodes.is_irreversible(before, after) else self._idle_steps + 1
        terminated = episodes.is_over(after)
        truncated = not terminated and self._idle_steps >= self._patience
        info = _info(store.history.origin.position, after, illegal=illegal)
        return observe(position.view), reward, terminated, truncated, info


def _info(start: Position, visible: VisibleState, *, illegal: bool) -> dict[str, Any]:
    first = visible_state(start)
    return {
        "action_mask": action_mask(visible),
        "is_success": episodes.is_won(visible),
        "illegal": illegal,
        "runs": len(visible.completed) - len(first.completed),
        "turned_up": sum(first.face_down) - sum(visible.face_down),
    }
