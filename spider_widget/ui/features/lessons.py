"""A course on a board: the lesson's part of the snapshot, and its graded hints."""

from collections.abc import Callable

from spider_widget.bots.runner import REASONS, Outcome
from spider_widget.engine.core.errors import Refusal, refusal_text
from spider_widget.engine.core.move_words import move_to_make
from spider_widget.engine.core.moves import as_column_move
from spider_widget.engine.game.changes import Actor, Change
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import sentences, tr
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.session.attempt import NEAR_PAR, HintLevel
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.protocol import lesson_snapshot
from spider_widget.ui.protocol.lesson_snapshot import Feedback
from spider_widget.ui.protocol.messages import Answer, LessonState, Notice, Snapshot
from spider_widget.ui.protocol.snapshot import HOW_TO_MOVE

from . import python_panel
from .playback import Playback, StartPlayback

SOLUTION_DELAY = 1.1
_FROM_A_CELL = tr("Play this one by running Python in a cell.")
_RETURNED_NONE = tr("The bot returned None, and so resigned. Does it reach a `return` with a move?")
_STUCK = tr("No hint can help from here. Take back a move, or try again.")
_NO_ARROW = tr("No way to the goal was found from here.")


class Lessons:
    def __init__(
        self,
        tutor: Tutor,
        refresh: Callable[[], None],
        play_back: StartPlayback,
        is_coach_lesson: bool,
    ) -> None:
        self._tutor = tutor
        self._refresh = refresh
        self._play_back = play_back
        self._is_coach_lesson = is_coach_lesson
        self._feedback = Feedback()
        self._solution: Playback | None = None

    @property
    def is_open(self) -> bool:
        """False in the real game that may follow the lessons."""
        return self._tutor.attempt is not None

    def add_to(self, snapshot: Snapshot) -> None:
        tutor, attempt = self._tutor, self._tutor.attempt
        snapshot["course"] = None if self._is_coach_lesson else lesson_snapshot.course(tutor)
        snapshot["warning"] = tutor.progress.problem or snapshot["warning"]
        if attempt:
            snapshot["lesson"] = lesson = lesson_snapshot.lesson(
                tutor, attempt, self._feedback, self._is_coach_lesson
            )
            if attempt.is_for_a_bot:
                _help_with_a_bot(snapshot, lesson, attempt.lesson.par)
            # Unless the bar is needed for a bot that is playing, or for why it has stopped.
            is_idle = not (lesson["notice"] or snapshot["playback"] or snapshot["remark"])
            if is_idle and attempt.code_needs_a_restart and not attempt.used_hands:
                lesson["notice"] = lesson_snapshot.restart_first(tr("Not there yet"))
            if not snapshot["history_length"]:
                snapshot["message"] = _FROM_A_CELL if attempt.lesson.answer else HOW_TO_MOVE

    def opening_code(self) -> str | None:
        """The Python that sets up the open lesson."""
        if not (attempt := self._tutor.attempt):
            return None
        if self._is_coach_lesson:
            return python_panel.builtin_lesson_start(attempt.lesson.id)
        return python_panel.tutorial_start(attempt.lesson.id)

    def course_map(self, other: bool) -> Answer:
        return lesson_snapshot.course_map(self._tutor, other)

    def go_to(self, lesson_id: str) -> None:
        self._tutor.go_to(self._tutor.find(lesson_id))

    def close(self) -> None:
        self._tutor.progress.try_to_save()

    def on_change(self, change: Change) -> None:
        self._feedback = Feedback()

    def bot_is_done(self, change: Change) -> bool:
        """Whether this is a bot's move that has met the goal of a lesson for bots."""
        attempt = self._tutor.attempt
        if not attempt or not attempt.is_for_a_bot or change.author.actor is not Actor.BOT:
            return False
        return attempt.status.goal_at == change.after.played

    def on_refusal(self, refusal: Refusal, actor: Actor) -> None:
        attempt = self._tutor.attempt
        if attempt and actor is Actor.CELL and attempt.code_needs_a_restart:
            self._show(Feedback(lesson_snapshot.restart_first(tr("Not allowed from here"))))
            return
        was_invited = attempt and attempt.refusal_was_invited
        title = tr("Refused, as it should be") if was_invited else tr("Not allowed")
        self._show(
            Feedback(Notice(kind="refusal", title=title, text=refusal_text(refusal), actions=()))
        )

    def hint(self) -> Answer:
        attempt, game = self._tutor.attempt, self._tutor.game
        assert attempt is not None
        if attempt.status.goal_at:
            return {"message": tr("The goal is met. Restart the lesson to play it again.")}
        if attempt.status.stuck:
            return {"message": _STUCK}
        if self._solution and self._solution.is_active:
            return {"message": tr("This is the solution. Step or Resume shows the rest.")}
        level = attempt.hint()
        self._tutor.progress.try_to_save()
        if level is HintLevel.SOLUTION:
            game.restart()
            self._solution = self._play_back(
                attempt.lesson.solution, SOLUTION_DELAY, Actor.SOLUTION
            )
            return {"message": tr("Watch the solution, from the start.")}
        if level is HintLevel.NUDGE:
            text = shown(attempt.lesson, attempt.lesson.nudge)
            nudge = Notice(
                kind="note", title=tr("Hint"), text=text, is_authored=True, actions=("dismiss",)
            )
            self._show(Feedback(nudge))
            return {"message": tr("Ask again for the next move.")}
        move = attempt.next_move()
        up = visible_state(game.position).up
        way = move_to_make(up, as_column_move(move)) if move else _NO_ARROW
        self._show(Feedback(arrow=move))
        if attempt.status.stuck:
            return {"message": _STUCK}
        return {"message": sentences(way, tr("Ask again to watch the solution."))}

    def _show(self, feedback: Feedback) -> None:
        self._feedback = feedback
        self._refresh()


def _help_with_a_bot(snapshot: Snapshot, lesson: LessonState, par: int) -> None:
    if snapshot["remark"] is REASONS[Outcome.RESIGNED]:
        snapshot["remark"] = _RETURNED_NONE
    if snapshot["playback"] and not lesson["notice"] and snapshot["move_count"] > par + NEAR_PAR:
        text = tr("The bot is well over par. Check the part that you filled in, and run it again.")
        lesson["notice"] = Notice(
            kind="slip", title=tr("Not there yet"), text=text, actions=("retry",)
        )
