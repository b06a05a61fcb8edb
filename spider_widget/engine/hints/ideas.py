"""Tells a long plan as a few steps, each with a purpose that the cards bear out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.card_names import SUIT_NAMES, named, pair_named
from spider_widget.engine.rules.cards import CARDS, RANK_MASK, group_label, label
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import Piles, VisibleState
from spider_widget.i18n.text import Text, tr, tr_plural

from . import lookahead
from .adviser import Idea

MOST_STEPS = 4
LONG = 5
"""A plan of more moves than this is told as two aims at least, if it has them."""


class PlanStep(NamedTuple):
    start: int
    """How many of the plan's moves come before it."""
    moves: tuple[Move, ...]
    purpose: Text
    is_met: Callable[[VisibleState], bool] | None = None
    """Whether a table has achieved the purpose. None if that is to show a card, or is vague."""


def steps_in(visible: VisibleState, plan: Sequence[Move]) -> list[PlanStep]:
    """Only the plan's last move may show a card."""
    tables = tables_along(visible, plan)
    cuts = [0, *_natural_ends(visible, plan)]

    def weight(n: int) -> tuple[int, int, int]:
        """Of the cut after a step. Runs and empty columns are the last to lose a step of theirs."""
        before, after = tables[cuts[n - 1]], tables[cuts[n]]
        runs, gaps = len(after.completed) - len(before.completed), _gaps(after) - _gaps(before)
        return runs, gaps > 0, cuts[n + 1] - cuts[n - 1]

    def step(start: int, end: int) -> PlanStep:
        moves = tuple(plan[start:end])
        return PlanStep(start, moves, *_purpose(tables[start], tables[end], moves))

    def met_at(start: int, end: int) -> int | None:
        """A step ends as soon as its purpose is met, so that no move hides behind it."""
        if not (is_met := step(start, end).is_met):
            return None
        first = next((n for n in range(start + 1, end) if is_met(tables[n])), None)
        return end if first is None else met_at(start, first)

    def merit(n: int) -> tuple[int, int, float]:
        return _gaps(tables[n]), rules.suit_links(tables[n].up), -abs(n - len(plan) / 2)

    while len(cuts) - 1 > MOST_STEPS:
        del cuts[min(range(1, len(cuts) - 1), key=weight)]
    n = 1
    while n < len(cuts) - 1:
        if (end := met_at(cuts[n - 1], cuts[n])) is None:
            del cuts[n]
        else:
            cuts[n], n = end, n + 1
    if len(plan) > LONG and len(cuts) == 2:
        middles = [n for n in range(2, len(plan) - 1) if met_at(0, n) == n]
        cuts[1:1] = [max(middles, key=merit)] if middles else []
    return [step(start, end) for start, end in pairwise(cuts)]


def tables_along(visible: VisibleState, plan: Sequence[Move]) -> list[VisibleState]:
    """At the start, and after each move. No hidden card turns up in them, or is dealt."""
    tables = [visible]
    for column_move in map(as_column_move, plan):
        if column_move:
            up, completes = rules.move_face_up(visible.up, column_move)
            run = (CARDS[visible.up[column_move[0]][-1]].suit,) if completes else ()
            visible = visible._replace(up=up, completed=visible.completed + run)
        tables.append(visible)
    return tables


def _natural_ends(visible: VisibleState, plan: Sequence[Move]) -> Iterator[int]:
    """After a run, and wherever the table is tidier and has all its empty columns back."""
    start = path = lookahead.start(visible)
    for number, column_move in enumerate(map(as_column_move, plan[:-1]), 1):
        assert column_move is not None
        path = lookahead.extend(visible, path, column_move)
        has_gaps_back = path.up.count(b"") >= visible.up.count(b"")
        if path.completes or (path.penalty < start.penalty and has_gaps_back):
            yield number
            visible = visible._replace(up=path.up)
            start = path = lookahead.start(visible)
    if plan:
        yield len(plan)


_Purpose = tuple[Text, Callable[[VisibleState], bool] | None]


def _gaps(table: VisibleState) -> int:
    return sum(not (up or down) for up, down in zip(table.up, table.face_down, strict=True))


