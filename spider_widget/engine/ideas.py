"""Cuts a long plan into ideas of a few moves, each with an aim that can be put in words."""

from collections.abc import Iterator, Sequence

from . import lookahead, rules
from .hints import Idea, aim
from .moves import Move
from .rules import Sight


def ideas_in(sight: Sight, plan: Sequence[Move]) -> Iterator[tuple[Sight, Idea]]:
    """Each idea, and the table that it starts from. Only the plan's last move may show a card.

    An idea ends once it has paid: with a run or a card turned up, or with a tidier table and the
    empty columns given back.
    """
    start = line = lookahead.start(sight)
    for move in plan:
        if move._shift is None:
            yield sight, Idea((*line.shifts, None), "prepare for the deal")
            return
        line = lookahead.extend(sight, line, move._shift)
        if line.lasting or (line.mess < start.mess and line.up.count(b"") >= sight.up.count(b"")):
            yield sight, Idea(line.shifts, aim(sight, line))
            sight = sight._replace(up=line.up)
            start = line = lookahead.start(sight)
    if line.shifts:
        yield sight, Idea(line.shifts, "rearrange the table")


def steps_of(sight: Sight, idea: Idea) -> Iterator[tuple[Sight, Idea]]:
    """The table before each step of an idea, with the idea as it then stands."""
    for done, shift in enumerate(idea.steps):
        yield sight, idea._replace(done=done)
        if shift:
            sight = sight._replace(up=rules.shift_face_up(sight.up, shift)[0])
