"""The coach's word on a blunder, which the expert judges in the background."""

from spider_widget.analysis import calibration
from spider_widget.analysis.decisions import Decision, Judgement, judge, last_decision
from spider_widget.compiled import loading
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import PERSONS, PLAY, Author, Change
from spider_widget.messages.text import sentences, tr
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.core.feature import Feature, Mode
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Snapshot


class Blunders(Feature):
    modes = (Mode.GAME,)
    option = "coach"

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._judged: Judgement | None = None
        self._end = 0

    def is_wanted(self) -> bool:
        return super().is_wanted() and loading.is_installed()

    def stop(self) -> None:
        self.job.cancel()
        self._judged = None

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        self.stop()

    def on_change(self, change: Change) -> None:
        """A judgement that is on its way outlasts the moves that follow, as players are quick."""
        self._judged = None
        if min(change.after.played, change.turns_kept) < self._end:
            self.job.cancel()
        is_own = change.kind is PLAY and change.author.actor in PERSONS
        if is_own and (made := last_decision(change.after)):
            self._end = made.end
            work = with_expert(lambda: _judged_if_reliable(made))
            self.job.start(work, self._note, delay=PAUSE_SECONDS)

    def _note(self, judged: Judgement | None) -> None:
        self._judged = judged

    def add_to(self, snapshot: Snapshot) -> None:
        judged = self._judged
        if judged and judged.verdict == "blunder":
            text = sentences(
                judged.heading, tr("That is before the luck of the cards."), judged.better_plan
            )
            snapshot["coach"] = {"text": text, "take_back_to": judged.decision.position}


def _judged_if_reliable(decision: Decision) -> Judgement | None:
    return judge(decision, EFFORT) if calibration.is_whole_deck(decision.view) else None
