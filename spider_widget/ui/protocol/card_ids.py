"""Follows each physical card through a game, so that the page moves the right one of two twins.

A card's id is the place where it lay at the start. Ids follow from the moves and the heights of
the columns alone, so they tell nothing about a hidden card.
"""

from itertools import count, islice
from typing import NamedTuple

from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.rules import COLUMNS, RUN_LENGTH, VisibleState
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import Origin, Turn


class CardIds(NamedTuple):
    columns: tuple[bytes, ...]
    stock: bytes
    runs: tuple[bytes, ...]


class CardTracker:
    """Remembers the ids after each turn, so that a change costs only the turns that are new."""

    def __init__(self) -> None:
        self._origin: Origin | None = None
        self._turns: list[Turn] = []
        self._ids: list[CardIds] = []  # at the start, and after each of _turns

    def current(self, game: Game) -> CardIds:
        """The caller holds the game's lock."""
        if game._origin is not self._origin:
            self._turns, self._ids = [], [_number(visible_state(game.start))]
            self._origin = game._origin
        known = min(len(self._turns), game._played)
        while known and self._turns[known - 1] is not game._turns[known - 1]:
            known -= 1
        if known < game._played:
            del self._turns[known:], self._ids[known + 1 :]
            for turn in game._turns[known : game._played]:
                self._ids.append(_after(self._ids[-1], turn[0], visible_state(turn[1])))
                self._turns.append(turn)
        return self._ids[game._played]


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
