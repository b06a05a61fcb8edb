"""Holds the arrays that the compiled code works on. Its callers must check what they pass."""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled import state
from spider_widget.compiled.compiler import Array
from spider_widget.engine.positions.position import Position, layout_of
from spider_widget.environments import observations
from spider_widget.environments.actions import ACTIONS

from . import masks, records, shuffle, stepping


class Results(NamedTuple):
    """What a step gives.

    `flags` has four rows: terminated, truncated, won and illegal. `progress` has two: the runs
    completed and the cards turned up in the episode.
    """

    observations: Array
    masks: Array
    rewards: Array
    flags: Array
    progress: Array


class Games:
    """A batch of games. Each has one order at a time, which `run` carries out."""

    def __init__(self, count: int, suits: int, patience: int, max_steps: int) -> None:
        self._suits, self._limits = suits, (patience, max_steps)
        self._states = np.zeros(count, state.STATE)
        self._faces = np.zeros((count, 2 * state.FACE_DOWN), np.uint8)
        self._episodes = np.zeros(count, records.EPISODE)
        self._needs = np.zeros(masks.SOURCE_ACTIONS, np.uint8)
        self._workspace = np.zeros(1, shuffle.WORKSPACE)
        self._rows = np.arange(count)
        self._orders = np.full(count, stepping.OBSERVE, np.int64)

    def order_actions(self, actions: Array) -> None:
        self._orders[:] = actions

    def order_deals(self, rows: Array, seeds: Array) -> None:
        """`seeds` has a uint64 for each of `rows`."""
        shuffle.deal_games(self._states, self._faces, rows, seeds, self._suits, self._workspace)
        self._episodes["runs"][rows] = 0
        self._orders[rows] = stepping.BEGIN

    def order_start(self, row: int, position: Position) -> None:
        layout = layout_of(position)
        self._states[row : row + 1], self._faces[row] = state.pack(layout)
        completed = [observations.suit_number(suit) for suit in layout.visible.completed]
        self._episodes["runs"][row] = len(completed)
        self._episodes["numbers"][row, observations.COMPLETED :][: len(completed)] = completed
        self._orders[row] = stepping.BEGIN

    def run(self) -> Results:
        """Carries out every order. A game that has none is only observed. The arrays are new."""
        count = len(self._states)
        results = Results(
            np.empty((count, observations.SIZE), np.float32),
            np.empty((count, ACTIONS), np.int8),
            np.empty(count),
            np.empty((4, count), np.bool_),
            np.empty((2, count), np.int64),
        )
        self._run(self._rows, results)
        return results

    def rerun(self, rows: Array, earlier: Results) -> Results:
        """Carries out the orders of `rows` alone, over their earlier observations and masks."""
        results = earlier._replace(rewards=earlier.rewards.copy(), flags=earlier.flags.copy())
        self._run(rows, results)
        return results

    def _run(self, rows: Array, results: Results) -> None:
        games = self._states, self._faces, self._episodes
        stepping.step_games(rows, self._orders, games, self._limits, self._needs, (*results,))


def warm_up() -> None:
    """Compiles all that a batch calls, so that no step has to wait for it."""
    games = Games(1, 1, 1, 1)
    games.order_deals(np.arange(1), np.zeros(1, np.uint64))
    games.run()
