"""What the expert makes of a game as it is played: the meter, and the coach's word on a blunder.

Each job waits a moment before it starts, so that the answer to the move goes first.
"""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

from spider_widget.analysis import calibration, chances, display
from spider_widget.analysis.decisions import Decision, Judgement, judge, last_decision
from spider_widget.compiled import loading
from spider_widget.engine.core import extras
from spider_widget.engine.game.changes import Actor, Change, ChangeKind
from spider_widget.engine.positions.view import View
from spider_widget.messages.text import sentences, tr, verbatim
from spider_widget.ui.protocol.messages import MeterState, Remark
from spider_widget.ui.scheduler import Cancel, Scheduler

from .analysis import EFFORT, with_expert

WAIT_SECONDS = 0.15
_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


class LatestJob(Generic[_T]):
    """One background job for the expert at a time. A new one takes the place of the last."""

    def __init__(self, scheduler: Scheduler, refresh: Callable[[], None]) -> None:
        self._scheduler = scheduler
        self._refresh = refresh
        self._cancel: Cancel | None = None
        self.result: _T | None = None

    @property
    def is_working(self) -> bool:
        return self._cancel is not None

    def start(self, work: Callable[[], _T]) -> None:
        def begin() -> None:
            self._cancel = self._scheduler.in_background(
                with_expert(work), done=self._finish, failed=self._fail
            )

        self.stop()
        self._cancel = self._scheduler.call_later(WAIT_SECONDS, begin)

    def stop(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = None

    def _finish(self, result: _T | None) -> None:
        self._cancel, self.result = None, result
        self._refresh()

    def _fail(self, error: BaseException) -> None:
        _logger.error("The expert failed.", exc_info=error)
        self._finish(None)


class Meter:
    def __init__(self, scheduler: Scheduler, refresh: Callable[[], None]) -> None:
        self.job = LatestJob[float](scheduler, refresh)
        self._view: View | None = None
        self._missing = None if loading.is_installed() else extras.solver_is_missing()

    def follow(self, view: View | None) -> None:
        """None turns it off."""
        if view is None:
            self.job.stop()
            self.job.result = None
        elif view != self._view and not self._missing:
            self.job.start(lambda: chances.outlook(view, EFFORT).chance)
        self._view = view

    def describe(self) -> MeterState | None:
        """While it is working, it has the chance from before the last change."""
        if self._view is None:
            return None
        chance = self.job.result
        return {
            "text": verbatim("–") if chance is None else display.percent(chance),
            "chance": chance,
            "is_working": self.job.is_working,
            "missing": self._missing,
        }


class BlunderWatch:
    def __init__(self, scheduler: Scheduler, refresh: Callable[[], None]) -> None:
        self.job = LatestJob[Judgement | None](scheduler, refresh)
        self._end = 0
        self._is_possible = loading.is_installed()

    def forget(self) -> None:
        self.job.stop()
        self.job.result = None

    def on_change(self, change: Change, *, watching: bool) -> None:
        """A judgement that is on its way outlasts the moves that follow, as players are quick."""
        self.job.result = None
        if min(change.after.played, change.turns_kept) < self._end:
            self.job.stop()
        is_own = change.kind is ChangeKind.PLAY and change.author.actor in (Actor.HAND, Actor.CELL)
        if watching and is_own and self._is_possible and (made := last_decision(change.after)):
            self._end = made.end
            self.job.start(lambda: _judged_if_reliable(made))

    def describe(self) -> Remark | None:
        judged = self.job.result
        if not judged or judged.verdict != "blunder":
            return None
        text = sentences(
            judged.heading, tr("That is before the luck of the cards."), judged.better_plan
        )
        return {"text": text, "take_back_to": judged.decision.position}


def _judged_if_reliable(decision: Decision) -> Judgement | None:
    return judge(decision, EFFORT) if calibration.is_whole_deck(decision.view) else None
