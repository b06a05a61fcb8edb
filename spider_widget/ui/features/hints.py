"""Answers the Hint button in a real game, with the expert's advice first if that is wanted."""

from spider_widget.compiled import loading
from spider_widget.engine.core import legality
from spider_widget.engine.core.moves import shared_move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.game.game import Game
from spider_widget.engine.hints import dead_ends
from spider_widget.engine.hints.adviser import hint_for
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.expert.bot import expert_cancellable, is_loaded
from spider_widget.ui.errand import Errand
from spider_widget.ui.protocol.snapshot import Json, pointer


class Hinter:
    """Its methods are called with the game's lock held."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._expert = ExpertAdviser() if loading.is_installed() else None
        self._loading: Errand | None = None
        self._excuse = "is still getting ready" if self._expert else "needs the 'solver' extra"

    def expert(self) -> ExpertAdviser | None:
        """The expert if it is ready. If not, it is loaded in the background for next time."""
        if self._expert is None or is_loaded():
            return self._expert
        self._loading = self._loading or Errand(
            self._game._lock,
            lambda control: expert_cancellable(self._game.view, control=control),
            done=lambda _: None,
            failed=self._note_failure,
            compiling=lambda: None,
        )
        return None

    def _note_failure(self, _error: Exception) -> None:
        self._excuse = "could not be loaded"

    def hint(self, index: int, *, by_expert: bool) -> Json:
        game, visible = self._game, visible_state(self._game.position)
        expert = self.expert() if by_expert else None
        advice = expert.idea(game.view) if expert and not game.dead_end else None
        ideas = game._adviser.ideas(visible)
        if advice:
            ideas = [advice, *(idea for idea in ideas if idea.next_step != advice.next_step)]
        if not ideas:
            return {"message": self._why_none()}
        index %= len(ideas)
        idea = ideas[index]
        hint = hint_for(visible.up, idea, best=not index)
        name = "Expert's hint" if idea is advice else "Hint"
        which = f" ({index + 1} of {len(ideas)})" if len(ideas) > 1 else ""
        excuse = f" The expert {self._excuse}." if by_expert and not expert else ""
        return {
            "message": f"{name}{which}: {hint.reason}{excuse}",
            "hint": pointer(visible, hint.move),
            "plan": [
                pointer(visible, shared_move(*step)) for step in idea.steps[idea.done :] if step
            ],
        }

    def _why_none(self) -> str:
        if refusal := legality.game_over(visible_state(self._game.position)):
            return refusal.message
        if dead_end := self._game.dead_end:
            return dead_ends.EXPLANATIONS[dead_end]
        return "No move that helps was found. Try undoing a few moves."
