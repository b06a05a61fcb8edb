"""The coach's word on a refusal, a slip or a blunder. The expert thinks in the background."""

from collections import deque
from collections.abc import Callable

from spider_widget.analysis import calibration, chances
from spider_widget.analysis.decisions import Decision, judge, last_decision
from spider_widget.analysis.display import percent
from spider_widget.analysis.explanations import Explanation, explain
from spider_widget.analysis.kinds import KINDS
from spider_widget.compiled import loading
from spider_widget.engine.history.changes import PLAY, Author, Change
from spider_widget.engine.history.movers import PERSONS
from spider_widget.engine.positions.view import View
from spider_widget.engine.render.page_marks import Mark
from spider_widget.engine.rules.errors import Refusal
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.teach.session.coach import Coach
from spider_widget.ui.protocol.shapes import (
    Remark,
)
from spider_widget.ui.protocol.table import arrow
from spider_widget.ui.runtime.expert import EFFORT, PAUSE_SECONDS, with_expert
from spider_widget.ui.runtime.scheduler import Job
from spider_widget.ui.runtime.screen import Screen, ScreenFeature
from spider_widget.ui.screens.common.guide import guide_to

_MOST_WAITING = 20
"""A person is never so far ahead of the coach. A script may be."""


class Coaching(ScreenFeature):
    def __init__(self, screen: Screen, adviser: Callable[[], ExpertAdviser | None]) -> None:
        super().__init__(screen)
        self._adviser = adviser
        self._coach = Coach(screen.game)
        self._doubting = Job(screen.lock, screen.refresh)
        self._can_judge = loading.is_installed()
        self._waiting: deque[Decision] = deque(maxlen=_MOST_WAITING)
        """Every decision waits its turn to be judged, as players are quicker than the expert."""
        self._why: Explanation | None = None
        self._luck: Text | None = None
        """What the cards then did, which a meter has taken in."""
        self._told: int | None = None
        """The position of the last blunder told. It is told again only once its cards show."""
        self._is_news = False
        """Whether the game is as it was when the blunder was told."""

    @property
    def is_working(self) -> bool:
        return self.job.is_working or self._doubting.is_working

    def is_wanted(self) -> bool:
        return self.screen.hooks.is_on("coach") and not self.screen.is_strict

    def stop(self) -> None:
        self._doubting.cancel()
        self._coach.start_afresh()
        self._waiting.clear()
        self._why = None

    def advice(self) -> tuple[Remark | None, list[Mark]]:
        """A blunder, and then the way round it, come before a refusal or a slip."""
        why, history, slip = self._why, self.screen.store.history, self._coach.remark
        if why and self._is_news:
            text = sentences(why.heading, why.cost, self._luck, why.spoiled)
            return {"text": text, "take_back_to": why.position}, []
        if why and (rest := (guide := guide_to(why)).rest_of_step(history)):
            aim = tr("The aim: {purpose}", purpose=guide.steps[guide.step_at(history)].purpose)
            spoiled = why.spoiled if history.played == why.position else None
            remark = Remark(text=sentences(spoiled, tr("Follow the arrow."), aim))
            if lesson := KINDS[why.kind].lesson:
                remark["lesson"] = lesson
            return remark, [arrow(history, rest[0])]
        return {"text": slip.text, "lesson": slip.lesson} if slip else None, []

    def on_option(self, option: str) -> None:
        if option in ("compound", "expert_hints"):
            self._doubting.cancel()
            self._coach.remark = None

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        self._doubting.cancel()
        self._is_news = False
        self._coach.on_refusal(refusal)
        self.screen.refresh()

    def on_change(self, change: Change) -> None:
        self._look_for_a_slip(change)
        if self._can_judge:
            self._look_for_a_blunder(change)

    def _look_for_a_slip(self, change: Change) -> None:
        self._doubting.cancel()
        if not (doubt := self._coach.on_change(change)):
            return
        expert = self._adviser()
        if expert is None or expert.knows(doubt.before):
            self._coach.consider(doubt, expert)
            return

        def finish(_outcome: object) -> None:
            self._coach.consider(doubt, expert if expert.knows(doubt.before) else None)

        self._doubting.start(lambda: expert.think(doubt.before), finish, failed=finish)

    def _look_for_a_blunder(self, change: Change) -> None:
        history, first = change.after, next(iter(self._waiting), None)
        while self._waiting and self._waiting[-1].end > min(history.played, change.turns_kept):
            self._waiting.pop()
        is_going_back = change.kind is not PLAY and not change.starts_over
        self._is_news = False
        if self._why and not (is_going_back or guide_to(self._why).rest_of_step(history)):
            self._why = None
        is_own = change.kind is PLAY and change.author.actor in PERSONS
        if is_own and (made := last_decision(history)):
            if self._waiting and self._waiting[-1].position == made.position:
                self._waiting.pop()
            self._waiting.append(made)
        else:
            self._told = None
        if first is not next(iter(self._waiting), None):
            self._judge_the_next()

    def _judge_the_next(self) -> None:
        self.job.cancel()
        if self._waiting:
            decision = self._waiting[0]
            shown = self.screen.store.history.position_after(decision.end).view
            work = with_expert(lambda: _blunder_in(decision, shown))
            self.job.start(work, self._note, failed=lambda _: self._note(None), delay=PAUSE_SECONDS)

    def _note(self, found: tuple[Explanation, Text | None] | None) -> None:
        """Of two blunders the first is told, as taking it back takes back both."""
        shows_cards = self._waiting.popleft().shows_cards
        if found and not self._is_news and (shows_cards or found[0].position != self._told):
            (self._why, self._luck), self._is_news, self._told = found, True, found[0].position
        self._judge_the_next()


def _blunder_in(decision: Decision, shown: View) -> tuple[Explanation, Text | None] | None:
    """With what its cards then did to the chance."""
    if not calibration.is_whole_deck(decision.view):
        return None
    if (judged := judge(decision, EFFORT)).verdict != "blunder":
        return None
    why = explain(judged, EFFORT)
    if not decision.shows_cards:
        return why, None
    return why, tr(
        "With the cards that showed at move {number}, it was {chance}.",
        number=decision.end,
        chance=percent(chances.outlook(shown, EFFORT).chance),
    )
