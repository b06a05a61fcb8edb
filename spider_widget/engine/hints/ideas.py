"""Cuts a long plan into ideas of a few moves, each with an aim that can be put in words."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.core import rules
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import VisibleState
from spider_widget.messages.text import tr

from . import lookahead
from .adviser import Idea, aim


def ideas_in(visible: VisibleState, plan: Sequence[Move]) -> Iterator[tuple[VisibleState, Idea]]:
    """Each idea, and the table that it starts from. Only the plan's last move may show a card.

    An idea ends when it completes a run or turns up a card, or when it has lowered the penalty and
    left at least as many empty columns as it began with.
    """
    start = path = lookahead.start(visible)
    for move in plan:
        column_move = as_column_move(move)
        if column_move is None:
            yield (
                visible,
                Idea((*path.column_moves, None), tr("The aim is to prepare for the deal.")),
            )
            return
        path = lookahead.extend(visible, path, column_move)
        if path.is_irreversible or (
            path.penalty < start.penalty and path.up.count(b"") >= visible.up.count(b"")
        ):
            yield visible, Idea(path.column_moves, aim(visible, path))
            visible = visible._replace(up=path.up)
            start = path = lookahead.start(visible)
    if path.column_moves:
        yield visible, Idea(path.column_moves, tr("The aim is to rearrange the table."))


def steps_of(visible: VisibleState, idea: Idea) -> Iterator[tuple[VisibleState, Idea]]:
    """The table before each step of an idea, with the idea as it then stands."""
    for done, column_move in enumerate(idea.steps):
        yield visible, idea._replace(done=done)
        if column_move:
            visible = visible._replace(up=rules.move_face_up(visible.up, column_move)[0])
