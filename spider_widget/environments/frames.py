"""Draws the games of a batch, for each of Gymnasium's render modes."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.render import text_board

from . import observations, pixels
from .arguments import RENDER_MODES, checked_render_mode

_LIST_MODES = {f"{mode}_list": mode for mode in RENDER_MODES}


class Frames:
    """In a mode such as "rgb_array_list", it keeps each game's steps until they are drawn."""

    def __init__(self, mode: str | None) -> None:
        checked_render_mode(mode, (*RENDER_MODES, *_LIST_MODES))
        self._keeps = mode in _LIST_MODES
        self._mode = _LIST_MODES[str(mode)] if self._keeps else mode
        self._kept: defaultdict[int, list[NDArray[Any]]] = defaultdict(list)

    def forget(self, rows: NDArray[Any]) -> None:
        if self._keeps:
            for row in rows.tolist():
                self._kept.pop(row, None)

    def keep(self, observed: NDArray[Any], chosen: NDArray[np.bool_]) -> None:
        if self._keeps:
            for row in np.flatnonzero(chosen).tolist():
                self._kept[row].append(observed[row].copy())

    def draw(self, observed: NDArray[Any]) -> tuple[Any, ...]:
        if not self._keeps:
            return tuple(map(self._frame, observed))
        return tuple([*map(self._frame, self._kept.pop(row, ()))] for row in range(len(observed)))

    def _frame(self, observation: NDArray[Any]) -> Any:
        draw = pixels.draw if self._mode == "rgb_array" else text_board.draw
        return draw(observations.visible_in(observation))
