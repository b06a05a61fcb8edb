"""A course on a board: the lesson's part of the snapshot, and its graded hints."""

from spider_widget.bots.runner import REASONS, Outcome
from spider_widget.engine.core.errors import Refusal, refusal_text
from spider_widget.engine.core.move_words import move_to_make
from spider_widget.engine.core.moves import DEAL, as_column_move
from spider_widget.engine.game.changes import Author, Change
from spider_widget.engine.game.movers import Actor
from spider_widget.engine.positions.position import visible_state
from spider_widget.journal.storage import Found
from spider_widget.messages.text import Text, sentences, tr
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.session.attempt import NEAR_PAR, HintLevel
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.core.feature import Feature, Later, command, later
from spider_widget.ui.core.playback import Playback
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.core.way_back import resume
from spider_widget.ui.protocol import lesson_snapshot
from spider_widget.ui.protocol.lesson_snapshot import Feedback
from spider_widget.ui.protocol.messages import Answer, LessonState, Notice, NoticeAction, Snapshot
from spider_widget.ui.protocol.snapshot import HOW_TO_MOVE

SOLUTION_DELAY = 1.1
_FROM_A_CELL = tr("Play this one by running Python in a cell.")
_RETURNED_NONE = tr("The bot returned None, and so resigned. Does it reach a `return` with a move?")
_STUCK = tr("No hint can help from here. Take back a move, or try again.")
_NO_ARROW = tr("No way to the goal was found from here.")


class Lessons(Feature):
    """It stays on in the real game that may follow the lessons, which leads back to them."""

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._feedback = Feedback()
        self._solution: Playback | None = None

    def is_wanted(self) -> bool:
        return self.board.tutor is not None

    @property
    def _tutor(self) -> Tutor:
        assert self.board.tutor is not None
        return self.board.tutor

    def add_to(self, snapshot: Snapshot) -> None:
        tutor, attempt, is_overlay = self._tutor, self._tutor.attempt, bool(self.board.behind)
        is_alone = is_overlay and len(tutor.course.lessons) == 1
        snapshot["course"] = None if is_alone else lesson_snapshot.course(tutor)
        snapshot["warning"] = tutor.progress.problem or snapshot["warning"]
        if attempt:
            snapshot["lesson"] = lesson = lesson_snapshot.lesson(
                tutor, attempt, self._feedback, self._way_out()
            )
            snapshot["marks"] += lesson_snapshot.marks(
                attempt, self.board.store.history, self._feedback
            )
            if attempt.is_for_a_bot:
                _help_with_a_bot(snapshot, lesson, attempt.lesson.par)
            # Unless the bar is needed for a bot that is playing, or for why it has stopped.
            is_idle = not (lesson["notice"] or snapshot["playback"] or snapshot["remark"])
            if is_idle and attempt.code_needs_a_restart and not attempt.used_hands:
                lesson["notice"] = lesson_snapshot.restart_first(attempt, tr("Not there yet"))
            if not snapshot["history_length"]:
                snapshot["message"] = _how_to_begin(attempt.lesson)

    def _way_out(self) -> NoticeAction | None:
        if not self.board.behind:
            return None
        return "to_review" if self.board.covered else "leave"

    @command(may_be_stale=True)
    def real_game(self) -> Later:
        """From a lesson it goes back to the game that was left, if there is one."""
        storage, is_in_a_lesson = self.board.shared.storage, self._tutor.attempt is not None

        def find() -> Found | None:
            left = storage.last_if_unfinished() if is_in_a_lesson else None
            return storage.find(left.key) if left else None

        def go(left: Found | None) -> Answer:
            if left:
                return {"message": resume(self.board, left)}
            self.board.game.reset(suits=1)
            return {}

        return later(find, go)

    def note_try(self) -> None:
        """A cell has run a scripting lesson's code."""
        if not (
            self.board.store.history.length or self.board.shared.playback or self._feedback.notice
        ):
            text = tr("No card has moved.")
            self._show(
                Feedback(Notice(kind="note", title=tr("Not there yet"), text=text, actions=()))
            )

    def on_change(self, change: Change) -> None:
        self._feedback = Feedback()
        attempt, playback = self._tutor.attempt, self.board.shared.playback
        is_by_a_bot = playback and change.author.actor is Actor.BOT
        is_met = attempt and attempt.is_for_a_bot and attempt.status.goal_at == change.after.played
        if playback and is_by_a_bot and is_met:
            playback.end()

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        if not (attempt := self._tutor.attempt):
            return
        if author.actor is Actor.CELL and attempt.code_needs_a_restart:
            self._show(
                Feedback(lesson_snapshot.restart_first(attempt, tr("Not allowed from here")))
            )
            return
        was_invited = attempt.refusal_was_invited
        title = tr("Refused, as it should be") if was_invited else tr("Not allowed")
        self._show(
            Feedback(Notice(kind="refusal", title=title, text=refusal_text(refusal), actions=()))
        )

    @command(moves_cards=False)
    def hint(self, index: int) -> Answer:
        """In a real game, an earlier feature answers."""
        attempt, game = self._tutor.attempt, self._tutor.game
        assert attempt is not None
        if attempt.status.goal_at:
            return {"message": tr("The goal is met. Restart the lesson to play it again.")}
        if attempt.status.stuck:
            return {"message": _STUCK}
        if self._solution and self._solution.is_active:
            return {"message": tr("This is the solution. Step or Resume shows the rest.")}
        level = attempt.hint()
        if level is HintLevel.SOLUTION:
            game.restart()
            self._solution = self.board.play_back(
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
        lost = Notice(kind="stuck", title=tr("Hint"), text=_NO_ARROW, actions=("retry", "undo"))
        self._show(Feedback(arrow=move) if move else Feedback(lost))
        if not move:
            return {"message": _STUCK if attempt.status.stuck else _NO_ARROW}
        way = move_to_make(visible_state(game.position).up, as_column_move(move))
        return {"message": sentences(way, tr("Ask again to watch the solution."))}

    def _show(self, feedback: Feedback) -> None:
        self._feedback = feedback
        self.board.refresh()


def _how_to_begin(lesson: Lesson) -> Text:
    if lesson.answer:
        return _FROM_A_CELL
    # A lesson with no arrow must not give its first move away.
    is_a_deal = lesson.arrow and lesson.solution[0] == DEAL
    return tr("Click the stock to deal.") if is_a_deal else HOW_TO_MOVE


def _help_with_a_bot(snapshot: Snapshot, lesson: LessonState, par: int) -> None:
    if snapshot["remark"] is REASONS[Outcome.RESIGNED]:
        snapshot["remark"] = _RETURNED_NONE
    if snapshot["playback"] and not lesson["notice"] and snapshot["move_count"] > par + NEAR_PAR:
        text = tr("The bot is well over par. Check the part that you filled in, and run it again.")
        lesson["notice"] = Notice(
            kind="slip", title=tr("Not there yet"), text=text, actions=("retry",)
        )
