"""Comments on an ordinary game, from visible cards alone, and seldom."""

from collections import Counter
from typing import NamedTuple

from ..bots.advice import ExpertAdviser
from ..engine import hints, plans, rules
from ..engine.cards import group_label, label
from ..engine.errors import Refusal
from ..engine.game import Game
from ..engine.hints import Idea
from ..engine.history import Turn
from ..engine.moves import Move
from ..engine.rules import Shift, Sight
from ..engine.step import route
from ..engine.view import View
from .rulebook import BEHIND_REFUSAL, RULES

MOST_REMARKS = 3
"""Of each kind, in one game."""
QUIET_MOVES = 10
"""After a remark on a move, so many more are made in peace."""


class Remark(NamedTuple):
    text: str
    lesson: str
    """The id of the built-in lesson that says more."""


class Coach:
    """Its methods are called with the game's lock held."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._round = game._round
        self._last_turn: Turn | None = game._turns[-1] if game._turns else None
        self._made: Counter[str] = Counter()
        self._remarked: set[Sight] = set()
        self._quiet = 0
        self.remark: Remark | None = None
        """What there is to say, until the game next changes."""

    def on_refusal(self, refusal: Refusal) -> None:
        rule, lesson = BEHIND_REFUSAL[refusal.code]
        if self._game.status is rules.Status.WON:
            rule, lesson = "goal", "win"
        self.remark = Remark(f"The rule: {RULES[rule]}", lesson)

    def on_change(self, expert: ExpertAdviser | None, *, watching: bool) -> None:
        """Looks at the last move, if it is new and not one of a replay or a bot's."""
        game, self.remark = self._game, None
        if game._round != self._round:
            self._round, self._quiet = game._round, 0
            self._made.clear()
            self._remarked.clear()
        turn = game._turns[-1] if game._turns else None
        is_new, self._last_turn = turn is not self._last_turn, turn
        if not turn or not is_new or not watching or game._played != len(game._turns):
            return
        if self._quiet:
            self._quiet -= 1
        else:
            self._consider(game._position_after(game._played - 1).view, turn[0], expert)

    def _consider(self, before: View, move: Move, expert: ExpertAdviser | None) -> None:
        sight, shift = before._sight, move._shift
        lesson = "in-suit" if shift else "tidy-before-deal"
        if self._made[lesson] >= MOST_REMARKS or sight in self._remarked:
            return
        if shift:
            text = _broken_for_nothing(sight, shift)
        else:
            text = _expert_would(sight, expert.idea(before)) if expert else _passed_over(sight)
        if text and not self._was_hinted(before, shift, expert):
            self.remark, self._quiet = Remark(text, lesson), QUIET_MOVES
            self._made[lesson] += 1
            self._remarked.add(sight)

    def _was_hinted(self, before: View, shift: Shift | None, expert: ExpertAdviser | None) -> bool:
        """A deal is nearly always among the hints, so it counts only as the best one."""
        ideas = self._game._adviser.copy().ideas(before._sight)
        if advice := expert and expert.idea(before):
            ideas = [advice, *ideas]
        return shift in [idea.next_step for idea in (ideas if shift else ideas[:1])]


def _expert_would(sight: Sight, idea: Idea | None) -> str | None:
    """What the expert would have done instead of dealing, unless it was about to deal too."""
    if idea is None or idea.next_step is None or idea.steps[-1] is None:
        return None
    return _before_dealing("the expert would", sight, idea)


def _before_dealing(who: str, sight: Sight, idea: Idea) -> str:
    first, *rest = (step for step in idea.steps[idea.done :] if step)
    verb = "begun by moving" if rest else "moved"
    return f"Before dealing, {who} have {verb} {route(sight.up, first)}, to {idea.aim}."


def _passed_over(sight: Sight) -> str | None:
    """A clear gain that could have been had before dealing."""
    for line, deals in plans.plans(sight):
        gains = line.lasting or rules.suit_links(line.up) > rules.suit_links(sight.up)
        # A card that was put in a gap to allow the deal is not one that was overlooked.
        if gains and not deals and (line.lasting or all(line.up)):
            return _before_dealing("you could", sight, Idea(line.shifts, hints.aim(sight, line)))
    return None


def _broken_for_nothing(sight: Sight, shift: Shift) -> str | None:
    source, target, count = shift
    pile = sight.up[source]
    if count == rules.group_length(pile) or plans.in_suit(sight.up, shift):
        return None
    if sight.deals_left and not sight.up[target]:
        return None  # a gap must be filled for the deal, and this may be the least harm
    after, _ = rules.shift_face_up(sight.up, shift)
    if any(to == source and start != target for start, to, _ in rules.shifts(after)):
        return None  # it made room for another card
    return (
        f"That parted {group_label(pile[-count:])} from the {label(pile[-count - 1])} and gained "
        "nothing. Cards in one suit move together, so they are worth keeping together."
    )
