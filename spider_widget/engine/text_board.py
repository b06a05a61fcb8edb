"""Draws what a player sees as plain text."""

from itertools import zip_longest

from .cards import SUIT_SYMBOLS, label
from .rules import COLUMNS, Sight
from .words import count_of

_CELL_WIDTH = 3


def summary(sight: Sight) -> str:
    runs = " ".join(SUIT_SYMBOLS[suit] for suit in sight.completed) or "none"
    return f"{count_of(sight.deals_left, 'deal')} left, runs completed: {runs}"


def draw(sight: Sight) -> str:
    columns = [
        [str(column), *["##"] * sight.face_down[column], *map(label, sight.up[column])]
        for column in range(COLUMNS)
    ]
    rows = [
        "  ".join(cell.rjust(_CELL_WIDTH) for cell in row).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
    return "\n".join([summary(sight), *rows])
