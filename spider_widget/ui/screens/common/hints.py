"""Answers the Hint button in a real game, with the expert's advice first if that is wanted."""

from spider_widget.compiled import loading
from spider_widget.engine.game.game import store_of
from spider_widget.engine.hints import dead_ends, plans
from spider_widget.engine.hints.adviser import reason_for
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.page_marks import column_moves, pointer
from spider_widget.engine.rules import legality
from spider_widget.engine.rules.errors import refusal_text
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.expert.bot import is_loaded, new_plan
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.support import extras
from spider_widget.ui.protocol.shapes import Answer
from spider_widget.ui.runtime.feature import Later, later
from spider_widget.ui.runtime.screen import Screen, ScreenFeature


class Hints(ScreenFeature):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._expert = ExpertAdviser() if loading.is_installed() else None
        self._has_begun_loading = False
        if self._expert:
            self._excuse = tr("The expert is still getting ready.")
        elif extras.can_install("solver"):
            self._excuse = tr("The expert needs the 'solver' extra.")
        else:
            self._excuse = tr("The expert cannot run in the browser's Python.")

    @property
    def is_working(self) -> bool:
        """Nothing on the board waits for the expert to load."""
        return False

    def start(self) -> None:
        self.adviser()

    def on_option(self, option: str) -> None:
        self.adviser()

    def adviser(self) -> ExpertAdviser | None:
        """The expert, if its advice is wanted and it is ready. Asking is what starts to load it.

        The coach shares it, so that the two keep to one plan.
        """
        if not self.screen.hooks.is_on("expert_hints"):
            return None
        if self._expert is None or is_loaded():
            return self._expert
        if not self._has_begun_loading:
            self._has_begun_loading, view = True, self.screen.game.view
            self.job.start(lambda: new_plan(view), lambda _: None, failed=self._note_failure)
        return None

    def _note_failure(self, _error: Exception) -> None:
        self._excuse = tr("The expert could not be loaded.")

    def give(self, index: int) -> Later:
        game = self.screen.game
        expert, view = None if game.dead_end else self.adviser(), game.view

        def search() -> None:
            """The slow part, whose results are cached."""
            visible = visible_state(view)
            if not visible.deals_left and not any(plans.plans(visible)):
                dead_ends.distant_way_forward(visible)
            if expert:
                expert.think(view)

        return later(search, lambda _: self._hint(index))

    def _hint(self, index: int) -> Answer:
        screen, game = self.screen, self.screen.game
        visible, expert = visible_state(game.position), self.adviser()
        advice = expert.idea(game.view) if expert and not game.dead_end else None
        ideas = store_of(game).adviser.ideas(visible)
        if advice:
            ideas = [advice, *(idea for idea in ideas if idea.next_step != advice.next_step)]
        if not ideas:
            return {"message": self._why_none()}
        index %= len(ideas)
        idea = ideas[index]
        reason = reason_for(visible.up, idea, best=not index)
        hint = _headed(reason, index + 1, len(ideas), is_experts=idea is advice)
        excuse = self._excuse if screen.hooks.is_on("expert_hints") and not expert else None
        screen.note_help()
        return {
            "message": sentences(hint, excuse),
            "hint": pointer(visible, idea.next_move),
            "plan": column_moves(idea.steps[idea.done :]),
        }

    def _why_none(self) -> Text:
        visible = visible_state(self.screen.game.position)
        if refusal := legality.game_over(visible):
            return refusal_text(refusal)
        dead_end = self.screen.game.dead_end or dead_ends.distant_way_forward(visible)
        if isinstance(dead_end, dead_ends.DeadEnd):
            return dead_ends.EXPLANATIONS[dead_end]
        return tr(
            "A long search found no way to turn up a card or complete a run, "
            "but there may still be one."
        )


def _headed(hint: Text, number: int, total: int, *, is_experts: bool) -> Text:
    if total == 1:
        return (
            tr("Expert's hint: {hint}", hint=hint) if is_experts else tr("Hint: {hint}", hint=hint)
        )
    values = {"number": number, "total": total, "hint": hint}
    if is_experts:
        return tr("Expert's hint ({number} of {total}): {hint}", **values)
    return tr("Hint ({number} of {total}): {hint}", **values)
