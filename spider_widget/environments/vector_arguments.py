"""Checks on what the vector environment is given. The compiled code behind it checks nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules.shuffle import checked_seed
from spider_widget.support.arguments import quote

from .actions import DEAL_ACTION
from .arguments import checked_position


def checked_autoreset(mode: Any) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise ValueError(
            f"autoreset_mode must be 'NextStep', 'SameStep' or 'Disabled', not {quote(mode)}."
        ) from None


def checked_actions(actions: ArrayLike, count: int) -> NDArray[np.integer[Any]]:
    array = np.asarray(actions)
    if array.shape != (count,):
        raise ValueError(f"actions must have the shape ({count},), not {array.shape}.")
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}.")
    if array[array.argmin()] < 0 or array[array.argmax()] > DEAL_ACTION:  # faster than min and max
        row = np.flatnonzero((array < 0) | (array > DEAL_ACTION))[0]
        raise ValueError(f"actions must be from 0 to {DEAL_ACTION}: game {row} has {array[row]}.")
    return array


def checked_seeds(seed: Any, count: int) -> Sequence[int | None]:
    if seed is None:
        return [None] * count
    if _is_list(seed):
        _check_length(seed, count, "seed")
        return [None if each is None else checked_seed(each) for each in seed]
    first = checked_seed(seed)
    return range(first, checked_seed(first + count - 1) + 1)


def checked_positions(position: Any, count: int) -> Sequence[Position | None]:
    if _is_list(position):
        _check_length(position, count, "position")
        return [None if each is None else checked_position(each) for each in position]
    return [None if position is None else checked_position(position)] * count


def checked_reset_mask(mask: ArrayLike | None, count: int) -> NDArray[np.bool_]:
    array = np.ones(count, np.bool_) if mask is None else np.asarray(mask)
    if array.shape != (count,) or array.dtype != np.bool_:
        raise ValueError(f"reset_mask must be {count} booleans, one a game, not {quote(mask)}.")
    return array


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, list | tuple | range)


def _check_length(values: Sequence[object], count: int, name: str) -> None:
    if len(values) != count:
        raise ValueError(f"{name} must have {count} entries, one a game, not {len(values)}.")
