"""Analyses a game as it ends, quietly, for its record and so that its review is ready."""

from spider_widget.analysis.decisions import decisions_in, judge
from spider_widget.analysis.explanations import explain, findings
from spider_widget.analysis.story import story_of
from spider_widget.compiled import loading
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import PLAY, Change
from spider_widget.engine.game.findings import Findings
from spider_widget.engine.game.history import History
from spider_widget.engine.game.movers import Actor
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.core.feature import Feature, Mode

_HAND = Actor.HAND


class GameEnd(Feature):
    modes = (Mode.GAME,)
    _round = -1
    """Of the game that is being analysed. That goes on while the next is played."""

    def on_change(self, change: Change) -> None:
        if self.job.is_working and self.board.store.round == self._round:
            self.job.cancel()
        if change.author.actor is not _HAND or change.kind is not PLAY:
            return
        game, store, history = self.board.game, self.board.store, change.after
        # A position that was typed in is too unlike the expert's games to judge unasked.
        is_dealt = history.is_own and history.origin.seed is not None
        if (
            is_dealt
            and (game.status is not Status.PLAYING or game.dead_end)
            and loading.is_installed()
        ):
            self._round = store.round
            self.job.start(
                with_expert(lambda: _analysed(history)),
                lambda found: self.board.shared.note_analysis(history, found),
                delay=PAUSE_SECONDS,
            )


def _analysed(history: History) -> Findings:
    story = story_of(history, [judge(each, EFFORT) for each in decisions_in(history)], EFFORT)
    return findings(story, [explain(each, EFFORT) for each in story.faults])
