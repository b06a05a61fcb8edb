"""Draws what a player sees as plain text."""

from itertools import zip_longest

from spider_widget.engine.core.cards import SUIT_SYMBOLS, label
from spider_widget.engine.core.rules import COLUMNS, VisibleState
from spider_widget.engine.core.words import count_of

_CELL_WIDTH = 3


def summary(visible: VisibleState) -> str:
    runs = " ".join(SUIT_SYMBOLS[suit] for suit in visible.completed) or "none"
    return f"{count_of(visible.deals_left, 'deal')} left, runs completed: {runs}"


def draw(visible: VisibleState) -> str:
    columns = [
        [str(column), *["##"] * visible.face_down[column], *map(label, visible.up[column])]
        for column in range(COLUMNS)
    ]
    rows = [
        "  ".join(cell.rjust(_CELL_WIDTH) for cell in row).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
    return "\n".join([summary(visible), *rows])
