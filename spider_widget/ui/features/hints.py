"""Answers the Hint button in a real game, with the expert's advice first if that is wanted."""

import logging
from collections.abc import Callable

from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import extras, legality
from spider_widget.engine.core.errors import refusal_text
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.hints import dead_ends, plans
from spider_widget.engine.hints.adviser import reason_for
from spider_widget.engine.positions.position import visible_state
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.expert.bot import expert_cancellable, is_loaded
from spider_widget.messages.text import Text, sentences, tr
from spider_widget.ui.protocol.messages import Answer
from spider_widget.ui.protocol.snapshot import column_moves, pointer
from spider_widget.ui.scheduler import Scheduler

_logger = logging.getLogger("spider_widget")


class Hints:
    def __init__(self, game: Game, scheduler: Scheduler, wants_expert: Callable[[], bool]) -> None:
        self._game = game
        self._scheduler = scheduler
        self._wants_expert = wants_expert
        self._expert = ExpertAdviser() if loading.is_installed() else None
        self._has_begun_loading = False
        if self._expert:
            self._excuse = tr("The expert is still getting ready.")
        elif extras.can_install("solver"):
            self._excuse = tr("The expert needs the 'solver' extra.")
        else:
            self._excuse = tr("The expert cannot run in the browser's Python.")

    def expert(self) -> ExpertAdviser | None:
        """The expert, if it is wanted and ready. Asking is what starts to load it."""
        if self._expert is None or not self._wants_expert():
            return None
        if is_loaded():
            return self._expert
        if not self._has_begun_loading:
            self._has_begun_loading, view = True, self._game.view
            self._scheduler.in_background(
                lambda control: expert_cancellable(view, control=control),
                done=lambda _: None,
                failed=self._note_failure,
            )
        return None

    def _note_failure(self, error: BaseException) -> None:
        _logger.error("The expert could not be loaded.", exc_info=error)
        self._excuse = tr("The expert could not be loaded.")

    def search(self) -> Callable[[], None]:
        """The slow part of the next hint, whose results are cached. It needs no lock."""
        expert, view = None if self._game.dead_end else self.expert(), self._game.view

        def search() -> None:
            visible = visible_state(view)
            if not visible.deals_left and not plans.plans(visible):
                dead_ends.distant_way_forward(visible)
            if expert:
                expert.think(view, SearchControl())

        return search

    def hint(self, index: int) -> Answer:
        game, visible = self._game, visible_state(self._game.position)
        expert = self.expert()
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
        return {
            "message": sentences(
                hint, self._excuse if self._wants_expert() and not expert else None
            ),
            "hint": pointer(visible, idea.next_move),
            "plan": column_moves(idea.steps[idea.done :]),
        }

    def _why_none(self) -> Text:
        visible = visible_state(self._game.position)
        if refusal := legality.game_over(visible):
            return refusal_text(refusal)
        dead_end = self._game.dead_end or dead_ends.distant_way_forward(visible)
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
