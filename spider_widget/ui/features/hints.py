"""Answers the Hint button in a real game, with the expert's advice first if that is wanted."""

from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import legality
from spider_widget.engine.core.errors import refusal_text
from spider_widget.engine.game.game import store_of
from spider_widget.engine.hints import dead_ends, plans
from spider_widget.engine.hints.adviser import reason_for
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import Text, sentences, tr
from spider_widget.ui.core.feature import Feature, Later, Mode, command, later
from spider_widget.ui.protocol.messages import Answer
from spider_widget.ui.protocol.snapshot import column_moves, pointer


class Hints(Feature):
    modes = (Mode.GAME, Mode.REVIEW)

    def start(self) -> None:
        self.board.adviser()  # which starts to load it

    def on_option(self, option: str) -> None:
        self.board.adviser()

    @command(moves_cards=False, is_help=True)
    def hint(self, index: int) -> Later:
        game = self.board.game
        expert, view = None if game.dead_end else self.board.adviser(), game.view

        def search() -> None:
            """The slow part, whose results are cached."""
            visible = visible_state(view)
            if not visible.deals_left and not plans.plans(visible):
                dead_ends.distant_way_forward(visible)
            if expert:
                expert.think(view, SearchControl())

        return later(search, lambda _: self._hint(index))

    def _hint(self, index: int) -> Answer:
        board, game = self.board, self.board.game
        visible, expert = visible_state(game.position), board.adviser()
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
        excuse = board.expert.excuse if board.is_on("expert_hints") and not expert else None
        board.note_help()
        return {
            "message": sentences(hint, excuse),
            "hint": pointer(visible, idea.next_move),
            "plan": column_moves(idea.steps[idea.done :]),
        }

    def _why_none(self) -> Text:
        visible = visible_state(self.board.game.position)
        if refusal := legality.game_over(visible):
            return refusal_text(refusal)
        dead_end = self.board.game.dead_end or dead_ends.distant_way_forward(visible)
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
