"""The v1 environment that `gymnasium.make_vec` gives: many games, stepped by compiled code."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spider_widget.compiled import loading
from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules.shuffle import checked_suits
from spider_widget.support import extras
from spider_widget.support.arguments import integer, quote

from . import actions as numbering
from . import arguments, episodes, vector_arguments
from .frames import Frames
from .single import SpiderEnv, observation_space

if TYPE_CHECKING:
    from .batch.games import Results

Array = NDArray[Any]
Info = dict[str, Any]

_NAME = "The compiled vector environment"
_SHUFFLE_LIMIT = 2**64
"""The compiled shuffle takes seeds below this."""


class SpiderVectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many environments in one. It gives what Gymnasium's `SyncVectorEnv` of them would.

    Args:
        num_envs: How many games to play at once. The default is 1.
        suits: 1 (the default), 2 or 4.
        patience: An episode is truncated after this many steps in a row with no turn-up, deal or
            completed run. The default is 100, and None is no limit.
        max_episode_steps: It is also truncated after this many in all. None (the default) and
            -1 are no limit, as in `gymnasium.make`.
        autoreset_mode: A `gymnasium.vector.AutoresetMode`, or its value: "NextStep" (the default),
            "SameStep" or "Disabled".
        render_mode: "ansi", "rgb_array", either with "_list" after it, or None (the default).
        disable_env_checker: As in `gymnasium.make`. A batch has no checker, so it changes nothing.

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
        autoreset_mode: object = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        if not loading.is_installed():
            raise extras.missing(_NAME, "Numba", "solver")
        from .batch.games import Games
        from .batch.seeds import Seeds

        self.num_envs = integer(num_envs, "num_envs")
        if self.num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {quote(num_envs)}.")
        self._suits = checked_suits(suits)
        if max_episode_steps is not None and integer(max_episode_steps, "max_episode_steps") == -1:
            max_episode_steps = None
        self._games = Games(
            self.num_envs,
            self._suits,
            arguments.checked_steps(patience, "patience"),
            arguments.checked_steps(max_episode_steps, "max_episode_steps"),
        )
        self._autoreset = vector_arguments.checked_autoreset(autoreset_mode)
        self._seeds = Seeds(episodes.next_seeds(self.np_random, self.num_envs).tolist())
        self._has_begun = False
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._all = np.ones(self.num_envs, np.bool_)
        self._frames = Frames(render_mode)
        self.render_mode = render_mode
        self.metadata = dict(SpiderEnv.metadata)
        self.metadata["autoreset_mode"] = self._autoreset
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
            `(observations, info)`. `info` has what a single environment's has, for each game.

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
        loading.wait_until_ready(_NAME, f"{__package__}.batch.games")
        self._has_begun = True
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        self._order_starts(np.flatnonzero(chosen), seeds, positions)
        self._ended[chosen] = False
        results = self._games.run()
        self._frames.keep(results.observations, chosen)
        return results.observations, _info(results, chosen)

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
        if len(ended) and self._autoreset is AutoresetMode.DISABLED:
            raise ResetNeeded(f"Game {ended[0]} has ended. Reset it with the option 'reset_mask'.")
        self._games.order_actions(checked)
        self._order_deals(ended)
        results = self._games.run()
        terminated, truncated = results.flags[0], results.flags[1]
        info = _info(results, self._all)
        self._ended = terminated | truncated
        if self._autoreset is AutoresetMode.SAME_STEP and self._ended.any():
            info = self._reset_at_once(results)
        self._frames.keep(results.observations, self._all)
        return results.observations, results.rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal in each game. `info["action_mask"]` is it in int8."""
        self._require_reset()
        return self._games.run().masks.view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Each game's board, as text for "ansi" or an array for "rgb_array", or else None.

        With "_list", each game gives a list of its boards since the last `render` or its reset.
        """
        if self.render_mode is None:
            return None
        self._require_reset()
        return self._frames.draw(self._games.run().observations)

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """For each game, the seed that its deals follow from."""
        return tuple(self._seeds.sources)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a single environment's method, or read its attribute, for each game.

        Args:
            name: Such as "action_masks", "render", "to_move" or "np_random_seed".
            *args: For the method.
            **kwargs: For the method.

        Returns:
            A result for each game.

        Raises:
            AttributeError: The games of a batch do not have that.
        """
        for_each: dict[str, Callable[..., Iterable[Any]]] = {
            "action_masks": self.action_masks,
            "render": lambda: self.render() or [None] * self.num_envs,
            "np_random_seed": lambda: self.np_random_seed,
        }
        for_all: dict[str, Callable[..., Any]] = {
            "to_move": self.to_move,
            "to_action": self.to_action,
            "observation_space": lambda: self.single_observation_space,
            "action_space": lambda: self.single_action_space,
            "render_mode": lambda: self.render_mode,
            "metadata": lambda: SpiderEnv.metadata,
        }
        if name in for_each:
            return tuple(for_each[name](*args, **kwargs))
        if name in for_all:
            return (for_all[name](*args, **kwargs),) * self.num_envs
        raise AttributeError(
            f"The games of a compiled batch have no {quote(name)}, only "
            f"{', '.join(for_each | for_all)}. For more, pass vectorization_mode='sync'."
        )

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Read a single environment's attribute, for each game.

        Args:
            name: As for `call`.

        Returns:
            A value for each game.

        Raises:
            AttributeError: The games of a batch do not have that.
        """
        return self.call(name)

    def _require_reset(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("Call reset() for every game first.")

    def _order_starts(
        self, rows: Array, seeds: Sequence[int | None], positions: Sequence[Position | None]
    ) -> None:
        seeded: dict[int, int] = {}
        unseeded = []
        for row in rows.tolist():
            seed, position = seeds[row], positions[row]
            if seed is not None:
                self._seeds.restart(row, seed)
            if position is not None:
                self._games.order_start(row, position)
            elif seed is None:
                unseeded.append(row)
            elif seed < _SHUFFLE_LIMIT:
                seeded[row] = seed
            else:
                self._games.order_start(row, Position.shuffled(self._suits, seed))
        self._games.order_deals(
            np.fromiter(seeded, np.intp), np.fromiter(seeded.values(), np.uint64)
        )
        self._order_deals(np.array(unseeded, np.intp))
        self._frames.forget(rows)

    def _order_deals(self, rows: Array) -> None:
        if len(rows):
            self._games.order_deals(rows, self._seeds.take(rows))
            self._frames.forget(rows)

    def _reset_at_once(self, results: "Results") -> Info:
        """Starts the games that have ended again. Returns the info, which keeps how they ended."""
        ended, self._ended = self._ended, np.zeros_like(self._ended)
        rows = np.flatnonzero(ended)
        last_observations = np.full(self.num_envs, None, object)
        for row in rows:
            last_observations[row] = results.observations[row].copy()
        last_masks = np.zeros(results.masks.shape, np.int8)
        last_masks[rows] = results.masks[rows]
        last = results._replace(
            masks=last_masks, flags=results.flags & ended, progress=results.progress * ended
        )
        self._order_deals(rows)
        fresh = self._games.rerun(rows, results)
        return _info(fresh, self._all) | _marked(
            {"final_obs": last_observations, "final_info": _info(last, ended)}, ended
        )


def _info(results: "Results", present: Array) -> Info:
    info = {
        "action_mask": results.masks,
        "is_success": results.flags[2],
        "illegal": results.flags[3],
        "runs": results.progress[0],
        "turned_up": results.progress[1],
    }
    return _marked(info, present)


def _marked(info: Info, present: Array) -> Info:
    """`info`, and for each key Gymnasium's `_key`, which says which games have that entry."""
    return info | {f"_{key}": present.copy() for key in info}
