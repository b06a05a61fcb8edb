"""Comments on an ordinary game, from visible cards alone, and seldom."""

from collections import Counter
from copy import copy
from typing import NamedTuple

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.hints import adviser, plans
from spider_widget.engine.hints.adviser import Idea
from spider_widget.engine.history.changes import Change, ChangeKind
from spider_widget.engine.history.movers import PERSONS
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import group_label, label
from spider_widget.engine.rules.errors import Refusal
from spider_widget.engine.rules.move_words import move_name
from spider_widget.engine.rules.moves import as_column_move, shared_move
from spider_widget.engine.rules.rules import ColumnMove, VisibleState
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.teach.course.rulebook import BEHIND_REFUSAL, RULES

MOST_REMARKS = 3
"""Of each kind, in one game."""
QUIET_MOVES = 10
"""After a remark on a move, the coach is silent for so many moves."""


class Remark(NamedTuple):
    text: Text
    lesson: str
    """The id of the built-in lesson that says more."""


class Doubt(NamedTuple):
    """A move that may deserve a remark."""

    before: View
    column_move: ColumnMove | None
    """None for a deal."""

    @property
    def lesson(self) -> str:
        return "in-suit" if self.column_move else "tidy-before-deal"


class Coach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._made: Counter[str] = Counter()
        self._remarked: set[VisibleState] = set()
        self._quiet = 0
        self.remark: Remark | None = None
        """What there is to say, until the game next changes."""

    def on_refusal(self, refusal: Refusal) -> None:
        rule, lesson = BEHIND_REFUSAL[refusal.code]
        if self._game.status is rules.Status.WON:
            rule, lesson = "goal", "win"
        self.remark = Remark(tr("The rule: {rule}", rule=RULES[rule]), lesson)

    def start_afresh(self) -> None:
        self.remark, self._quiet = None, 0
        self._made.clear()
        self._remarked.clear()

    def on_change(self, change: Change) -> Doubt | None:
        """Gives the last move for `consider`, if it is new, the player's own, and looks poor."""
        self.remark = None
        if change.starts_over:
            self.start_afresh()
        if change.author.actor not in PERSONS or change.kind is not ChangeKind.PLAY:
            return None
        if self._quiet:
            self._quiet -= 1
            return None
        history = change.after
        before = history.position_after(history.played - 1).view
        doubt = Doubt(before, as_column_move(history.turn(history.played)[0]))
        visible = visible_state(before)
        if self._made[doubt.lesson] >= MOST_REMARKS or visible in self._remarked:
            return None
        if doubt.column_move and not _broken_for_nothing(visible, doubt.column_move):
            return None
        return doubt

    def consider(self, doubt: Doubt, expert: ExpertAdviser | None) -> None:
        """Makes the remark, if one is due. An expert must have thought about `doubt.before`."""
        before, column_move = doubt
        visible = visible_state(before)
        if column_move:
            text = _broken_for_nothing(visible, column_move)
        else:
            text = _expert_would(visible, expert.idea(before)) if expert else _passed_over(visible)
        if text and not self._was_hinted(before, column_move, expert):
            self.remark, self._quiet = Remark(text, doubt.lesson), QUIET_MOVES
            self._made[doubt.lesson] += 1
            self._remarked.add(visible)

    def _was_hinted(
        self, before: View, column_move: ColumnMove | None, expert: ExpertAdviser | None
    ) -> bool:
        """A deal is nearly always among the hints, so it counts only as the best one."""
        ideas = copy(store_of(self._game).adviser).ideas(visible_state(before))
        if advice := expert and expert.idea(before):
            ideas = [advice, *ideas]
        return column_move in [idea.next_step for idea in (ideas if column_move else ideas[:1])]


def _expert_would(visible: VisibleState, idea: Idea | None) -> Text | None:
    """What the expert would have done instead of dealing, unless it was about to deal too."""
    if idea is None or idea.next_step is None or idea.steps[-1] is None:
        return None
    first, *rest = (step for step in idea.steps[idea.done :] if step)
    move = move_name(visible.up, shared_move(*first))
    if rest:
        instead = tr("Before dealing, the expert would have begun by moving {move}.", move=move)
    else:
        instead = tr("Before dealing, the expert would have moved {move}.", move=move)
    return sentences(instead, idea.aim)


def _passed_over(visible: VisibleState) -> Text | None:
    """A clear gain that could have been had before dealing."""
    for path, deals in plans.plans(visible):
        gains = path.is_irreversible or rules.suit_links(path.up) > rules.suit_links(visible.up)
        # A card that was put in a gap to allow the deal is not one that was overlooked.
        if gains and not deals and (path.is_irreversible or all(path.up)):
            move = move_name(visible.up, shared_move(*path.column_moves[0]))
            if len(path.column_moves) > 1:
                instead = tr("Before dealing, you could have begun by moving {move}.", move=move)
            else:
                instead = tr("Before dealing, you could have moved {move}.", move=move)
            return sentences(instead, adviser.aim(visible, path))
    return None


def _broken_for_nothing(visible: VisibleState, column_move: ColumnMove) -> Text | None:
    source, target, count = column_move
    pile = visible.up[source]
    if count == rules.group_length(pile) or plans.in_suit(visible.up, column_move):
        return None
    if visible.deals_left and not visible.up[target]:
        return None  # a gap must be filled for the deal, and this may be the least harm
    after, _ = rules.move_face_up(visible.up, column_move)
    if any(to == source and start != target for start, to, _ in rules.column_moves(after)):
        return None  # it made room for another card
    return tr(
        "That parted {cards} from the {card} and gained nothing. "
        "Cards in one suit move together, so they are worth keeping together.",
        cards=group_label(pile[-count:]),
        card=label(pile[-count - 1]),
    )
