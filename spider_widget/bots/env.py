"""Spider as a Gymnasium environment."""

import math
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spider_widget.engine.core import rules
from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.cards import CARDS
from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.moves import DEAL, Move, MoveLike, as_move, shared_move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS, Status
from spider_widget.engine.formats import exports
from spider_widget.engine.game.game import Game

Observation = dict[str, Any]

_COUNTS = RUN_LENGTH - 1  # a group of thirteen would have left the table
_DEAL_ACTION = COLUMNS * COLUMNS * _COUNTS
_REFUSED_REWARD = -1.0
_MAX_STEPS = 1000


def _action(source: int, target: int, count: int) -> int:
    return (source * COLUMNS + target) * _COUNTS + count - 1


class SpiderEnv(gymnasium.Env[Observation, np.int64]):
    """Spider as a Gymnasium environment, with masked discrete actions and visible cards only.

    The reward is the change in score. Display `SpiderWidget(env.game)` to watch the agent play.

    Args:
        suits: 1 (the default), 2 or 4.
        max_steps: The steps before an episode is truncated: 1,000 by default, None for no limit.
        render_mode: "ansi" makes `render` return a text board. The default is None.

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

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        suits: SupportsIndex = 1,
        max_steps: SupportsIndex | None = _MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {quote(render_mode)}.")
        self._max_steps = math.inf if max_steps is None else integer(max_steps, "max_steps")
        if self._max_steps < 1:
            raise ValueError(f"max_steps must be 1 or more, not {quote(max_steps)}.")
        self._game = Game(suits)
        self._suits = self._game.suits
        self._steps = 0
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(_DEAL_ACTION + 1)
        self.observation_space = spaces.Dict(
            table=spaces.Box(exports.FACE_DOWN, len(CARDS), (COLUMNS, DECK_SIZE), np.int8),
            deals_left=spaces.Discrete(STOCK_DEALS + 1),
            runs=spaces.Discrete(DECK_SIZE // RUN_LENGTH + 1),
        )

    @property
    def game(self) -> Game:
        """The `Game` being played, which stays the same object across resets."""
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode with a new deal.

        Args:
            seed: Deals `Game(suits, seed)`. By default, the deal is drawn from the environment's
                generator, so it follows from the last seed given.
            options: Ignored, and None by default. Gymnasium requires it.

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
            game.play(move)
            reward = float(game.score - score)
        except IllegalMoveError as error:
            reward, refusal = _REFUSED_REWARD, {"refusal": error.code.value}
        self._steps += 1
        observation, info = self._observe()
        # With no legal action the episode is over, even if stock is left that can never be dealt.
        terminated = game.status is not Status.PLAYING or not info["action_mask"].any()
        truncated = not terminated and self._steps >= self._max_steps
        return observation, reward, terminated, truncated, info | refusal

    def render(self) -> Any:
        """The board as text if `render_mode` is "ansi", and otherwise None."""
        return repr(self._game) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as 1,201 booleans. `info["action_mask"]` is it in int8."""
        visible = visible_state(self._game.position)
        mask = bytearray(_DEAL_ACTION + 1)
        for column_move in rules.column_moves(visible.up):
            mask[_action(*column_move)] = 1
        mask[_DEAL_ACTION] = rules.can_deal(visible)
        return np.frombuffer(mask, np.bool_)

    @staticmethod
    def to_move(action: SupportsIndex) -> Move:
        """Convert an action to a move.

        Args:
            action: `120 * source + 12 * target + count - 1`, or 1200 to deal.

        Returns:
            The `Move`, whether or not it is legal.

        Raises:
            ValueError: `action` is not from 0 to 1200.

        Example:
            >>> SpiderEnv.to_move(445), SpiderEnv.to_move(1200)
            (Move(3, 7, 2), DEAL)
        """
        number = integer(action, "action")
        if not 0 <= number <= _DEAL_ACTION:
            raise ValueError(f"action must be from 0 to {_DEAL_ACTION}, not {quote(number)}.")
        if number == _DEAL_ACTION:
            return DEAL
        columns, extra = divmod(number, _COUNTS)
        return shared_move(*divmod(columns, COLUMNS), extra + 1)

    @staticmethod
    def to_action(move: MoveLike) -> int:
        """Convert a move to an action. This is the inverse of `to_move`.

        Args:
            move: A deal, or a move that has its count, as a `Move`, "3>7:2" or `(3, 7, 2)`.

        Returns:
            The action, from 0 to 1200.

        Raises:
            ValueError: The move lacks columns from 0 to 9, or a count from 1 to 12.
        """
        match as_move(move):
            case Move(None):
                return _DEAL_ACTION
            case Move(int(source), int(target), int(count)) if (
                0 <= source < COLUMNS and 0 <= target < COLUMNS and 1 <= count <= _COUNTS
            ):
                return _action(source, target, count)
        raise ValueError(f"{move} is no action: it needs columns 0 to 9 and a count of 1 to 12.")

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        visible = visible_state(self._game.position)
        observation = {
            "table": exports.table_array(visible),
            "deals_left": np.int64(visible.deals_left),
            "runs": np.int64(len(visible.completed)),
        }
        return observation, {"action_mask": self.action_masks().view(np.int8)}


for _suits in (1, 2, 4):
    # Gymnasium's own wrapper does the truncating, so that make(max_episode_steps=...) works.
    gymnasium.register(
        f"Spider{_suits}-v0",
        f"{__name__}:SpiderEnv",
        max_episode_steps=_MAX_STEPS,
        kwargs={"suits": _suits, "max_steps": None},
    )
