"""Comments on an ordinary game, from visible cards alone, and seldom."""

from collections import Counter
from typing import NamedTuple

from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import group_label, label
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.rules import ColumnMove, VisibleState
from spider_widget.engine.core.view import View
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import Turn
from spider_widget.engine.game.step import route
from spider_widget.engine.hints import adviser, plans
from spider_widget.engine.hints.adviser import Idea
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.teach.course.rulebook import BEHIND_REFUSAL, RULES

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
        self._remarked: set[VisibleState] = set()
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
        visible, column_move = visible_state(before), as_column_move(move)
        lesson = "in-suit" if column_move else "tidy-before-deal"
        if self._made[lesson] >= MOST_REMARKS or visible in self._remarked:
            return
        if column_move:
            text = _broken_for_nothing(visible, column_move)
        else:
            text = _expert_would(visible, expert.idea(before)) if expert else _passed_over(visible)
        if text and not self._was_hinted(before, column_move, expert):
            self.remark, self._quiet = Remark(text, lesson), QUIET_MOVES
            self._made[lesson] += 1
            self._remarked.add(visible)

    def _was_hinted(
        self, before: View, column_move: ColumnMove | None, expert: ExpertAdviser | None
    ) -> bool:
        """A deal is nearly always among the hints, so it counts only as the best one."""
        ideas = self._game._adviser.copy().ideas(visible_state(before))
        if advice := expert and expert.idea(before):
            ideas = [advice, *ideas]
        return column_move in [idea.next_step for idea in (ideas if column_move else ideas[:1])]


def _expert_would(visible: VisibleState, idea: Idea | None) -> str | None:
    """What the expert would have done instead of dealing, unless it was about to deal too."""
    if idea is None or idea.next_step is None or idea.steps[-1] is None:
        return None
    return _before_dealing("the expert would", visible, idea)


def _before_dealing(who: str, visible: VisibleState, idea: Idea) -> str:
    first, *rest = (step for step in idea.steps[idea.done :] if step)
    verb = "begun by moving" if rest else "moved"
    return f"Before dealing, {who} have {verb} {route(visible.up, first)}, to {idea.aim}."


def _passed_over(visible: VisibleState) -> str | None:
    """A clear gain that could have been had before dealing."""
    for line, deals in plans.plans(visible):
        gains = line.lasting or rules.suit_links(line.up) > rules.suit_links(visible.up)
        # A card that was put in a gap to allow the deal is not one that was overlooked.
        if gains and not deals and (line.lasting or all(line.up)):
            return _before_dealing(
                "you could", visible, Idea(line.column_moves, adviser.aim(visible, line))
            )
    return None


def _broken_for_nothing(visible: VisibleState, column_move: ColumnMove) -> str | None:
    source, target, count = column_move
    pile = visible.up[source]
    if count == rules.group_length(pile) or plans.in_suit(visible.up, column_move):
        return None
    if visible.deals_left and not visible.up[target]:
        return None  # a gap must be filled for the deal, and this may be the least harm
    after, _ = rules.move_face_up(visible.up, column_move)
    if any(to == source and start != target for start, to, _ in rules.column_moves(after)):
        return None  # it made room for another card
    return (
        f"That parted {group_label(pile[-count:])} from the {label(pile[-count - 1])} and gained "
        "nothing. Cards in one suit move together, so they are worth keeping together."
    )
