"""Marks in the shape that a page draws: a live board, or a game's replay."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from spider_widget.engine.rules import legality, rules
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, verbatim

from . import marks
from .mark_shapes import lanes


class ColumnMove(TypedDict):
    source: int
    target: int
    count: int


Pointed = ColumnMove | Literal["deal"]


ArrowKind = Literal["advice", "forbidden"]


class Looks(TypedDict):
    """Of a mark that a notebook drew."""

    label: Text
    color: str | None
    name: Text
    """For a screen reader."""


class Lane(TypedDict):
    """How an arrow keeps clear of the others, in card widths."""

    start: float
    end: float
    """How far across their cards its ends lie."""
    drop: float
    """How much lower it hangs."""


class Arrow(TypedDict):
    kind: ArrowKind
    move: Pointed
    looks: NotRequired[Looks]
    lane: NotRequired[Lane]
    """Unless it runs by itself."""


class Highlight(TypedDict):
    kind: Literal["highlight"]
    column: int
    count: int
    looks: Looks


Mark = Arrow | Highlight


def with_lanes(drawn: list[Mark]) -> list[Mark]:
    """The arrows keep clear of each other as those of a still picture do."""
    moves = {
        n: (move["source"], move["target"], move["count"])
        for n, mark in enumerate(drawn)
        if mark["kind"] != "highlight" and (move := mark["move"]) != "deal"
    }
    for n, (start, end, drop) in lanes(moves).items() if len(moves) > 1 else ():
        if (mark := drawn[n])["kind"] != "highlight":
            drawn[n] = {**mark, "lane": {"start": start, "end": end, "drop": drop}}
    return drawn


def pointer(visible: VisibleState, move: Move) -> Pointed:
    """A move for the page to point out, legal or not."""
    moves = column_moves([as_column_move(legality.with_count(visible, move))])
    return moves[0] if moves else "deal"


def column_moves(steps: Iterable[rules.ColumnMove | None]) -> list[ColumnMove]:
    """Leaves out deals, for which None stands."""
    return [
        {"source": source, "target": target, "count": count}
        for source, target, count in filter(None, steps)
    ]


def for_a_page(visible: VisibleState, mark: marks.Mark) -> Mark:
    looks: Looks = {
        "label": verbatim(marks.one_line(mark.label)),
        "color": mark.color,
        "name": marks.in_words(visible, mark),
    }
    if isinstance(mark, marks.Arrow):
        return {"kind": "advice", "move": pointer(visible, mark.move), "looks": looks}
    return {"kind": "highlight", "column": mark.column, "count": mark.count, "looks": looks}
