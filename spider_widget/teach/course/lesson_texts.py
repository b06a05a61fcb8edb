"""A lesson's words as a pupil reads them: translated if it is built in, or else as written.

A `Lesson` itself stays as its file has it, so rows and saved courses do not change with the
language.
"""

from collections.abc import Callable
from functools import cache

from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import LANGUAGE_TAG, NO_TEXT, Text, looked_up, tr, verbatim

from . import puzzle_file
from .course import Course
from .lesson import Lesson


def shown(lesson: Lesson, text: str) -> Text:
    """`text` is one of the lesson's own."""
    return (_translator(lesson) or verbatim)(text)


def title_of(course: Course) -> Text:
    if course is Course.builtin():
        return looked_up(course.title)
    is_puzzles = is_puzzle(course.lessons[0]) and course is Course.puzzles()
    return tr("Puzzles") if is_puzzles else verbatim(course.title)


def tag_of(lesson: Lesson) -> Text:
    """The language that it is shown in."""
    return LANGUAGE_TAG if _translator(lesson) else verbatim(lesson.language)


def language_of(course: Course) -> Language | None:
    """The language of the first lesson that a teacher wrote and tagged, if we have that one."""
    tags = (each.language for each in course.lessons if each.language and not _translator(each))
    return languages.nearest(next(tags, ""))


def is_built_in(lesson: Lesson) -> bool:
    return _translator(lesson) is not None


def _translator(lesson: Lesson) -> Callable[[str], Text] | None:
    if _by_id(Course.builtin).get(lesson.id) == lesson:
        return looked_up
    return _puzzle_text if is_puzzle(lesson) else None


def _puzzle_text(english: str) -> Text:
    return puzzle_file.builtin().texts[english].afresh() if english else NO_TEXT


def is_puzzle(lesson: Lesson) -> bool:
    """The puzzles are loaded only when they may be needed."""
    return lesson.id.startswith("puzzle-") and _by_id(Course.puzzles).get(lesson.id) == lesson


@cache
def _by_id(load: Callable[[], Course]) -> dict[str, Lesson]:
    return {lesson.id: lesson for lesson in load().lessons}
