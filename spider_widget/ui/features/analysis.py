"""Analyses the game on a board in the background, a decision at a time."""

import logging
from collections.abc import Callable
from typing import TypeVar

from spider_widget.analysis import caveats
from spider_widget.analysis.decisions import Decision, Judgement, decisions_in, judge
from spider_widget.analysis.story import Story, story_of
from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import extras
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import Actor, Change, ChangeKind
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.expert.bot import wait_until_loaded
from spider_widget.messages.text import NO_TEXT, tr
from spider_widget.ui.protocol.messages import AnalysisState, ChartPoint, JudgedDecision
from spider_widget.ui.protocol.snapshot import pointer
from spider_widget.ui.scheduler import Cancel, Scheduler

from .assistance import COMPILING, failure

EFFORT = 1.0
_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


def with_expert(work: Callable[[], _T]) -> Callable[[SearchControl], _T | None]:
    """A background job that first waits for the expert. It gives None only if it is cancelled."""
    return lambda control: work() if wait_until_loaded("The analysis", control) else None


class GameAnalysis:
    """It covers the moves to redo too, so that it lasts while the player looks back."""

    def __init__(self, game: Game, scheduler: Scheduler, refresh: Callable[[], None]) -> None:
        self._game = game
        self._scheduler = scheduler
        self._refresh = refresh
        self._history: History | None = None
        self._cancel: Cancel | None = None
        self._text = NO_TEXT
        self._used_undo = False
        self.story: Story | None = None

    @property
    def is_working(self) -> bool:
        return self._cancel is not None

    @property
    def is_current(self) -> bool:
        """Whether the result, or the one on its way, covers every move."""
        is_whole = self._history and self._history.length == store_of(self._game).history.length
        return bool(is_whole and (self.story or self.is_working))

    def on_change(self, change: Change, *, is_own_game: bool, used_undo: bool) -> None:
        if self._history and (change.starts_over or change.turns_kept < self._history.length):
            self._forget()
        is_by_hand = change.kind is ChangeKind.PLAY and change.author.actor is Actor.HAND
        # A position that was typed in is too unlike the expert's games to comment on unasked.
        is_dealt = is_own_game and change.after.origin.seed is not None
        if is_by_hand and is_dealt and self._has_ended() and loading.is_installed():
            self.start(used_undo=used_undo)

    def _has_ended(self) -> bool:
        return self._game.status is not Status.PLAYING or self._game.dead_end is not None

    def start(self, *, used_undo: bool) -> None:
        self._forget()
        whole = store_of(self._game).history
        self._history, self._used_undo = whole.at(whole.length), used_undo
        if loading.is_installed():
            self._go_on(self._history, list(decisions_in(self._history)), [])
        else:
            self._text = extras.solver_is_missing()

    def stop(self) -> None:
        if self._cancel:
            self._forget()

    def _forget(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = self._history = self.story = None
        self._text = NO_TEXT

    def _go_on(self, history: History, decisions: list[Decision], judged: list[Judgement]) -> None:
        def work() -> Judgement | Story:
            if len(judged) < len(decisions):
                return judge(decisions[len(judged)], EFFORT)
            return story_of(history, judged, EFFORT)

        def done(result: Judgement | Story | None) -> None:
            if isinstance(result, Judgement):
                self._go_on(history, decisions, [*judged, result])
            elif result:
                self._cancel, self._text, self.story = None, NO_TEXT, result
                if result.judgements:
                    store_of(self._game).note_loss(history, result.loss)
            self._refresh()

        self._text = tr(
            "Judging your decisions: {number} of {total}.", number=len(judged), total=len(decisions)
        )
        self._cancel = self._scheduler.in_background(
            with_expert(work), done=done, failed=self._failed, compiling=self._note_compiling
        )

    def _note_compiling(self) -> None:
        self._text = COMPILING
        self._refresh()

    def _failed(self, error: BaseException) -> None:
        _logger.error("The analysis failed.", exc_info=error)
        self._cancel, self._text = None, failure(error)
        self._refresh()

    def describe(self) -> AnalysisState | None:
        if self._history is None:
            return None
        story, history = self.story, store_of(self._game).history
        return {
            "is_working": self.is_working,
            "text": story.summary if story else self._text,
            "caveats": [*story.caveats, *[caveats.UNDO] * self._used_undo] if story else [],
            "points": _points(story) if story else [],
            "here": story and _decision_at(story, history),
            "is_behind": self._history.length < history.length,
        }


def _points(story: Story) -> list[ChartPoint]:
    points: list[ChartPoint] = [
        {
            "position": each.decision.position,
            "look_at": each.decision.position + each.shared * (each.verdict != "good"),
            "chance": round(each.chance, 3),
            "loss": round(each.loss, 3),
            "verdict": each.verdict,
        }
        for each in story.judgements
    ]
    end, chance = story.length, round(story.end_chance, 3)
    points.append({"position": end, "look_at": end, "chance": chance, "loss": 0, "verdict": "good"})
    return points


def _decision_at(story: Story, history: History) -> JudgedDecision | None:
    for judged in story.judgements:
        if (made := history.played - judged.decision.position) < len(judged.decision.moves):
            if judged.verdict == "good":
                return {"heading": judged.heading, "text": NO_TEXT, "arrow": None, "number": None}
            visible = visible_state(history.position)
            return {
                "heading": judged.heading,
                "text": judged.better_plan,
                "arrow": pointer(visible, judged.best[made]) if made == judged.shared else None,
                "number": story.faults.index(judged) + 1,
            }
    return None
