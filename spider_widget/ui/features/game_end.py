"""Analyses a game as it ends, quietly, so that its record has its loss and its review is ready."""

from spider_widget.analysis.decisions import decisions_in, judge
from spider_widget.compiled import loading
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import PLAY, Actor, Change
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.core.feature import Feature, Mode

_HAND = Actor.HAND


class GameEnd(Feature):
    modes = (Mode.GAME,)

    def on_change(self, change: Change) -> None:
        if self.job.is_working:
            self.job.cancel()
        if change.author.actor is not _HAND or change.kind is not PLAY:
            return
        game, store, history = self.board.game, self.board.store, change.after
        # A position that was typed in is too unlike the expert's games to judge unasked.
        is_dealt = store.is_own and history.origin.seed is not None
        if (
            is_dealt
            and (game.status is not Status.PLAYING or game.dead_end)
            and loading.is_installed()
        ):
            self.job.start(
                with_expert(lambda: sum(judge(x, EFFORT).loss for x in decisions_in(history))),
                lambda loss: store.note_loss(history, loss),
                delay=PAUSE_SECONDS,
            )
