"""Follows each physical card through a game, so that the page moves the right one of two twins.

A card's id is the place where it lay at the start. Ids follow from the moves and the heights of
the columns alone, so they tell nothing about a hidden card.
"""

from itertools import count, islice
from typing import NamedTuple

from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH, VisibleState


class CardIds(NamedTuple):
    columns: tuple[bytes, ...]
    stock: bytes
    runs: tuple[bytes, ...]


class CardTracker:
    """Remembers the ids after each turn, so that a change costs only the turns that are new."""

    def __init__(self) -> None:
        self._ids: list[CardIds] = []  # at the start, and after each turn

    def on_change(self, change: Change) -> None:
        del self._ids[0 if change.starts_over else change.turns_kept + 1 :]

    def branching_at(self, played: int) -> "CardTracker":
        """For another line of moves from that point."""
        other = CardTracker()
        other._ids = self._ids[: played + 1]
        return other

    def current(self, history: History) -> CardIds:
        if not self._ids:
            self._ids.append(_number(visible_state(history.origin.position)))
        for number in range(len(self._ids), history.played + 1):
            move, position = history.turn(number)
            self._ids.append(_after(self._ids[-1], move, visible_state(position)))
        return self._ids[history.played]


def _heights(visible: VisibleState) -> list[int]:
    return [down + len(up) for down, up in zip(visible.face_down, visible.up, strict=True)]


def _number(visible: VisibleState) -> CardIds:
    ids = count()
    return CardIds(
        tuple(bytes(islice(ids, height)) for height in _heights(visible)),
        bytes(islice(ids, visible.deals_left * COLUMNS)),
        tuple(bytes(islice(ids, RUN_LENGTH)) for _ in visible.completed),
    )


def _after(ids: CardIds, move: Move, visible: VisibleState) -> CardIds:
    columns, stock, runs = list(ids.columns), ids.stock, ids.runs
    if move.source is None or move.target is None or move.count is None:
        columns = [pile + stock[n : n + 1] for n, pile in enumerate(columns)]
        stock = stock[COLUMNS:]
    else:
        columns[move.target] += columns[move.source][-move.count :]
        columns[move.source] = columns[move.source][: -move.count]
    if len(visible.completed) > len(runs):
        for n, height in enumerate(_heights(visible)):
            if run := columns[n][height:]:
                columns[n], runs = columns[n][:height], (*runs, run)
    return CardIds(tuple(columns), stock, runs)
