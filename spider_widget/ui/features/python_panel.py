"""The Python that leads to the game on a board, whoever made its moves."""

from spider_widget.engine.game import script
from spider_widget.engine.game.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.ui.core.feature import Feature
from spider_widget.ui.protocol.messages import Snapshot

_HIDDEN_START = (
    "# The hidden cards of this position stay in Python, so start from the board's own game.\n"
    "game.restart()\n"
)


class PythonPanel(Feature):
    option = "show_code"

    def add_to(self, snapshot: Snapshot) -> None:
        snapshot["code"] = code_for(self.board.store.history, self._lesson_start())

    def _lesson_start(self) -> str | None:
        tutor = self.board.tutor
        if not tutor or not tutor.attempt:
            return None
        opening = _builtin_lesson_start if self.board.behind else _tutorial_start
        return opening(tutor.attempt.lesson.id)


def code_for(history: History, lesson_start: str | None) -> str:
    """It goes to the page, so it names no hidden card. `lesson_start` opens a lesson."""
    origin = history.origin
    visible = visible_state(origin.position)
    if lesson_start:
        start = lesson_start
    elif origin.seed is None and (visible.deals_left or any(visible.face_down)):
        start = _HIDDEN_START
    else:
        start = script.opening(origin)
    return start + script.moves(history)


def _tutorial_start(lesson_id: str) -> str:
    return f"tutorial.go_to({lesson_id!r})\ngame = tutorial.game\n"


def _builtin_lesson_start(lesson_id: str) -> str:
    return (
        "from spider_widget import Course, Game\n\n"
        "lessons = {each.id: each for each in Course.builtin().lessons}\n"
        f"game = Game.from_position(lessons[{lesson_id!r}].position)\n"
    )
