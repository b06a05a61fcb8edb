"""Presents a course: adds the lesson to the snapshot, and answers the pupil's commands."""

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.step import move_name
from spider_widget.teach.session.attempt import Attempt, Grade, Mover
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.presenter import Outlet, Presenter
from spider_widget.ui.protocol import lesson_snapshot
from spider_widget.ui.protocol.lesson_snapshot import Aside, Notice
from spider_widget.ui.protocol.snapshot import HOW_TO_MOVE, Json

from .playback import Playback

SOLUTION_DELAY = 1.1
_FROM_A_CELL = "Play this one by running Python in a cell."
_NO_ARROW = "No way to the goal was found from here."


class LessonPresenter(Presenter):
    def __init__(self, tutor: Tutor, outlet: Outlet, *, is_detour: bool = False) -> None:
        super().__init__(tutor.game, outlet)
        self._tutor = tutor
        self._is_detour = is_detour
        self._aside = Aside()
        self._solution: Playback | None = None

    def _describe(self) -> Json:
        tutor = self._tutor
        fields: Json = super()._describe() | {
            "course": None if self._is_detour else lesson_snapshot.course(tutor),
            "warning": tutor.progress.problem,
        }
        if code := fields["solver"]["code"]:
            fields["solver"]["code"] = f"tutorial.{code}"
        if tutor.attempt:
            lesson = lesson_snapshot.lesson(tutor, tutor.attempt, self._aside, self._is_detour)
            fields |= {"lesson": lesson, "coach": None}
            if not self._game._turns:
                fields["message"] = _FROM_A_CELL if tutor.attempt.lesson.answer else HOW_TO_MOVE
        return fields

    @property
    def _is_real_game(self) -> bool:
        return self._tutor.attempt is None

    def _on_change(self, game: Game) -> None:
        if self._solution and self._solution.made_last_change:
            mover = Mover.TUTOR
        else:
            mover = Mover.HAND if self._cause else Mover.CODE
        self._aside = Aside()
        self._tutor.on_change(mover)
        super()._on_change(game)

    def _on_refusal(self, refusal: Refusal) -> None:
        attempt = self._tutor.attempt
        if attempt is None:
            super()._on_refusal(refusal)
            return
        had_tried = attempt.tried
        self._tutor.on_refusal(refusal)
        title = "Not allowed" if attempt.tried == had_tried else "Refused, as it should be"
        self._aside = Aside(Notice("refusal", title, refusal.message))
        self._touch()

    def _act(self, command: Json) -> Json:
        tutor = self._tutor
        # Going elsewhere is right whatever the cards have done meanwhile, so it is never stale.
        match command:
            case {"type": "map"}:
                return {"map": lesson_snapshot.course_map(tutor)}
            case {"type": "lesson", "lesson": str(wanted)}:
                tutor.go_to(tutor.course._find(wanted))
                return {"code": f"tutorial.go_to({wanted!r})"}
            case {"type": "real_game"}:
                tutor.game.reset(suits=1)
                return {"code": f"tutorial.game.reset(suits=1, seed={tutor.game.seed})"}
            case {"type": "hint", "revision": tutor.game._revision} if tutor.attempt:
                return self._hint(tutor.attempt)
        reply = super()._act(command)
        return reply | ({"code": f"tutorial.{reply['code']}"} if "code" in reply else {})

    def _hint(self, attempt: Attempt) -> Json:
        if attempt.standing.goal_at:
            return {"message": "The goal is met. Restart the lesson to play it again."}
        if attempt.standing.stuck:
            return {"message": "No hint can help from here. Take back a move, or try again."}
        if self._solution and self._solution.active:
            return {"message": "This is the solution. Step or Resume shows the rest."}
        grade = attempt.hint()
        self._tutor.progress.try_to_save()
        if grade is Grade.SOLUTION:
            self._game.restart()
            self.play_back(attempt.lesson.solution, SOLUTION_DELAY)
            self._solution = self._playback
            return {"message": "Watch the solution, from the start."}
        if grade is Grade.NUDGE:
            nudge = Notice("note", "Hint", attempt.lesson.nudge, True, actions=("dismiss",))
            self._aside, message = Aside(nudge), "Ask again for an arrow."
        else:
            move = attempt.next_move()
            way = (
                f"Play {move_name(visible_state(self._game.position).up, move)}."
                if move
                else _NO_ARROW
            )
            self._aside, message = Aside(arrow=move), f"{way} Ask again to watch the solution."
        self._touch()
        return {"message": message}
