"""The lesson that the coach opens in place of a game, which waits untouched behind it."""

from collections.abc import Callable

from spider_widget.engine.game.game import Game
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.presenter import Outlet
from spider_widget.ui.protocol.snapshot import Json

from .lessons import LessonPresenter


class Detour:
    """Its methods are called with the waiting game's lock held."""

    def __init__(self, waiting: Game, send: Callable[[], None]) -> None:
        self._lock = waiting._lock
        self._send = send
        self._presenter: LessonPresenter | None = None

    def snapshot(self) -> Json | None:
        return self._presenter.snapshot() if self._presenter else None

    def answer(self, message: Json) -> Json | None:
        match message:
            case {"open": str(wanted)}:
                self._open(wanted)
            case {"command": command} if self._presenter:
                return self._presenter.answer(command)
            case _:
                self.leave()
        return None

    def leave(self) -> None:
        self.close()
        self._send()

    def _open(self, wanted: str) -> None:
        self.close()
        if lessons := [lesson for lesson in Course.builtin().lessons if lesson.id == wanted]:
            tutor = Tutor(Course(lessons), Progress(None))
            tutor.game._lock = self._lock  # one widget, one lock, and so no order to get wrong
            outlet = Outlet(self._send, announce=lambda: None, is_on=lambda _: False)
            self._presenter = LessonPresenter(tutor, outlet, is_detour=True)
            self._presenter.follow()
        self._send()

    def close(self) -> None:
        if self._presenter:
            self._presenter.close()
            self._presenter = None
