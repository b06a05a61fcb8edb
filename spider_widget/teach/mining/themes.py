"""The kinds of puzzle. Each sets the most that any table within reach achieves, as a goal."""

from collections.abc import Callable

import numpy as np

from spider_widget.engine.positions.position_text import card_texts
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.teach.course.goals import Goal

from .blind import Reach

MAX_STACKS = 3
MIN_BUILD = 5


def _dig(start: VisibleState, reach: Reach) -> Goal | None:
    most = reach.turned_up.max()
    return Goal(turn_up=most) if most else None


def _clear(start: VisibleState, reach: Reach) -> Goal | None:
    most = reach.empty_columns.max()
    return Goal(empty_columns=most) if most > start.up.count(b"") else None


def _keep(start: VisibleState, reach: Reach) -> Goal | None:
    """Turn cards up, and end with an empty column, or with as many as at the start."""
    gaps = max(1, start.up.count(b""))
    most = reach.turned_up[reach.empty_columns >= gaps].max(initial=0)
    return Goal(turn_up=most, empty_columns=gaps) if most else None


def _build(start: VisibleState, reach: Reach) -> Goal | None:
    """Make the longest stack in one suit that there can be."""
    up = reach.up(int(reach.longest_group.argmax()))
    pile = max(up, key=rules.group_length)
    stack = pile[-rules.group_length(pile) :]
    if len(stack) < MIN_BUILD or _copies(stack, start.up) or reach.runs.any():
        return None
    return Goal(stacks=[" ".join(card_texts(stack))])


def _run(start: VisibleState, reach: Reach) -> Goal | None:
    return Goal(runs=1) if reach.runs.any() else None


def _tidy(start: VisibleState, reach: Reach) -> Goal | None:
    """Join as many cards in suit as can be, leave no column empty, and deal."""
    if not start.deals_left or reach.runs.any():
        return None
    # Nobody should deal while there is a card to turn up, so the goal includes those.
    turn_up = reach.turned_up.max()
    is_ready = (reach.turned_up == turn_up) & (reach.empty_columns == 0)
    if not is_ready.any():
        return None
    up = reach.up(int(np.where(is_ready, reach.links, -1).argmax()))
    groups = [group for pile in up for group in _groups(pile) if len(group) > 1]
    new = [group for group in groups if _copies(group, up) > _copies(group, start.up)]
    # A dealt Ace could complete a run of twelve, and take it off the table.
    is_safe = all(len(group) < rules.RUN_LENGTH - 1 for group in groups)
    # No stack may be on the table already, or be part of another.
    is_plain = all(_copies(each, (*start.up, *new)) == 1 for each in new)
    if not (is_safe and is_plain and 1 <= len(new) <= MAX_STACKS):
        return None
    return Goal(turn_up=turn_up, stacks=[" ".join(card_texts(group)) for group in new], deals=1)


def _groups(pile: bytes) -> list[bytes]:
    length = rules.group_length(pile)
    return [*_groups(pile[:-length]), pile[-length:]] if pile else []


def _copies(cards: bytes, up: rules.Piles) -> int:
    return sum(pile.count(cards) for pile in up)


THEMES: dict[str, Callable[[VisibleState, Reach], Goal | None]] = {
    "dig": _dig,
    "clear": _clear,
    "keep": _keep,
    "build": _build,
    "run": _run,
    "tidy": _tidy,
}
"""In the order of a course."""
