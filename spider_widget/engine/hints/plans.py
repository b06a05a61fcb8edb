"""Chooses what to do next, from visible cards alone.

A plan either leaves the table strictly tidier, or ends in something that no move reverses: a
card turned up, a run completed, a deal. So following one plan after another never loops.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH, ColumnMove, VisibleState

from . import dead_ends, lookahead
from .lookahead import MovePath

MAX_TABLES = 500


class HintPlan(NamedTuple):
    path: MovePath
    deals: bool = False
    """Whether a deal follows the path."""


def plans(visible: VisibleState) -> Iterator[HintPlan]:
    """What is worth doing, best first. No two begin with the same move."""
    if dead_ends.dead_end(visible) or not any(visible.up):
        return
    found = _improvements(visible)
    yield from map(HintPlan, found)
    if visible.deals_left:
        plan = _plan_to_deal(visible)
        if all(each.column_moves[:1] != plan.path.column_moves[:1] for each in found):
            yield plan
    elif not found and isinstance(path := dead_ends.way_forward(visible), MovePath):
        yield HintPlan(path)


def _improvements(visible: VisibleState) -> list[MovePath]:
    start = lookahead.start(visible)
    # With so few cards on the table, a completed run would leave too few to deal onto.
    keep_runs = visible.deals_left and rules.cards_on_table(visible) - RUN_LENGTH < COLUMNS
    best: dict[ColumnMove, MovePath] = {}  # by first move
    untidiness = start.penalty
    for path in islice(lookahead.paths(visible), MAX_TABLES):
        if path.penalty < untidiness and not (keep_runs and path.completes):
            first = path.column_moves[0]
            if first not in best or path < best[first]:
                best[first] = path
    prefixes = [_useful_prefix(visible, start, path) for path in sorted(best.values())]
    moves = [set(prefix.column_moves) for prefix in prefixes]
    # Drop a prefix that is only another one in a different order, or with useless moves added.
    return [
        prefix
        for index, prefix in enumerate(prefixes)
        if moves[index] not in moves[:index] and not any(other < moves[index] for other in moves)
    ]


def _useful_prefix(visible: VisibleState, start: MovePath, path: MovePath) -> MovePath:
    """The shortest prefix that is irreversible, or lowers the penalty and does not end in a gap."""
    prefix = start
    for column_move in path.column_moves:
        parks = not prefix.up[column_move[1]]
        prefix = lookahead.extend(visible, prefix, column_move)
        if prefix.is_irreversible or (prefix.penalty < start.penalty and not parks):
            break
    return prefix


def _plan_to_deal(visible: VisibleState) -> HintPlan:
    """Fill the empty columns at the lowest cost, and deal. There must be ten cards to do it."""
    path = lookahead.start(visible)
    while not all(path.up) and not path.is_irreversible:
        column_moves = lookahead.distinct_moves(visible, path.up)
        path = min(
            lookahead.extend(visible, path, move) for move in column_moves if not path.up[move[1]]
        )
    return HintPlan(path, deals=not path.is_irreversible)


def best_targets(visible: VisibleState) -> dict[tuple[int, int], list[int]]:
    """For each source and count that can move, the columns it can go to, best first."""
    up = visible.up

    def preference(column_move: ColumnMove) -> tuple[bool, int, bool, int]:
        source, target, _ = column_move
        onto = up[target]
        joined = rules.group_length(onto) if in_suit(up, column_move) else 0
        # Equal targets are taken in turn to the right, so that repeated clicks visit them all.
        return not onto, -joined, rules.group_length(onto) > 1, (target - source) % COLUMNS

    targets: dict[tuple[int, int], list[int]] = {}
    for source, target, count in sorted(rules.column_moves(up), key=preference):
        targets.setdefault((source, count), []).append(target)
    return targets


def in_suit(up: rules.Piles, column_move: ColumnMove) -> bool:
    """Whether a legal move puts cards on one of their own suit."""
    source, target, count = column_move
    return bool(up[target]) and up[target][-1] == up[source][-count] + 1
