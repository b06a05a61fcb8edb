"""A course: lessons in order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import SupportsIndex

from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.words import count_of
from spider_widget.engine.formats import files
from spider_widget.engine.formats.exports import Row

from . import checking, course_file, fields, progress
from .checking import CourseCheck
from .course_file import MAX_LESSONS
from .lesson import DEFAULT_MAX_POSITIONS, Lesson

MAX_POSITIONS = 5_000_000


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Course:
    """Lessons in order. Neighbours with the same `chapter` are shown together.

    >>> Course.builtin().lessons[0]
    <Lesson 'rank': One rank higher, par 1>
    """

    lessons: tuple[Lesson, ...]
    title: str

    def __init__(self, lessons: Iterable[Lesson], title: str = "") -> None:
        given = tuple(islice(lessons, MAX_LESSONS + 1)) if isinstance(lessons, Iterable) else None
        if given is None or not all(isinstance(lesson, Lesson) for lesson in given):
            raise TypeError(
                f"lessons must be a list of Lessons, not {quote(lessons)}. "
                "For a file, use Course.load()."
            )
        if not 1 <= len(given) <= MAX_LESSONS:
            raise ValueError(f"A course must have from 1 to {MAX_LESSONS:,} lessons.")
        [(commonest, times)] = Counter(lesson.id for lesson in given).most_common(1)
        if times > 1:
            raise ValueError(f"More than one lesson has the id {commonest!r}.")
        object.__setattr__(self, "lessons", given)
        object.__setattr__(self, "title", fields.text(title, "title", limit=fields.MAX_NAME))

    @staticmethod
    @cache
    def builtin() -> "Course":
        """The course that comes with the package: the rules, strategy and scripting."""
        return Course.load(Path(__file__).parent.with_name("builtin"))

    @staticmethod
    def load(path: files.FileName) -> "Course":
        """Read a TOML file, or those in a folder in the order of their names.

        A mistake raises a `NotationError` that names the file, the lesson and the cause.
        """
        title, lessons = course_file.read(path)
        return Course(lessons, title)

    def save(self, path: files.FileName) -> None:
        """Write the course to one TOML file, whole or not at all."""
        files.write(path, course_file.write(self.title, self.lessons))

    def check(self, max_positions: SupportsIndex = DEFAULT_MAX_POSITIONS) -> CourseCheck:
        """Prove that each lesson's solution passes it, and that par is the true minimum.

        A lesson that needs more than `max_positions` is reported as too large to tell.
        """
        limit = integer(max_positions, "max_positions")
        if not 1 <= limit <= MAX_POSITIONS:
            raise ValueError(f"max_positions must be from 1 to {MAX_POSITIONS:,}.")
        return CourseCheck(tuple(checking.check(lesson, limit) for lesson in self.lessons))

    def collect(self, folder: files.FileName) -> list[Row]:
        """A row for each pupil and lesson, from the progress files in or below `folder`."""
        return progress.collect(folder, self.lessons)

    def __repr__(self) -> str:
        title = f" {self.title!r}" * bool(self.title)
        return f"<Course{title}: {count_of(len(self.lessons), 'lesson')}>"


def find_lesson(course: Course, lesson_id: str) -> Lesson:
    """The lesson with this id, or a `ValueError` that suggests the nearest."""
    by_id = {lesson.id: lesson for lesson in course.lessons}
    wanted = fields.name(lesson_id, "lesson_id")
    fields.only_known([wanted], by_id, "lesson")
    return by_id[wanted]
