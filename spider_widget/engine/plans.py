"""Chooses what to do next, from visible cards alone.

A plan either leaves the table strictly tidier, or ends in something that no move reverses: a
card turned up, a run completed, a deal. So one plan after another can never go round in circles.
"""

from itertools import islice
from typing import NamedTuple

from . import dead_ends, lookahead, rules
from .lookahead import Line
from .rules import COLUMNS, RUN_LENGTH, Shift, Sight

MAX_TABLES = 500


class Plan(NamedTuple):
    line: Line
    deals: bool = False
    """Whether a deal follows the line."""


def plans(sight: Sight) -> list[Plan]:
    """What is worth doing, best first. No two begin with the same move."""
    if dead_ends.dead_end(sight) or not any(sight.up):
        return []
    found = [Plan(line) for line in _improvements(sight)]
    last_resort: Plan | None
    if sight.deals_left:
        last_resort = _towards_a_deal(sight)
    else:
        line = dead_ends.way_forward(sight)
        last_resort = Plan(line) if isinstance(line, Line) and not found else None
    if last_resort and all(p.line.shifts[:1] != last_resort.line.shifts[:1] for p in found):
        found.append(last_resort)
    return found


def _improvements(sight: Sight) -> list[Line]:
    start = lookahead.start(sight)
    # With so few cards on the table, a completed run would leave too few to deal onto.
    keep_runs = sight.deals_left and rules.cards_on_table(sight) - RUN_LENGTH < COLUMNS
    best: dict[Shift, Line] = {}  # by first move
    for line in islice(lookahead.lines(sight), MAX_TABLES):
        if line.mess < start.mess and not (keep_runs and line.completes):
            first = line.shifts[0]
            best[first] = min(line, best.get(first, line))
    ideas = [_first_idea(sight, start, line) for line in sorted(best.values())]
    moves = [set(idea.shifts) for idea in ideas]
    # Drop an idea that is only another one in a different order, or with idle moves added.
    return [
        idea
        for index, idea in enumerate(ideas)
        if moves[index] not in moves[:index] and not any(other < moves[index] for other in moves)
    ]


def _first_idea(sight: Sight, start: Line, line: Line) -> Line:
    """The shortest opening of `line` that pays by itself. Parking cards in a gap is only a step."""
    opening = start
    for shift in line.shifts:
        parks = not opening.up[shift[1]]
        opening = lookahead.extend(sight, opening, shift)
        if opening.lasting or (opening.mess < start.mess and not parks):
            break
    return opening


def _towards_a_deal(sight: Sight) -> Plan:
    """Fill the empty columns at the least harm, and deal. There must be ten cards to do it."""
    line = lookahead.start(sight)
    while not all(line.up) and not line.lasting:
        shifts = lookahead.distinct_shifts(sight, line.up)
        line = min(lookahead.extend(sight, line, s) for s in shifts if not line.up[s[1]])
    return Plan(line, deals=not line.lasting)


def best_targets(sight: Sight) -> dict[tuple[int, int], list[int]]:
    """For each source and count that can move, the columns it can go to, best first."""
    up = sight.up

    def preference(shift: Shift) -> tuple[bool, int, bool, int]:
        source, target, _ = shift
        onto = up[target]
        run = rules.group_length(onto) if in_suit(up, shift) else 0
        # Equal targets are taken in turn to the right, so that repeated clicks visit them all.
        return not onto, -run, rules.group_length(onto) > 1, (target - source) % COLUMNS

    targets: dict[tuple[int, int], list[int]] = {}
    for source, target, count in sorted(rules.shifts(up), key=preference):
        targets.setdefault((source, count), []).append(target)
    return targets


def in_suit(up: rules.Piles, shift: Shift) -> bool:
    """Whether a legal move puts cards on one of their own suit."""
    source, target, count = shift
    return bool(up[target]) and up[target][-1] == up[source][-count] + 1
