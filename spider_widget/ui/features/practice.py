"""Judges a try at one of the player's own mistakes, and sets when that comes back."""

import time
from typing import NamedTuple

from spider_widget.analysis.decisions import decisions_in
from spider_widget.analysis.kinds import KINDS
from spider_widget.engine.core.move_words import move_to_make
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import Change
from spider_widget.engine.game.findings import Mistake
from spider_widget.engine.hints.ideas import steps_in
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import LANGUAGE_TAG, NO_TEXT, Text, sentences, tr, tr_plural
from spider_widget.teach.practice import schedule
from spider_widget.ui.core.expert import COMPILING, EFFORT, failure, with_expert
from spider_widget.ui.core.feature import Feature, Later, command, later
from spider_widget.ui.core.practice_round import PracticeRound
from spider_widget.ui.protocol.messages import Answer, Notice, NoticeAction, Snapshot
from spider_widget.ui.protocol.snapshot import HOW_TO_MOVE, arrow

_DAY = 86400
_PROMPT = tr(
    "You went wrong in a position like this one. Find a good plan, and play it until a card turns "
    "up or you deal."
)
_JUDGING = tr("Judging your idea…")


class _Verdict(NamedTuple):
    passes: bool
    spoiled: Text


class Practice(Feature):
    _tried: tuple[Move, ...] = ()
    _verdict: _Verdict | None = None
    _excuse = _JUDGING
    _shows_answer = False
    _scheduled: Mistake | None = None
    """Only the first try counts."""

    def is_wanted(self) -> bool:
        return self.board.practice is not None

    @property
    def _round(self) -> PracticeRound:
        assert self.board.practice is not None
        return self.board.practice

    def on_change(self, change: Change) -> None:
        first, exercise = next(decisions_in(change.after), None), self._round.exercise
        is_over = change.after.position.status is not Status.PLAYING
        tried = first.moves if first and (first.shows_cards or is_over) else ()
        if tried == self._tried:
            return
        self._tried, self._verdict, self._excuse = tried, None, _JUDGING
        self.job.cancel()

        def judge() -> _Verdict:
            passes = exercise.passes(tried, EFFORT)
            return _Verdict(passes, NO_TEXT if passes else exercise.what_it_spoiled(tried))

        if tried:
            self.job.start(
                with_expert(judge),
                self._note,
                failed=lambda error: self._wait_with(failure(error)),
                compiling=lambda: self._wait_with(COMPILING),
            )

    def _wait_with(self, excuse: Text) -> None:
        self._excuse = excuse

    def _note(self, verdict: _Verdict) -> None:
        self._verdict = verdict
        self._schedule(solved=verdict.passes)

    def _schedule(self, *, solved: bool) -> None:
        front, (key, mistake) = self.board.behind, self._round.items[self._round.place]
        if front and not self._scheduled:
            self._scheduled = schedule.practised(mistake, time.time(), solved=solved)
            front.recorder.note_practice(key, self._scheduled)
            front.shared.save_soon()

    @command()
    def hint(self, index: int) -> Answer:
        """Shows the answer, from the start unless the player is on its way."""
        self._schedule(solved=False)
        self._shows_answer = True
        if not self._rest_of_answer():
            self.board.game.restart()
        self.board.refresh()
        up = visible_state(self.board.game.position).up
        return {"message": move_to_make(up, as_column_move(self._rest_of_answer()[0]))}

    def _rest_of_answer(self) -> tuple[Move, ...]:
        answer, moves = self._round.exercise.answer, self.board.game.moves
        return answer[len(moves) :] if answer[: len(moves)] == moves else ()

    @command(may_be_stale=True, moves_cards=False)
    def next_exercise(self) -> Later:
        front, (items, place, *_) = self.board.behind, self._round
        assert front is not None
        return later(
            lambda: PracticeRound.at(items, place + 1, front.shared.storage),
            lambda following: (
                front.open_practice(following) if following else front.close_overlay()
            ),
        )

    def add_to(self, snapshot: Snapshot) -> None:
        items, place, exercise, name = self._round
        notice = self._notice()
        if self._shows_answer and (rest := self._rest_of_answer()):
            snapshot["marks"].append(arrow(self.board.store.history, rest[0]))
            steps = steps_in(visible_state(exercise.position), exercise.answer)
            text = sentences(*(each.purpose for each in steps), tr("Follow the arrow."))
            notice = Notice(kind="note", title=tr("The answer"), text=text, actions=())
        if not snapshot["history_length"]:
            snapshot["message"] = HOW_TO_MOVE
        snapshot["lesson"] = {
            "id": name,
            "kind": "practice",
            "title": tr("Practice"),
            "language": LANGUAGE_TAG,
            "stars": 0,
            "chapter": tr("{number} of {total}", number=place + 1, total=len(items)),
            "number": place + 1,
            "prompt": _PROMPT,
            "trial": None,
            "is_trying": False,
            "example": "",
            "tasks": [],
            "par": 0,
            "previous": None,
            "next": "practice" if place + 1 < len(items) else None,
            "notice": notice,
        }

    def _notice(self) -> Notice | None:
        if not self._tried:
            return None
        if not (self._verdict and self._scheduled):
            return Notice(kind="note", title=NO_TEXT, text=self._excuse, actions=())
        is_last = self._round.place + 1 == len(self._round.items)
        onward: NoticeAction = "leave" if is_last else "next_exercise"
        days = round((self._scheduled.due - time.time()) / _DAY)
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
