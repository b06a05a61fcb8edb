"""Takes the player through a mistake's better plan, a step at a time, with arrows."""

from spider_widget.analysis.display import percent
from spider_widget.analysis.explanations import Explanation
from spider_widget.analysis.kinds import KINDS
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.page_marks import pointer
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import as_column_move
from spider_widget.i18n.text import sentences, tr
from spider_widget.ui.protocol.shapes import Answer, Notice, NoticeAction
from spider_widget.ui.protocol.table import arrow
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.screens.common.guide import Guide, experts_guide, guide_to

from .reviewed import ReviewFeature, Said

_MOVE_DELAY = 0.6


class BetterPlan(ReviewFeature):
    _guide: Guide | None = None
    _hinted: Explanation | None = None

    def on_change(self, change: Change) -> None:
        """A player who follows the first arrow is given the next."""
        history, reviewed = change.after, self.reviewed
        if self._guide and (not self._guide.done(history) or reviewed.trying):
            self._guide = None
        if not self._guide and not reviewed.trying and (why := reviewed.why_at(history)):
            self._guide = guide_to(why) if guide_to(why).done(history) else None

    @command()
    def look(self, to: int) -> None:
        """Goes to a position of the game, from wherever an idea or a plan has led."""
        self._guide = None
        self.reviewed.go_to(self.screen.store, to)

    @command()
    def show_plan(self) -> None:
        reviewed = self.reviewed
        why = reviewed.trying or reviewed.idea or reviewed.why_at(self.screen.store.history)
        if not why:
            raise ValueError(tr("There is no such mistake."))
        self._begin(guide_to(why))

    @command()
    def whole_plan(self) -> None:
        self._begin(experts_guide(self._followed().why))

    def _begin(self, guide: Guide) -> None:
        self.reviewed.trying = None
        self.screen.game.seek(guide.position)
        self.reviewed.keep_to_line(self.screen.store)
        self._guide = guide
        self.screen.refresh()

    @command()
    def play_step(self) -> None:
        moves = self._followed().rest_of_step(self.screen.store.history)
        self.screen.play_back(moves, _MOVE_DELAY, Actor.SOLUTION)

    def _followed(self) -> Guide:
        if not self._guide:
            raise ValueError("No plan is being shown.")
        return self._guide

    def hint(self) -> Answer | None:
        """For one who is trying again, first the aim, and then the moves. None outside a plan."""
        trying, history = self.reviewed.trying, self.screen.store.history
        guide = guide_to(trying) if trying else self._guide
        if not (guide and guide.rest_of_step(history)):
            return None
        if self.reviewed.trying and self._hinted is not guide.why:
            self._hinted = guide.why
            aim = tr("The aim: {purpose}", purpose=guide.steps[guide.step_at(history)].purpose)
            return {"message": sentences(aim, tr("Ask again for the next move."))}
        visible, move = visible_state(history.position), guide.rest_of_step(history)[0]
        said = move_to_make(visible.up, as_column_move(move))
        return {"message": said, "hint": pointer(visible, move)}

    def said(self) -> Said | None:
        guide, history = self._guide, self.screen.store.history
        if not guide:
            return None
        if rest := guide.rest_of_step(history):
            return Said(self._step(guide), [arrow(history, rest[0])])
        return Said(self._ending(guide), lesson=KINDS[guide.why.kind].lesson)

    def _step(self, guide: Guide) -> Notice:
        index, steps = guide.step_at(self.screen.store.history), guide.steps
        later = sentences(*(each.purpose for each in steps[index + 1 :]))
        notice = Notice(
            kind="note",
            title=tr("Step {number} of {total}", number=index + 1, total=len(steps)),
            text=sentences(steps[index].purpose, tr("Follow the arrow.")),
            actions=("rejoin", "play_step"),
        )
        if later:
            notice["detail"] = tr("Still to come: {steps}", steps=later)
        return notice

    def _ending(self, guide: Guide) -> Notice:
        judged = guide.why.judged
        figures = tr(
            "Before the new cards showed, it left a chance of {now}, against {then} for yours.",
            now=percent(guide.chance),
            then=percent(judged.chance - judged.loss if guide.is_experts else guide.why.fall.after),
        )
        is_experts = guide.is_experts or guide.why.better == judged.best
        lesson: tuple[NoticeAction, ...] = ("study",) if KINDS[guide.why.kind].lesson else ()
        whole: tuple[NoticeAction, ...] = () if is_experts else ("whole_plan",)
        return Notice(
            kind="note",
            title=tr("That is the expert's plan") if is_experts else tr("That is a better plan"),
            text=figures,
            actions=(*whole, *lesson, self.reviewed.ways_on(self.screen.store.history)[-1]),
        )
