"""The live board for a course of lessons."""

from functools import partial
from typing import Any

import traitlets

from spider_widget.engine.core.arguments import quote
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.formats.files import FileName
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.progress import Progress, records
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.features.lessons import LessonPresenter

from .board import Board, Derived


class Tutorial(Board):
    """Teaches a course, by default the built-in one, on a live board.

    With `progress`, the pupil's results are kept in that file, and resumed from it if it exists.
    The options are those of `SpiderWidget`, but `coach` is on, for the game that follows.
    """

    lesson = Derived[Lesson | None](
        lambda self: self._tutor.attempt and self._tutor.attempt.lesson,
        "The lesson that is open, or None in a real game.",
    )
    passed = Derived[tuple[str, ...]](
        lambda self: self._tutor.passed, "The ids of the lessons passed, in the course's order."
    )
    coach = traitlets.Bool(True, help="Explain refusals, and remark on slips.").tag(sync=True)

    _ANNOUNCED = (*Board._ANNOUNCED, "lesson", "passed")

    def __init__(
        self, course: Course | None = None, *, progress: FileName | None = None, **options: Any
    ) -> None:
        if course is None:
            course = Course.builtin()
        elif not isinstance(course, Course):
            raise TypeError(
                f"course must be a Course, not {quote(course)}. Use Course.load() for a file, "
                "or Course([...]) for lessons."
            )
        self._tutor = tutor = Tutor(course, Progress(progress))
        super().__init__(tutor.game, partial(LessonPresenter, tutor), options)
        try:
            tutor.progress.save()  # now, so that a file that cannot be written is an error
        except BaseException:
            self.close()
            raise
        self._follow()

    @property
    def course(self) -> Course:
        """The course that is being taught."""
        return self._tutor.course

    def go_to(self, lesson_id: str) -> None:
        """Open a lesson at its start. `game` stays the same object."""
        lesson = self.course._find(lesson_id)
        with self._game._lock:
            self._check_open()
            self._detour.leave()
            self._tutor.go_to(lesson)

    def to_records(self) -> list[Row]:
        """A row for each lesson, with its attempts, hints, mistakes and stars."""
        with self._game._lock:
            return records(self._tutor.progress.tallies, self.course.lessons)

    def __repr__(self) -> str:
        with self._game._lock:
            lesson = self.lesson
            heading = f"{lesson.title}: {lesson.prompt}\n" if lesson else ""
            return heading + super().__repr__()
