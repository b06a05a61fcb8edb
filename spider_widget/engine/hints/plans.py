"""Chooses what to do next, from visible cards alone.

A plan either leaves the table strictly tidier, or ends in something that no move reverses: a
card turned up, a run completed, a deal. So one plan after another can never go round in circles.
"""

from itertools import islice
from typing import NamedTuple

from spider_widget.engine.core import rules
from spider_widget.engine.core.rules import COLUMNS, RUN_LENGTH, ColumnMove, VisibleState

from . import dead_ends, lookahead
from .lookahead import Line

MAX_TABLES = 500


class Plan(NamedTuple):
    line: Line
    deals: bool = False
    """Whether a deal follows the line."""


def plans(visible: VisibleState) -> list[Plan]:
    """What is worth doing, best first. No two begin with the same move."""
    if dead_ends.dead_end(visible) or not any(visible.up):
        return []
    found = [Plan(line) for line in _improvements(visible)]
    last_resort: Plan | None
    if visible.deals_left:
        last_resort = _towards_a_deal(visible)
    else:
        line = dead_ends.way_forward(visible)
        last_resort = Plan(line) if isinstance(line, Line) and not found else None
    if last_resort and all(
        p.line.column_moves[:1] != last_resort.line.column_moves[:1] for p in found
    ):
        found.append(last_resort)
    return found


def _improvements(visible: VisibleState) -> list[Line]:
    start = lookahead.start(visible)
    # With so few cards on the table, a completed run would leave too few to deal onto.
    keep_runs = visible.deals_left and rules.cards_on_table(visible) - RUN_LENGTH < COLUMNS
    best: dict[ColumnMove, Line] = {}  # by first move
    for line in islice(lookahead.lines(visible), MAX_TABLES):
        if line.mess < start.mess and not (keep_runs and line.completes):
            first = line.column_moves[0]
            best[first] = min(line, best.get(first, line))
    ideas = [_first_idea(visible, start, line) for line in sorted(best.values())]
    moves = [set(idea.column_moves) for idea in ideas]
    # Drop an idea that is only another one in a different order, or with idle moves added.
    return [
        idea
        for index, idea in enumerate(ideas)
        if moves[index] not in moves[:index] and not any(other < moves[index] for other in moves)
    ]


def _first_idea(visible: VisibleState, start: Line, line: Line) -> Line:
    """The shortest opening of `line` that pays by itself. Parking cards in a gap is only a step."""
    opening = start
    for column_move in line.column_moves:
        parks = not opening.up[column_move[1]]
        opening = lookahead.extend(visible, opening, column_move)
        if opening.lasting or (opening.mess < start.mess and not parks):
            break
    return opening


def _towards_a_deal(visible: VisibleState) -> Plan:
    """Fill the empty columns at the least harm, and deal. There must be ten cards to do it."""
    line = lookahead.start(visible)
    while not all(line.up) and not line.lasting:
        column_moves = lookahead.distinct_moves(visible, line.up)
        line = min(lookahead.extend(visible, line, s) for s in column_moves if not line.up[s[1]])
    return Plan(line, deals=not line.lasting)


def best_targets(visible: VisibleState) -> dict[tuple[int, int], list[int]]:
    """For each source and count that can move, the columns it can go to, best first."""
    up = visible.up

    def preference(column_move: ColumnMove) -> tuple[bool, int, bool, int]:
        source, target, _ = column_move
        onto = up[target]
        run = rules.group_length(onto) if in_suit(up, column_move) else 0
        # Equal targets are taken in turn to the right, so that repeated clicks visit them all.
        return not onto, -run, rules.group_length(onto) > 1, (target - source) % COLUMNS

    targets: dict[tuple[int, int], list[int]] = {}
    for source, target, count in sorted(rules.column_moves(up), key=preference):
        targets.setdefault((source, count), []).append(target)
    return targets


def in_suit(up: rules.Piles, column_move: ColumnMove) -> bool:
    """Whether a legal move puts cards on one of their own suit."""
    source, target, count = column_move
    return bool(up[target]) and up[target][-1] == up[source][-count] + 1
