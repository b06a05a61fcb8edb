"""Turns plans into hints: a move, and the reason for it in plain words."""

from typing import NamedTuple

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.card_names import SUIT_NAMES
from spider_widget.engine.rules.cards import CARDS, group_label, label
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import DEAL, Move, shared_move
from spider_widget.engine.rules.rules import ColumnMove, Piles, VisibleState
from spider_widget.i18n.text import Text, sentences, tr, tr_plural
from spider_widget.support.frozen import read_only

from . import dead_ends, plans
from .lookahead import MovePath
from .plans import HintPlan


@read_only
class Hint:
    """A suggested move. `Game.hint` and `Game.hints` return these.

    Attributes:
        move: The `Move`, ready for `game.play`.
        reason: Why it helps, in plain words. `str(hint)` gives it too.
    """

    move: Move
    reason: str

    def __str__(self) -> str:
        return self.reason


class Idea(NamedTuple):
    """A few moves with one aim."""

    steps: tuple[ColumnMove | None, ...]
    """None stands for a deal."""
    aim: Text
    """What the steps achieve, in a sentence."""
    done: int = 0

    @property
    def next_step(self) -> ColumnMove | None:
        return self.steps[self.done]

    @property
    def next_move(self) -> Move:
        return shared_move(*self.next_step) if self.next_step else DEAL


class Adviser:
    """Gives hints for one game.

    An idea of several moves often begins by making the table worse, and a new search might
    reverse that move. So the adviser remembers the remaining steps of its last ideas.
    """

    def __init__(self) -> None:
        self._ideas: dict[VisibleState, list[Idea]] = {}  # never changed in place: copies share it

    def hints(self, visible: VisibleState) -> tuple[Hint, ...]:
        ideas = self.ideas(visible)
        return tuple(
            Hint(idea.next_move, reason_for(visible.up, idea, best=idea is ideas[0]))
            for idea in ideas
        )

    def ideas(self, visible: VisibleState) -> list[Idea]:
        ideas = self._ideas.get(visible) or [_idea(visible, plan) for plan in _plans(visible)]
        remembered = {visible: ideas}
        for idea in ideas:
            if (column_move := idea.next_step) and idea.done + 1 < len(idea.steps):
                after = visible._replace(up=rules.move_face_up(visible.up, column_move)[0])
                remembered[after] = [idea._replace(done=idea.done + 1)]
        self._ideas = remembered
        return ideas


def reason_for(up: Piles, idea: Idea, *, best: bool) -> Text:
    """The next move of an idea, and why."""
    if idea.next_step is None:
        if idea.done:
            return tr("Deal from the stock, now that every column has a card.")
        if best:
            return tr("Deal from the stock: no move on the table looks useful.")
        return tr("Deal from the stock, if you would rather leave the table as it is.")
    moves = len([step for step in idea.steps if step])
    place = tr("This is step {number} of {total}.", number=idea.done + 1, total=moves)
    return sentences(move_to_make(up, idea.next_step), place if moves > 1 else None, idea.aim)


def _plans(visible: VisibleState) -> list[HintPlan]:
    if found := list(plans.plans(visible)):
        return found
    path = dead_ends.distant_way_forward(visible)
    return [HintPlan(path)] if isinstance(path, MovePath) else []


def _idea(visible: VisibleState, plan: HintPlan) -> Idea:
    if plan.deals:
        to_deal = tr_plural(
            "The aim is to fill the empty column, so that you can deal.",
            "The aim is to fill the empty columns, so that you can deal.",
            count=len(plan.path.column_moves),
        )
        return Idea((*plan.path.column_moves, None), to_deal)
    return Idea(plan.path.column_moves, aim(visible, plan.path))


def aim(visible: VisibleState, path: MovePath) -> Text:
    """What `path` achieves, in a sentence."""
    before = visible.up
    for column_move in path.column_moves[:-1]:
        before = rules.move_face_up(before, column_move)[0]
    source, target, count = last = path.column_moves[-1]
    head = before[source][-count]
    suit = SUIT_NAMES[CARDS[head].suit]
    if path.completes:
        return tr("The aim is to complete a run of {suit}.", suit=suit)
    if path.turns_up:
        return tr("The aim is to turn up a card in column {column}.", column=source)
    if path.up.count(b"") > visible.up.count(b""):
        emptied = next(n for n, pile in enumerate(path.up) if visible.up[n] and not pile)
        return tr("The aim is to clear column {column}.", column=emptied)
    if rules.suit_links(path.up) > rules.suit_links(visible.up):
        if not plans.in_suit(before, last):
            return tr("The aim is to put more cards together in suit.")
        joined = path.up[target][-rules.group_length(path.up[target]) :]
        return tr("The aim is to join {cards} in one suit.", cards=group_label(joined))
    if len(path.column_moves) == 1 and path.up[source]:
        return tr("The aim is to uncover {card}.", card=label(path.up[source][-1]))
    return tr("The aim is to put more cards in sequence.")
