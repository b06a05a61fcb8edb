"""What a lesson asks for: conditions on the game, whatever moves bring them about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import NamedTuple

from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import decode, label
from spider_widget.engine.rules.errors import shown_plainly
from spider_widget.engine.rules.rules import (
    COLUMNS,
    DECK_SIZE,
    RUN_LENGTH,
    Layout,
    Status,
    VisibleState,
)
from spider_widget.i18n.text import Text, tr, tr_plural
from spider_widget.support.arguments import integer, quote
from spider_widget.support.frozen import steady_hash

from . import fields

_COUNTS = ("runs", "turn_up", "empty_columns", "deals")
_CARD_LISTS = ("stacks", "uncovered")


class Task(NamedTuple):
    """One condition, in words for the pupil."""

    text: Text
    done: bool


@dataclass(frozen=True, kw_only=True)
class Goal:
    """What a lesson asks for: conditions that must all hold at once.

    Give at least one, by keyword; each is off by default. A count means at least that many.

    Args:
        win: True if the game must be won.
        lose: True if the game must be lost.
        runs: How many runs to complete, counted from the start of the lesson.
        turn_up: How many cards to turn up, counted from the start of the lesson.
        empty_columns: How many columns must be empty.
        deals: How many deals to make, counted from the start of the lesson.
        stacks: Texts such as "9S 8H". The cards of each must lie face up, directly on one another
            and in that order, in some column.
        uncovered: Cards such as "9S". Each must be the last of some column.

    Attributes:
        win, lose, runs, turn_up, empty_columns, deals: As given.
        stacks, uncovered: Tuples of strings, with the cards spelt as `str(card)` does.

    Raises:
        ValueError: There is no condition, or one is not valid.

    Example:
        >>> Goal(turn_up=2, stacks=["9s 8s"])
        Goal(turn_up=2, stacks=('9S 8S',))
    """

    win: bool = False
    lose: bool = False
    runs: int = 0
    turn_up: int = 0
    empty_columns: int = 0
    deals: int = 0
    stacks: Sequence[str] = ()
    uncovered: Sequence[str] = ()

    __hash__ = steady_hash

    @shown_plainly
    def __post_init__(self) -> None:
        fields.flag(self.win, "win")
        fields.flag(self.lose, "lose")
        for key in _COUNTS:
            number = integer(getattr(self, key), f"'{key}'")
            if not 0 <= number <= DECK_SIZE:
                raise ValueError(f"'{key}' must be from 0 to {DECK_SIZE}, not {quote(number)}.")
            object.__setattr__(self, key, number)
        for key in _CARD_LISTS:
            piles = [decode(read_cards(cards)) for cards in fields.texts(getattr(self, key), key)]
            if key == "uncovered":
                piles = [(card,) for pile in piles for card in pile]
            elif any(len(pile) < 2 for pile in piles):
                raise ValueError("A stack is two cards or more in one text, as in ['9S 8S'].")
            object.__setattr__(self, key, tuple(" ".join(map(str, pile)) for pile in piles))
        if not conditions(self):
            raise ValueError("It asks for nothing. Give a condition, such as turn_up = 1.")

    def __repr__(self) -> str:
        return f"Goal({', '.join(f'{k}={v!r}' for k, v in conditions(self).items())})"


def conditions(goal: Goal) -> dict[str, object]:
    """The conditions that are set, by name."""
    return {key: value for key, value in asdict(goal).items() if value}


@dataclass(frozen=True)
class GoalChecker:
    """A goal, and the layout that it is counted from."""

    goal: Goal
    start: Layout

    @cached_property
    def _stacks(self) -> Counter[bytes]:
        return Counter(map(read_cards, self.goal.stacks))

    @cached_property
    def _uncovered(self) -> Counter[bytes]:
        return Counter(map(read_cards, self.goal.uncovered))

    def met(self, visible: VisibleState) -> bool:
        return all(have >= need for _, have, need in self._counts(visible))

    def _counts(self, visible: VisibleState) -> Iterator[tuple[str | bytes, int, int]]:
        """For each condition: what it is, how much of it there is, and how much is needed."""
        goal, start, up = self.goal, self.start.visible, visible.up
        if goal.turn_up:
            yield "turn_up", sum(start.face_down) - sum(visible.face_down), goal.turn_up
        for stack, times in self._stacks.items():
            yield stack, sum(pile.count(stack) for pile in up), times
        for card, times in self._uncovered.items():
            yield card, sum(pile.endswith(card) for pile in up), times
        if goal.runs:
            yield "runs", len(visible.completed) - len(start.completed), goal.runs
        if goal.empty_columns:
            yield "empty_columns", up.count(b""), goal.empty_columns
        if goal.deals:
            yield "deals", start.deals_left - visible.deals_left, goal.deals
        if goal.win:
            yield "win", not any(up) and not visible.deals_left, 1
        if goal.lose:
            yield "lose", rules.status(visible) is Status.LOST, 1

    def tasks(self, visible: VisibleState) -> list[Task]:
        return [
            Task(_with_progress(_describe(what, need), have, need), have >= need)
            for what, have, need in self._counts(visible)
        ]

    def fewest_moves(self, layout: Layout) -> int:
        """A lower bound on the moves still needed, which one move lowers by one at most."""
        visible = layout.visible
        if not self.goal.win:
            return max(0, self.goal.deals - (self.start.visible.deals_left - visible.deals_left))
        # Every run needs twelve links. A move makes one at most, and a deal one in each column.
        piles = [down + up for down, up in zip(layout.down, visible.up, strict=True)]
        runs = (sum(map(len, piles)) + len(layout.stock)) // RUN_LENGTH
        missing = runs * (RUN_LENGTH - 1) - rules.suit_links(piles)
        return visible.deals_left + max(0, missing - COLUMNS * visible.deals_left)

    def check(self) -> None:
        """Raises a `ValueError` if the goal is already met, or a card count rules it out."""
        goal, (visible, down, stock) = self.goal, self.start
        cards = Counter(b"".join((*down, *visible.up, stock)))
        for stack in (*self._stacks, *self._uncovered):
            if absent := Counter(stack) - cards:
                raise ValueError(f"It needs a {label(min(absent))} that the position lacks.")
        if goal.win and not rules.makes_whole_runs(self.start):
            raise ValueError("The cards do not make whole runs, so the game cannot be won.")
        most = (rules.runs_to_make(self.start), sum(visible.face_down), COLUMNS, visible.deals_left)
        for key, limit in zip(_COUNTS, most, strict=True):
            if getattr(goal, key) > limit:
                raise ValueError(f"'{key}' can be at most {limit} in this position.")
        if self.met(visible):
            raise ValueError("It is already met at the start.")


def _with_progress(task: Text, have: int, need: int) -> Text:
    return tr("{task} ({number} so far)", task=task, number=have) if 0 < have < need else task


def _describe(what: str | bytes, need: int) -> Text:
    if isinstance(what, bytes):
        cards = " ".join(map(label, what))
        if need == 1:
            return (
                tr("Build {cards}", cards=cards) if what[1:] else tr("Uncover {card}", card=cards)
            )
        if what[1:]:
            return tr_plural(
                "Build {cards} once", "Build {cards} {count} times", count=need, cards=cards
            )
        return tr_plural(
            "Uncover {card} once", "Uncover {card} {count} times", count=need, card=cards
        )
    deal = tr_plural("Deal once", "Deal {count} times", count=need)
    return {
        "turn_up": tr_plural("Turn up {count} card", "Turn up {count} cards", count=need),
        "runs": tr_plural("Complete {count} run", "Complete {count} runs", count=need),
        "empty_columns": tr_plural(
            "Have {count} empty column", "Have {count} empty columns", count=need
        ),
        "deals": tr("Deal") if need == 1 else deal,
        "win": tr("Win the game"),
        "lose": tr("Run out of moves"),
    }[what]
