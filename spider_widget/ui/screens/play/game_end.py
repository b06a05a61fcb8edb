"""Analyses a game as it ends, quietly, for its record and so that its review is ready."""

from collections.abc import Callable

from spider_widget.analysis.decisions import decisions_in, judging
from spider_widget.analysis.explanations import explain, findings
from spider_widget.analysis.story import story_of
from spider_widget.compiled import loading
from spider_widget.engine.history.changes import PLAY, Change
from spider_widget.engine.history.findings import Findings
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.rules.rules import Status
from spider_widget.ui.runtime.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.runtime.screen import Screen, ScreenFeature

_HAND = Actor.HAND


class GameEnd(ScreenFeature):
    def __init__(self, screen: Screen, note: Callable[[History, Findings], None]) -> None:
        super().__init__(screen)
        self._note = note
        self._round = -1
        """Of the game that is being analysed. That goes on while the next is played."""

    def on_change(self, change: Change) -> None:
        if self.job.is_working and self.screen.store.round == self._round:
            self.job.cancel()
        if change.author.actor is not _HAND or change.kind is not PLAY:
            return
        game, store, history = self.screen.game, self.screen.store, change.after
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
                lambda found: self._note(history, found),
                delay=PAUSE_SECONDS,
            )


def _analysed(history: History) -> Findings:
    with judging(decisions_in(history), EFFORT) as judged:
        story = story_of(history, list(judged), EFFORT)
    return findings(story, [explain(each, EFFORT) for each in story.faults])
