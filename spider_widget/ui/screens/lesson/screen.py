"""The screen of a lesson or a puzzle, with its graded hints."""

from spider_widget.bots.runner import REASONS, Outcome
from spider_widget.engine.history.changes import Author, Change
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.errors import Refusal, refusal_text
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import DEAL, as_column_move
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.teach.course.lesson import Lesson, is_python
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.session.attempt import NEAR_PAR, Attempt, HintLevel
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.protocol.shapes import Answer, Notice, NoticeAction
from spider_widget.ui.protocol.table import HOW_TO_MOVE
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.playback import Playback
from spider_widget.ui.runtime.screen import Face, Hooks, Screen
from spider_widget.ui.screens.common.moves import Moves
from spider_widget.ui.screens.common.sharing import Sharing
from spider_widget.ui.screens.lesson.describe import Feedback

from . import describe

SOLUTION_DELAY = 1.1
_FROM_A_CELL = tr("Play this one by running Python in a cell.")
_RETURNED_NONE = tr("The bot returned None, and so resigned. Does it reach a `return` with a move?")
_STUCK = tr("No hint can help from here. Take back a move, or try again.")
_NO_ARROW = tr("No way to the goal was found from here.")


class LessonScreen(Screen):
    mode = "lesson"

    def __init__(self, tutor: Tutor, hooks: Hooks, way_out: NoticeAction | None) -> None:
        """It has a `way_out` if it is over another screen, and none on a tutorial's own game."""
        super().__init__(tutor.game, hooks)
        self._tutor, self._way_out = tutor, way_out
        self._feedback = Feedback()
        self._solution: Playback | None = None
        self.features.add(Moves(self))
        self.features.add(Sharing(self))

    @property
    def _attempt(self) -> Attempt:
        assert self._tutor.attempt is not None
        return self._tutor.attempt

    def code_opening(self) -> str:
        return (_builtin_lesson_start if self._way_out else _tutorial_start)(
            self._attempt.lesson.id
        )

    def face(self) -> Face:
        tutor, attempt, history = self._tutor, self._attempt, self.store.history
        lesson = describe.lesson(tutor, attempt, self._feedback, self._way_out)
        lesson["notice"] = lesson["notice"] or self._about_the_code()
        playback = self.shared.playback
        has_resigned = playback and playback.remark is REASONS[Outcome.RESIGNED]
        is_alone = self._way_out and len(tutor.course.lessons) == 1
        return Face(
            marks=describe.marks(attempt, history, self._feedback),
            message=None if history.length else _how_to_begin(attempt.lesson),
            remark=_RETURNED_NONE if has_resigned and attempt.is_for_a_bot else None,
            lesson=lesson,
            course=None if is_alone else describe.course(tutor),
        )

    def _about_the_code(self) -> Notice | None:
        attempt, playback, title = self._attempt, self.shared.playback, tr("Not there yet")
        is_playing = playback and playback.is_active
        is_long = self.store.history.played > attempt.lesson.par + NEAR_PAR
        if attempt.is_for_a_bot and is_playing and is_long:
            text = tr(
                "The bot is well over par. Check the part that you filled in, and run it again."
            )
            return Notice(kind="slip", title=title, text=text, actions=("retry",))
        # Unless the bar is needed for a bot that is playing, or for why it has stopped.
        is_idle = not (is_playing or (playback and playback.remark))
        if is_idle and attempt.code_needs_a_restart and not attempt.used_hands:
            return describe.restart_first(attempt, title)
        return None

    def note_try(self) -> None:
        """A cell has run a scripting lesson's code."""
        if not (self.store.history.length or self.shared.playback or self._feedback.notice):
            text = tr("No card has moved.")
            self._tell(
                Feedback(Notice(kind="note", title=tr("Not there yet"), text=text, actions=()))
            )

    def on_change(self, change: Change) -> None:
        self._feedback = Feedback()
        attempt, playback = self._tutor.attempt, self.shared.playback
        is_by_a_bot = playback and change.author.actor is Actor.BOT
        is_met = attempt and attempt.is_for_a_bot and attempt.status.goal_at == change.after.played
        if playback and is_by_a_bot and is_met:
            playback.end()
        super().on_change(change)

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        attempt = self._attempt
        if author.actor is Actor.CELL and attempt.code_needs_a_restart:
            self._tell(Feedback(describe.restart_first(attempt, tr("Not allowed from here"))))
            return
        was_invited = attempt.refusal_was_invited
        title = tr("Refused, as it should be") if was_invited else tr("Not allowed")
        self._tell(
            Feedback(Notice(kind="refusal", title=title, text=refusal_text(refusal), actions=()))
        )

    @command(moves_cards=False)
    def hint(self, index: int) -> Answer:
        attempt, game = self._attempt, self.game
        if attempt.status.goal_at:
            return {"message": tr("The goal is met. Restart the lesson to play it again.")}
        if attempt.status.stuck:
            return {"message": _STUCK}
        if self._solution and self._solution.is_active:
            return {"message": tr("This is the solution. Step or Resume shows the rest.")}
        level = attempt.hint()
        if level is HintLevel.SOLUTION:
            game.restart()
            self._solution = self.play_back(attempt.lesson.solution, SOLUTION_DELAY, Actor.SOLUTION)
            return {"message": tr("Watch the solution, from the start.")}
        if level is HintLevel.NUDGE:
            text = shown(attempt.lesson, attempt.lesson.nudge)
            nudge = Notice(
                kind="note", title=tr("Hint"), text=text, is_authored=True, actions=("dismiss",)
            )
            self._tell(Feedback(nudge))
            return {"message": tr("Ask again for the next move.")}
        move = attempt.next_move()
        lost = Notice(kind="stuck", title=tr("Hint"), text=_NO_ARROW, actions=("retry", "undo"))
        self._tell(Feedback(arrow=move) if move else Feedback(lost))
        if not move:
            return {"message": _STUCK if attempt.status.stuck else _NO_ARROW}
        way = move_to_make(visible_state(game.position).up, as_column_move(move))
        return {"message": sentences(way, tr("Ask again to watch the solution."))}

    def _tell(self, feedback: Feedback) -> None:
        self._feedback = feedback
        self.refresh()


def _how_to_begin(lesson: Lesson) -> Text:
    if is_python(lesson.answer):
        return _FROM_A_CELL
    # A lesson with no arrow must not give its first move away.
    is_a_deal = lesson.arrow and lesson.solution[0] == DEAL
    return tr("Click the stock to deal.") if is_a_deal else HOW_TO_MOVE


def _tutorial_start(lesson_id: str) -> str:
    return f"tutorial.go_to({lesson_id!r})\ngame = tutorial.game\n"


def _builtin_lesson_start(lesson_id: str) -> str:
    return (
        "from spider_widget import Course, Game\n\n"
        "lessons = {each.id: each for each in Course.builtin().lessons}\n"
        f"game = Game.from_position(lessons[{lesson_id!r}].position)\n"
    )
