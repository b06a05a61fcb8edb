"""Cuts a long plan into ideas of a few moves, each with an aim that can be put in words."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.core import rules
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import VisibleState

from . import lookahead
from .adviser import Idea, aim


def ideas_in(visible: VisibleState, plan: Sequence[Move]) -> Iterator[tuple[VisibleState, Idea]]:
    """Each idea, and the table that it starts from. Only the plan's last move may show a card.

    An idea ends once it has paid: with a run or a card turned up, or with a tidier table and the
    empty columns given back.
    """
    start = line = lookahead.start(visible)
    for move in plan:
        column_move = as_column_move(move)
        if column_move is None:
            yield visible, Idea((*line.column_moves, None), "prepare for the deal")
            return
        line = lookahead.extend(visible, line, column_move)
        if line.lasting or (line.mess < start.mess and line.up.count(b"") >= visible.up.count(b"")):
            yield visible, Idea(line.column_moves, aim(visible, line))
            visible = visible._replace(up=line.up)
            start = line = lookahead.start(visible)
    if line.column_moves:
        yield visible, Idea(line.column_moves, "rearrange the table")


def steps_of(visible: VisibleState, idea: Idea) -> Iterator[tuple[VisibleState, Idea]]:
    """The table before each step of an idea, with the idea as it then stands."""
    for done, column_move in enumerate(idea.steps):
        yield visible, idea._replace(done=done)
        if column_move:
            visible = visible._replace(up=rules.move_face_up(visible.up, column_move)[0])
