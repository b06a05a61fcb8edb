"""Draws what a player sees as plain text."""

from itertools import zip_longest

from spider_widget.engine.rules.cards import SUIT_SYMBOLS, label
from spider_widget.engine.rules.rules import COLUMNS, VisibleState
from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import Text, tr_as, tr_plural

_CELL_WIDTH = 3


def summary(visible: VisibleState) -> Text:
    runs = " ".join(SUIT_SYMBOLS[suit] for suit in visible.completed) or tr_as("runs", "none")
    return summary_of(visible.deals_left, runs)


def summary_of(deals: int, runs: str) -> Text:
    return tr_plural(
        "{count} deal left, runs completed: {runs}",
        "{count} deals left, runs completed: {runs}",
        count=deals,
        runs=runs,
    )


def draw(visible: VisibleState, language: Language | None = None) -> str:
    columns = [
        [str(column), *["##"] * visible.face_down[column], *map(label, visible.up[column])]
        for column in range(COLUMNS)
    ]
    rows = [
        "  ".join(cell.rjust(_CELL_WIDTH) for cell in row).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
    return "\n".join([summary(visible).into(language or languages.default()), *rows])