def _purpose(before: VisibleState, after: VisibleState, moves: Sequence[Move]) -> _Purpose:
    bare = [n for n, pile in enumerate(after.up) if before.up[n] and not pile]
    if as_column_move(moves[-1]) is None:
        return _dealing(_gaps(before), len(moves)), None
    if runs := after.completed[len(before.completed) :]:
        # Translators: This and the next few are the aims of a plan.
        text = tr("Complete a run of {suit}.", suit=SUIT_NAMES[runs[0]])
        return text, lambda table: len(table.completed) > len(before.completed)
    if turning := [n for n in bare if after.face_down[n]]:
        return tr("Turn up a card in column {column}.", column=turning[0]), None
    if _gaps(after) > _gaps(before):
        return tr(
            "Empty column {column}.", column=bare[0]
        ), lambda table: _gaps(table) > _gaps(before)
    return _tidying(before, after)


def _tidying(before: VisibleState, after: VisibleState) -> _Purpose:
    def more(cards: bytes) -> Callable[[VisibleState], bool]:
        return lambda table: _times(cards, table.up) > _times(cards, before.up)

    if swapped := _swapped(before.up, after.up):
        first, second = (named(before.up, bytes([card]), column) for card, column in swapped)
        text = tr("Swap {card} and {other}.", card=first, other=second)
        return text, lambda table: sorted(table.up) == sorted(after.up)
    built = [x for x in _groups_in(after.up) if _times(x, after.up) > _times(x, before.up)]
    if built and rules.suit_links(after.up) > rules.suit_links(before.up):
        group = max(built, key=len)
        text = tr("Build {cards} in one suit.", cards=group_label(group))
        return text, more(group)
    if new := in_sequence(after.up) - in_sequence(before.up):
        other, card = max(new, key=lambda pair: pair[0] & RANK_MASK)
        onto = pair_named(after.up, before.up, other, card)
        text = tr("Get {card} onto {other}.", card=label(card), other=onto)
        return text, more(bytes([other, card]))
    ends = Counter(pile[-1:] for pile in after.up) - Counter(pile[-1:] for pile in before.up)
    for column, (was, now) in enumerate(zip(before.up, after.up, strict=True)):
        if now and was[:-1].startswith(now) and ends[now[-1:]]:  # not just its twin
            text = tr("Uncover {card}.", card=named(before.up, now[-1:], column))
            return text, partial(_has_column, column, now)
    return tr("Make room."), None


def _dealing(gaps: int, length: int) -> Text:
    if gaps:
        return tr_plural(
            "Fill the empty column, and deal.", "Fill the empty columns, and deal.", count=gaps
        )
    return tr("Deal.") if length == 1 else tr("Prepare for the deal, and deal.")


def _has_column(column: int, pile: bytes, table: VisibleState) -> bool:
    return table.up[column] == pile


def _times(cards: bytes, up: Piles) -> int:
    return sum(pile.count(cards) for pile in up)


def _groups_in(up: Piles) -> Iterator[bytes]:
    """Each stretch of cards that descend in one suit."""
    for pile in up:
        while length := rules.group_length(pile):
            yield pile[-length:]
            pile = pile[:-length]


def in_sequence(up: Piles) -> Counter[tuple[int, int]]:
    """Each card that lies on the next higher rank, after the card that it lies on."""
    pairs = (pair for pile in up for pair in pairwise(pile))
    return Counter((under, over) for under, over in pairs if rules.fits(over, under))


def _swapped(before: Piles, after: Piles) -> list[tuple[int, int]] | None:
    """The two cards of one rank that have changed places, and their columns, if that is all."""
    changed = [n for n, pile in enumerate(before) if pile != after[n]]
    if len(changed) != 2:
        return None
    (first, second), (new_first, new_second) = ([up[n] for n in changed] for up in (before, after))
    for kept in reversed(range(min(len(first), len(new_first)))):
        ours, theirs = first[kept:], new_first[kept:]
        is_swap = first[:kept] == new_first[:kept] and second.endswith(theirs)
        is_alike = ours[0] != theirs[0] and ours[0] & RANK_MASK == theirs[0] & RANK_MASK
        if is_swap and is_alike and new_second == second.removesuffix(theirs) + ours:
            return list(zip((ours[0], theirs[0]), changed, strict=True))
    return None


def hints_along(visible: VisibleState, plan: Sequence[Move]) -> Iterator[tuple[VisibleState, Idea]]:
    """The table before each move of a plan, with its step as the idea for a hint there."""
    tables = tables_along(visible, plan)
    for start, moves, purpose, _ in steps_in(visible, plan):
        idea = Idea(tuple(map(as_column_move, moves)), tr("The aim: {purpose}", purpose=purpose))
        for done in range(len(moves)):
            yield (
                tables[start + done]._replace(completed=visible.completed),
                idea._replace(done=done),
            )
