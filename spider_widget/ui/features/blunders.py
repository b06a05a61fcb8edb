"""The coach's word on a blunder, which the expert judges in the background."""

from collections import deque

from spider_widget.analysis import calibration
from spider_widget.analysis.decisions import Decision, judge, last_decision
from spider_widget.analysis.explanations import Explanation, explain
from spider_widget.analysis.kinds import KINDS
from spider_widget.compiled import loading
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import PLAY, Author, Change
from spider_widget.engine.game.movers import PERSONS
from spider_widget.messages.text import sentences, tr
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.core.feature import Feature, Mode
from spider_widget.ui.core.guide import guide_to
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Remark, Snapshot
from spider_widget.ui.protocol.snapshot import arrow

_MOST_WAITING = 20
"""A person is never so far ahead of the coach. A script may be."""


class Blunders(Feature):
    """Every decision waits its turn to be judged, as players are quicker than the expert."""

    modes = (Mode.GAME,)
    option = "coach"
    is_help = True

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._waiting: deque[Decision] = deque(maxlen=_MOST_WAITING)
        self._why: Explanation | None = None
        self._is_news = False
        """Whether the game is as it was when the blunder was told."""

    def is_wanted(self) -> bool:
        return super().is_wanted() and loading.is_installed()

    def stop(self) -> None:
        self._waiting.clear()
        self._why = None

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        self._is_news = False  # so that the coach can speak of the refusal

    def on_change(self, change: Change) -> None:
        history, first = change.after, next(iter(self._waiting), None)
        while self._waiting and self._waiting[-1].end > min(history.played, change.turns_kept):
            self._waiting.pop()
        is_going_back = change.kind is not PLAY and not change.starts_over
        self._is_news = False
        if self._why and not (is_going_back or guide_to(self._why).rest_of_step(history)):
            self._why = None
        is_own = change.kind is PLAY and change.author.actor in PERSONS
        if is_own and (made := last_decision(history)):
            self._waiting.append(made)
        if first is not next(iter(self._waiting), None):
            self._judge_the_next()

    def _judge_the_next(self) -> None:
        self.job.cancel()
        if self._waiting:
            decision = self._waiting[0]
            work = with_expert(lambda: _blunder_in(decision))
            self.job.start(work, self._note, failed=lambda _: self._note(None), delay=PAUSE_SECONDS)

    def _note(self, why: Explanation | None) -> None:
        """Of two blunders the first is told, as taking it back takes back both."""
        self._waiting.popleft()
        if why and not self._is_news:
            self._why, self._is_news = why, True
        self._judge_the_next()

    def add_to(self, snapshot: Snapshot) -> None:
        why, history = self._why, self.board.store.history
        if not why:
            return
        guide, lesson = guide_to(why), KINDS[why.kind].lesson
        if self._is_news:
            text = sentences(why.heading, why.spoiled, why.cost)
            snapshot["coach"] = {"text": text, "take_back_to": why.position}
        elif rest := guide.rest_of_step(history):
            aim = tr("The aim: {purpose}", purpose=guide.steps[guide.step_at(history)].purpose)
            spoiled = why.spoiled if history.played == why.position else None
            snapshot["coach"] = remark = Remark(
                text=sentences(spoiled, tr("Follow the arrow."), aim)
            )
            snapshot["marks"].append(arrow(history, rest[0]))
            if lesson:
                remark["lesson"] = lesson


def _blunder_in(decision: Decision) -> Explanation | None:
    if not calibration.is_whole_deck(decision.view):
        return None
    judged = judge(decision, EFFORT)
    return explain(judged, EFFORT) if judged.verdict == "blunder" else None
