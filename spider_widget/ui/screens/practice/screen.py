"""Judges a try at one of the player's own mistakes, and sets when that comes back."""

import time
from collections.abc import Callable
from typing import NamedTuple

from spider_widget.analysis.kinds import KINDS
from spider_widget.compiled.loading import COMPILING
from spider_widget.engine.game.game import Game
from spider_widget.engine.hints.ideas import steps_in
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.findings import Mistake
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.i18n.text import LANGUAGE_TAG, NO_TEXT, Text, sentences, tr, tr_plural
from spider_widget.teach.practice import schedule
from spider_widget.ui.protocol.shapes import Answer, LessonState, Notice, NoticeAction
from spider_widget.ui.protocol.table import HOW_TO_MOVE, arrow
from spider_widget.ui.runtime.expert import EFFORT, failure, with_expert
from spider_widget.ui.runtime.feature import End, Feature, Later, command, later
from spider_widget.ui.runtime.screen import Face, Hooks, Screen
from spider_widget.ui.screens.common.moves import Moves
from spider_widget.ui.screens.common.sharing import Sharing

from .round import PracticeRound

_PROMPT = tr(
    "You went wrong in a position like this one. Find a good plan, and play it until a card turns "
    "up or you deal."
)
_ANOTHER_WAY = tr("The answer got there another way. The next aim starts from its table.")
_JUDGING = tr("Judging your idea…")


class _Verdict(NamedTuple):
    passes: bool
    spoiled: Text


class PracticeScreen(Screen):
    """It ends with the next exercise as its result, if there is one."""

    mode = "lesson"

    def __init__(
        self, practice: PracticeRound, hooks: Hooks, note: Callable[[str, Mistake], None]
    ) -> None:
        """`note` is given the game's key, and the mistake with its new schedule."""
        super().__init__(Game.from_position(practice.exercise.position), hooks)
        self.round, self._note_practice = practice, note
        self._tried: tuple[Move, ...] = ()
        self._verdict: _Verdict | None = None
        self._excuse = _JUDGING
        self._shows_answer = False
        self._scheduled = practice.scheduled
        """Only the first try counts."""
        self._job = self.features.add(Feature(self)).job
        self.features.add(Moves(self))
        self.features.add(Sharing(self))

    def on_change(self, change: Change) -> None:
        super().on_change(change)
        exercise = self.round.exercise
        tried = exercise.try_in(change.after)
        if tried == self._tried:
            return
        self._tried, self._verdict, self._excuse = tried, None, _JUDGING
        self._job.cancel()

        def judge() -> _Verdict:
            passes = exercise.passes(tried, EFFORT)
            return _Verdict(passes, NO_TEXT if passes else exercise.what_it_spoiled(tried, EFFORT))

        if tried:
            self._job.start(
                with_expert(judge),
                self._note,
                failed=lambda error: self._wait_with(failure(error)),
                compiling=lambda: self._wait_with(COMPILING),
            )

    def _wait_with(self, excuse: Text) -> None:
        self._excuse = excuse

    def _note(self, verdict: _Verdict) -> None:
        self._verdict = verdict
        if not (verdict.passes and self._goes_on):
            self._schedule(solved=verdict.passes)

    @property
    def _goes_on(self) -> bool:
        """Whether the try has only met an aim, with more to come."""
        exercise = self.round.exercise
        return exercise.has_more_aims and not exercise.position.view.reveals(self._tried)

    def _schedule(self, *, solved: bool) -> None:
        key, mistake = self.round.items[self.round.place]
        if not self._scheduled:
            self._scheduled = schedule.practised(mistake, time.time(), solved=solved)
            self._note_practice(key, self._scheduled)

    @command()
    def hint(self, index: int) -> Answer:
        """Shows the answer, from the start unless the player is on its way."""
        self._schedule(solved=False)
        self._shows_answer = True
        if not self._rest_of_answer():
            self.game.restart()
        self.refresh()
        up = visible_state(self.game.position).up
        return {"message": move_to_make(up, as_column_move(self._rest_of_answer()[0]))}

    def _rest_of_answer(self) -> tuple[Move, ...]:
        exercise, moves = self.round.exercise, self.game.moves
        answer = exercise.aim.moves if exercise.aim else exercise.answer
        return answer[len(moves) :] if answer[: len(moves)] == moves else ()

    @command(may_be_stale=True, moves_cards=False)
    def next_exercise(self) -> Later:
        return later(self.round.following, End)

    @command(moves_cards=False)
    def next_aim(self) -> End | None:
        if not self.round.exercise.has_more_aims or not (self._verdict and self._verdict.passes):
            return None
        following = self.round.exercise.for_the_next_aim()
        return End(self.round._replace(exercise=following, scheduled=self._scheduled))

    def _prompt(self) -> Text:
        exercise = self.round.exercise
        if not exercise.aim:
            return _PROMPT
        return tr(
            "You went wrong in a position like this one. The way out is long, so take it one aim "
            "at a time. Aim {number} of {total}: {aim}",
            number=exercise.done + 1,
            total=len(exercise.aims),
            aim=exercise.aim.purpose,
        )

    def face(self) -> Face:
        (items, place, exercise, *_), history = self.round, self.store.history
        notice, marks = self._notice(), []
        if self._shows_answer and (rest := self._rest_of_answer()):
            steps = (
                [] if exercise.aim else steps_in(visible_state(exercise.position), exercise.answer)
            )
            text = sentences(*(each.purpose for each in steps), tr("Follow the arrow."))
            notice = Notice(kind="note", title=tr("The answer"), text=text, actions=())
            marks = [arrow(history, rest[0])]
        lesson: LessonState = {
            "id": "practice",
            "kind": "practice",
            "title": tr("Practice"),
            "language": LANGUAGE_TAG,
            "stars": 0,
            "chapter": tr("{number} of {total}", number=place + 1, total=len(items)),
            "number": place + 1,
            "prompt": self._prompt(),
            "trial": None,
            "is_trying": False,
            "example": "",
            "tasks": [],
            "par": 0,
            "previous": None,
            "next": "practice" if place + 1 < len(items) else None,
            "notice": notice,
        }
        return Face(marks, None if history.length else HOW_TO_MOVE, lesson=lesson)

    def _notice(self) -> Notice | None:
        if not self._tried:
            return None
        if self._verdict and self._verdict.passes and self._goes_on:
            is_same = self.round.exercise.for_the_next_aim().position == self.game.position
            text = NO_TEXT if is_same else _ANOTHER_WAY
            return Notice(kind="passed", title=tr("Good so far"), text=text, actions=("next_aim",))
        if not (self._verdict and self._scheduled):
            return Notice(kind="note", title=NO_TEXT, text=self._excuse, actions=())
        is_last = self.round.place + 1 == len(self.round.items)
        onward: NoticeAction = "leave" if is_last else "next_exercise"
        days = schedule.days_until(self._scheduled, time.time())
        when = tr("It comes back in ten minutes.")
        if days > 0:
            when = tr_plural(
                "It comes back tomorrow.", "It comes back in {count} days.", count=days
            )
        if not self._verdict.passes:
            return Notice(
                kind="slip",
                title=tr("Not the best"),
                text=self._verdict.spoiled,
                detail=when,
                actions=(onward, "show_answer", "retry"),
            )
        about = next((v for k, v in KINDS.items() if k == self._scheduled.kind), KINDS["other"])
        return Notice(
            kind="passed",
            title=tr("That is a better plan") if self._shows_answer else tr("Well found"),
            text=tr("Your mistake in the game was: {kind}.", kind=about.name),
            detail=when,
            actions=(onward,),
        )
