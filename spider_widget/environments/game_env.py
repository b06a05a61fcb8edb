"""What the v0 and v1 environments share: a `Game`, its actions and its pictures."""

from typing import Any, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.game.game import Game
from spider_widget.engine.positions.position import visible_state

from . import actions, pixels
from .arguments import RENDER_MODES, checked_render_mode

_Observation = TypeVar("_Observation")


class GameEnv(gymnasium.Env[_Observation, np.int64]):
    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 4}  # noqa: RUF012 (Gymnasium's form)

    to_move = staticmethod(actions.to_move)
    to_action = staticmethod(actions.to_action)

    def __init__(self, suits: SupportsIndex, render_mode: str | None) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._game = Game(suits)
        self._suits = self._game.suits
        self.action_space = gymnasium.spaces.Discrete(actions.ACTIONS)

    @property
    def game(self) -> Game:
        """The `Game` being played, which stays the same object across resets."""
        return self._game

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as 1,201 booleans. `info["action_mask"]` is it in int8."""
        return actions.action_mask(visible_state(self._game.position)).view(np.bool_)

    def render(self) -> Any:
        """The board: text for "ansi", a (480, 656, 3) uint8 array for "rgb_array", or else None."""
        if self.render_mode == "rgb_array":
            return pixels.draw(visible_state(self._game.position))
        return repr(self._game) if self.render_mode else None
