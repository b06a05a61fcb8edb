"""The v1 environment that `gymnasium.make_vec` gives: many games, stepped by compiled code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spider_widget.compiled import loading
from spider_widget.engine.core import extras
from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.shuffle import checked_suits
from spider_widget.engine.positions.position import Position
from spider_widget.engine.render import text_board

from . import actions as numbering
from . import arguments, episodes, observations, pixels, vector_arguments
from .game_env import GameEnv
from .v1 import observation_space
from .vector_arguments import Autoreset

if TYPE_CHECKING:
    from .batch.games import Results

Array = NDArray[Any]
Info = dict[str, Any]


class SpiderVectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many v1 environments in one. It gives what Gymnasium's `SyncVectorEnv` of them would.

    Args:
        num_envs: How many games to play at once. The default is 1.
        suits: 1 (the default), 2 or 4.
        patience: An episode is truncated after this many steps in a row with no turn-up, deal or
            completed run. The default is 100, and None is no limit.
        max_episode_steps: It is also truncated after this many in all. The default is no limit.
        autoreset_mode: A `gymnasium.vector.AutoresetMode`, or its value: "NextStep" (the default),
            "SameStep" or "Disabled".
        render_mode: "ansi", "rgb_array", or None (the default).

    Raises:
        ValueError: An argument is out of range.
        ImportError: Numba, from the `solver` extra, is not installed.
    """

    to_move = staticmethod(numbering.to_move)
    to_action = staticmethod(numbering.to_action)

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        suits: SupportsIndex = 1,
        patience: SupportsIndex | None = episodes.PATIENCE,
        max_episode_steps: SupportsIndex | None = None,
        autoreset_mode: object = Autoreset.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        if not loading.is_installed():
            raise extras.missing("The compiled vector environment", "Numba", "solver")
        from .batch.games import Games
        from .batch.seeds import Seeds

        self.num_envs = integer(num_envs, "num_envs")
        if self.num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {quote(num_envs)}.")
        self._suits = checked_suits(suits)
        self._games = Games(
            self.num_envs,
            self._suits,
            arguments.checked_steps(patience, "patience"),
            arguments.checked_steps(max_episode_steps, "max_episode_steps"),
        )
        self._autoreset = vector_arguments.checked_autoreset(autoreset_mode)
        self._seeds = Seeds(self.np_random.spawn(self.num_envs))
        self._has_begun = False
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._all = np.ones(self.num_envs, np.bool_)
        self.render_mode = arguments.checked_render_mode(render_mode)
        self.metadata = dict(GameEnv.metadata)
        self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode(self._autoreset.value)
        self.single_observation_space = observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(numbering.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Start new episodes.

        Args:
            seed: Game `n` is `Game(suits, seed + n)`. A list gives each game its own seed, or None.
                By default, each game's deal follows from the last seed that it was given.
            options: `position` is a `Position` or position text to start from, or a list with one
                for each game. `reset_mask` is an array of booleans that says which games to reset.

        Returns:
            `(observations, info)`. `info` has `action_mask`, `is_success` and `illegal`.

        Raises:
            ValueError: A seed, an option or a position is bad. No game is reset then.
            gymnasium.error.ResetNeeded: The first reset leaves out a game.
        """
        given = arguments.checked_options(options, "position", "reset_mask")
        seeds = vector_arguments.checked_seeds(seed, self.num_envs)
        positions = vector_arguments.checked_positions(given.get("position"), self.num_envs)
        chosen = vector_arguments.checked_reset_mask(given.get("reset_mask"), self.num_envs)
        if not chosen.all():
            self._require_reset()
        self._has_begun = True
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        for row in np.flatnonzero(chosen).tolist():
            self._order_start(row, seeds[row], positions[row])
        self._ended[chosen] = False
        results = self._games.run()
        return results.observations, _info(results.masks, results.flags, chosen)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Play one action in each game.

        Args:
            actions: An integer from 0 to 1200 for each game. An illegal one moves nothing, and has
                a reward of -0.1. By default, a game whose episode has just ended ignores its
                action, and starts a new one with a reward of 0.

        Returns:
            `(observations, rewards, terminated, truncated, info)`, in arrays that are new.

        Raises:
            TypeError: The actions are not integers.
            ValueError: They have the wrong shape, or one is out of range. No game moves then.
            gymnasium.error.ResetNeeded: A game has not begun, or has ended with autoreset disabled.
        """
        checked = vector_arguments.checked_actions(actions, self.num_envs)
        self._require_reset()
        (ended,) = self._ended.nonzero()
        if len(ended) and self._autoreset is Autoreset.DISABLED:
            raise ResetNeeded(f"Game {ended[0]} has ended. Reset it with the option 'reset_mask'.")
        self._games.order_actions(checked)
        self._order_deals(ended)
        results = self._games.run()
        terminated, truncated = results.flags[0], results.flags[1]
        info = _info(results.masks, results.flags, self._all)
        self._ended = terminated | truncated
        if self._autoreset is Autoreset.SAME_STEP and self._ended.any():
            info = self._reset_at_once(results)
        return results.observations, results.rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal in each game. `info["action_mask"]` is it in int8."""
        self._require_reset()
        return self._games.run().masks.view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Each game's board, as text for "ansi" or an array for "rgb_array", or else None."""
        if self.render_mode is None:
            return None
        self._require_reset()
        draw = pixels.draw if self.render_mode == "rgb_array" else text_board.draw
        return tuple(draw(observations.visible_in(row)) for row in self._games.run().observations)

    def _require_reset(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("Call reset() for every game first.")

    def _order_start(self, row: int, seed: int | None, position: Position | None) -> None:
        if seed is not None:
            self._seeds.restart(row, seeding.np_random(seed)[0])
        if position is not None:
            self._games.order_start(row, position)
        elif seed is not None:  # it may be too long for the compiled shuffle
            self._games.order_start(row, Position.shuffled(self._suits, seed))
        else:
            self._order_deals(np.array([row]))

    def _order_deals(self, rows: Array) -> None:
        if len(rows):
            self._games.order_deals(rows, self._seeds.take(rows))

    def _reset_at_once(self, results: "Results") -> Info:
        """Starts the games that have ended again. Returns the info, which keeps how they ended."""
        ended, self._ended = self._ended, np.zeros_like(self._ended)
        rows = np.flatnonzero(ended)
        last_observations = np.full(self.num_envs, None, object)
        for row in rows:
            last_observations[row] = results.observations[row].copy()
        last_masks = np.zeros(results.masks.shape, np.int8)
        last_masks[rows] = results.masks[rows]
        self._order_deals(rows)
        fresh = self._games.rerun(rows, results)
        return _info(fresh.masks, fresh.flags, self._all) | _marked(
            {
                "final_obs": last_observations,
                "final_info": _info(last_masks, results.flags & ended, ended),
            },
            ended,
        )


def _info(masks: Array, flags: Array, present: Array) -> Info:
    return _marked({"action_mask": masks, "is_success": flags[2], "illegal": flags[3]}, present)


def _marked(info: Info, present: Array) -> Info:
    """`info`, and for each key Gymnasium's `_key`, which says which games have that entry."""
    return info | {f"_{key}": present.copy() for key in info}
