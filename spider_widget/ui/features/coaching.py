"""Puts the coach on a board. Where it needs the expert's opinion, that comes in the background."""

import logging
from collections.abc import Callable

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import Change
from spider_widget.engine.game.game import Game
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.teach.session.coach import Coach
from spider_widget.ui.protocol.messages import Remark
from spider_widget.ui.scheduler import Cancel, Scheduler

from .live_judge import BlunderWatch

_logger = logging.getLogger("spider_widget")


class Coaching:
    def __init__(
        self,
        game: Game,
        scheduler: Scheduler,
        expert: Callable[[], ExpertAdviser | None],
        refresh: Callable[[], None],
    ) -> None:
        self._coach = Coach(game)
        self._blunders = BlunderWatch(scheduler, refresh)
        self._scheduler = scheduler
        self._expert = expert
        self._refresh = refresh
        self._cancel: Cancel | None = None

    @property
    def is_thinking(self) -> bool:
        return self._cancel is not None or self._blunders.job.is_working

    def describe(self) -> Remark | None:
        remark = self._coach.remark
        return self._blunders.describe() or (
            {"text": remark.text, "lesson": remark.lesson} if remark else None
        )

    def forget(self) -> None:
        """Drops the remark, and any that is on its way."""
        self._blunders.forget()
        self._forget_slip()

    def _forget_slip(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = self._coach.remark = None

    def on_refusal(self, refusal: Refusal) -> None:
        self.forget()
        self._coach.on_refusal(refusal)
        self._refresh()

    def on_change(self, change: Change, *, watching: bool) -> None:
        self._forget_slip()
        self._blunders.on_change(change, watching=watching)
        doubt = self._coach.on_change(change, watching=watching)
        if doubt is None:
            return
        expert = self._expert()
        if expert is None or expert.knows(doubt.before):
            self._coach.consider(doubt, expert)
            return

        def finish(error: BaseException | None) -> None:
            if error:
                _logger.error("The expert failed.", exc_info=error)
            self._cancel = None
            self._coach.consider(doubt, expert if expert.knows(doubt.before) else None)
            self._refresh()

        self._cancel = self._scheduler.in_background(
            lambda control: expert.think(doubt.before, control), done=finish, failed=finish
        )
