"""Turns plans into hints: a move, and the reason for it in plain words."""

from dataclasses import dataclass
from typing import NamedTuple

from . import plans, rules
from .cards import CARDS, SUIT_NAMES, group_label, label
from .lookahead import Line
from .moves import DEAL, Move, shared_move
from .plans import Plan
from .rules import Piles, Shift, Sight
from .step import route


@dataclass(frozen=True, slots=True)
class Hint:
    """A good `move`, and the `reason` for it in plain words."""

    move: Move
    reason: str

    def __str__(self) -> str:
        return self.reason


class Idea(NamedTuple):
    """A few moves with one aim."""

    steps: tuple[Shift | None, ...]
    """None stands for a deal."""
    aim: str
    """What the steps achieve, in words that follow "to"."""
    done: int = 0

    @property
    def next_step(self) -> Shift | None:
        return self.steps[self.done]


class Adviser:
    """Gives hints for one game.

    An idea of several moves often begins by making the table worse, and a fresh look might take
    that move straight back. So the adviser remembers how its last ideas go on.
    """

    def __init__(self) -> None:
        self._ideas: dict[Sight, list[Idea]] = {}

    def copy(self) -> "Adviser":
        twin = Adviser()
        twin._ideas = self._ideas
        return twin

    def hints(self, sight: Sight) -> tuple[Hint, ...]:
        ideas = self.ideas(sight)
        return tuple(hint_for(sight.up, idea, best=idea is ideas[0]) for idea in ideas)

    def ideas(self, sight: Sight) -> list[Idea]:
        ideas = self._ideas.get(sight) or [_idea(sight, plan) for plan in plans.plans(sight)]
        remembered = {sight: ideas}
        for idea in ideas:
            if (shift := idea.next_step) and idea.done + 1 < len(idea.steps):
                after = sight._replace(up=rules.shift_face_up(sight.up, shift)[0])
                remembered[after] = [idea._replace(done=idea.done + 1)]
        self._ideas = remembered
        return ideas


def hint_for(up: Piles, idea: Idea, *, best: bool) -> Hint:
    shift = idea.next_step
    if shift is None:
        if idea.done:
            return Hint(DEAL, "Deal from the stock, now that every column has a card.")
        if best:
            return Hint(DEAL, "Deal from the stock: no move on the table looks useful.")
        return Hint(DEAL, "Deal from the stock, if you would rather leave the table as it is.")
    action = f"Move {route(up, shift)}"
    moves = len([step for step in idea.steps if step])
    if moves == 1:
        return Hint(shared_move(*shift), f"{action}, to {idea.aim}.")
    return Hint(shared_move(*shift), f"{action}: step {idea.done + 1} of {moves} to {idea.aim}.")


def _idea(sight: Sight, plan: Plan) -> Idea:
    if plan.deals:
        gaps = "column" if len(plan.line.shifts) == 1 else "columns"
        return Idea((*plan.line.shifts, None), f"fill the empty {gaps}, so that you can deal")
    return Idea(plan.line.shifts, aim(sight, plan.line))


def aim(sight: Sight, line: Line) -> str:
    """What `line` achieves, in words that follow "to"."""
    before = sight.up
    for shift in line.shifts[:-1]:
        before = rules.shift_face_up(before, shift)[0]
    source, target, count = last = line.shifts[-1]
    head = before[source][-count]
    suit = SUIT_NAMES[CARDS[head].suit]
    if line.completes:
        return f"complete a run of {suit}"
    if line.turns_up:
        return f"turn up a card in column {source}"
    if line.up.count(b"") > sight.up.count(b""):
        emptied = next(n for n, pile in enumerate(line.up) if sight.up[n] and not pile)
        return f"clear column {emptied}"
    if rules.suit_links(line.up) > rules.suit_links(sight.up):
        if not plans.in_suit(before, last):
            return "put more cards together in suit"
        joined = line.up[target][-rules.group_length(line.up[target]) :]
        return f"join {group_label(joined)} in one suit"
    if len(line.shifts) == 1 and line.up[source]:
        return f"uncover {label(line.up[source][-1])}"
    return "put more cards in sequence"
