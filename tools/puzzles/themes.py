"""The kinds of puzzle: where each is looked for, its obvious moves, and the goal that it sets."""

from abc import ABC, abstractmethod
from collections import Counter

import numpy as np

from spider_widget import Card, Goal
from spider_widget.engine.positions.position_text import card_texts, read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import ColumnMove, VisibleState

from . import obvious
from .blind import Reach

MAX_STACKS = 3
MIN_BUILD = 5


class Theme(ABC):
    name: str
    min_par = 3
    max_tables_per_move = 700
    """A larger search would make the puzzle too slow for `Course.check` to prove."""

    @abstractmethod
    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]: ...

    @abstractmethod
    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        """The most that any table within reach achieves, if that makes a good goal."""

    def tempts(self, start: VisibleState, goal: Goal, move: ColumnMove) -> bool:
        """Whether a player who wants the goal would think of this obvious move."""
        source, target, count = move
        pile = start.up[source]
        if goal.stacks:
            join = bytes([start.up[target][-1], pile[-count]])
            return any(join in read_cards(stack) for stack in goal.stacks)
        # A King can only go to an empty column, so without one nobody digs there.
        return bool(goal.runs) or not all(start.up) or all(c & RANK_MASK != KING for c in pile)


class Dig(Theme):
    name = "dig"

    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]:
        return obvious.towards_a_turn_up(start)

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        most = reach.turned_up.max()
        return Goal(turn_up=most) if most else None


class Clear(Theme):
    name = "clear"

    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]:
        return obvious.towards_an_empty_column(start)

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        most = reach.empty_columns.max()
        return Goal(empty_columns=most) if most > start.up.count(b"") else None


class Keep(Dig):
    """Turn cards up, and end with an empty column, or with as many as at the start."""

    name = "keep"

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        gaps = max(1, start.up.count(b""))
        most = reach.turned_up[reach.empty_columns >= gaps].max(initial=0)
        return Goal(turn_up=most, empty_columns=gaps) if most else None


class Build(Theme):
    """Make the longest stack in one suit that there can be."""

    name = "build"

    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]:
        return obvious.longest_joins(start, [Card.parse(goal.stacks[0][:2]).suit])

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        up = reach.up(int(reach.longest_group.argmax()))
        pile = max(up, key=rules.group_length)
        stack = pile[-rules.group_length(pile) :]
        if len(stack) < MIN_BUILD or _copies(stack, start.up) or reach.runs.any():
            return None
        return Goal(stacks=[" ".join(card_texts(stack))])


class Tidy(Theme):
    """Join as many cards in suit as can be, leave no column empty, and deal."""

    name = "tidy"
    min_par = 6  # shorter ones solve themselves
    max_tables_per_move = 250  # the proof also tries a deal from each

    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]:
        return obvious.longest_joins(start)

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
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
        stacks = [" ".join(card_texts(group)) for group in new]
        return Goal(turn_up=turn_up, stacks=stacks, deals=1)


class Run(Theme):
    name = "run"

    def obvious_moves(self, start: VisibleState, goal: Goal) -> list[ColumnMove]:
        return obvious.longest_joins(start, suits_on_view(start))

    def goal(self, start: VisibleState, reach: Reach) -> Goal | None:
        return Goal(runs=1) if reach.runs.any() else None


def suits_on_view(visible: VisibleState) -> list[str]:
    """The suits of which every rank is face up."""
    counts = Counter(CARDS[card].suit for card in set(b"".join(visible.up)))
    return [suit for suit in SUITS if counts[suit] == rules.RUN_LENGTH]


def _groups(pile: bytes) -> list[bytes]:
    length = rules.group_length(pile)
    return [*_groups(pile[:-length]), pile[-length:]] if pile else []


def _copies(cards: bytes, up: rules.Piles) -> int:
    return sum(pile.count(cards) for pile in up)


THEMES = {theme.name: theme for theme in (Dig(), Clear(), Keep(), Build(), Tidy(), Run())}
