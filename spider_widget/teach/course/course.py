"""A course: lessons in order."""

import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, SupportsIndex

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.rules.errors import shown_plainly
from spider_widget.support import files
from spider_widget.support.arguments import integer, quote
from spider_widget.support.frozen import read_only
from spider_widget.support.words import count_of

from . import checking, course_file, fields, puzzle_file
from .checking import CourseCheck
from .class_folder import ClassFolder
from .class_table import ClassTable
from .course_file import MAX_LESSONS
from .lesson import DEFAULT_MAX_POSITIONS, Lesson

if TYPE_CHECKING:
    from ipywidgets import Widget

MAX_POSITIONS = 5_000_000


@read_only
class Course:
    """Lessons in order, for a `Tutorial`. Neighbours with the same `chapter` are shown together.

    Args:
        lessons: From 1 to 1,000 `Lesson`s. To read a file, use `Course.load`.
        title: The name of the course. It is empty by default.

    Attributes:
        lessons: The lessons, as a tuple.
        title: As given.

    Raises:
        ValueError: There are no lessons or too many, or two have the same id.

    Example:
        >>> Course(Course.builtin().lessons[:3], title="First steps")
        <Course 'First steps': 3 lessons>
    """

    lessons: tuple[Lesson, ...]
    title: str

    @shown_plainly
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
        """The course that comes with the package: the rules, strategy, four suits and scripting."""
        return Course.load(Path(__file__).parent.with_name("builtin"))

    @staticmethod
    @cache
    def puzzles() -> "Course":
        """The puzzles that come with the package, mined from the built-in bots' games.

        Each can be solved from the visible cards alone, but not after the obvious first move.
        A chapter is a theme, and goes from easy to hard.

        Returns:
            The course, for `Tutorial(Course.puzzles())`.

        Example:
            >>> Course.puzzles().lessons[0].title
            'Dig 1: 3 moves'
        """
        return Course(puzzle_file.builtin().lessons, "Puzzles")

    @staticmethod
    def load(path: files.FileName) -> "Course":
        """Read a course from TOML.

        Args:
            path: A file, or a folder whose .toml files are read in the order of their names.

        Returns:
            The course.

        Raises:
            NotationError: There is a mistake. The message names the file, the lesson and the cause.
            OSError: A file cannot be read.
        """
        title, lessons = course_file.read(path)
        return Course(lessons, title)

    @staticmethod
    def from_games(
        games: Iterable[Game], count: SupportsIndex = 20, *, progress: bool = True
    ) -> "Course":
        """Make lessons of the mistakes in some games, in the language of `set_language`.

        Each is proved, can be solved from the cards that show, and is failed by the move that was
        played, which it explains. Those that cost most, as the expert judges, are preferred.

        Args:
            games: The games, finished or not. Each takes a few seconds.
            count: How many lessons to make, up to 1,000. With fewer, there is a warning.
            progress: Whether to show a progress bar.

        Returns:
            The course, with a chapter for each theme. Playing it needs no Numba.

        Raises:
            TypeError: `games` is not a list of `Game`s.
            ValueError: `count` is out of range, or the games give no lesson.
            ImportError: Numba, from the `solver` extra, is not installed.
        """
        given = list(games) if isinstance(games, Iterable) else [None]
        if not (played := [x for x in given if isinstance(x, Game)]) or len(played) < len(given):
            raise TypeError(f"games must be a list of one or more Games, not {quote(games)}.")
        if not 1 <= (wanted := integer(count, "count")) <= MAX_LESSONS:
            raise ValueError(f"count must be from 1 to {MAX_LESSONS:,}.")
        from spider_widget.expert.bot import wait_until_loaded

        wait_until_loaded("Course.from_games")
        from spider_widget.teach.mining.from_games import lessons_from

        return Course(
            lessons_from([store_of(x).history for x in played], wanted, progress=progress)
        )

    def save(self, path: files.FileName) -> None:
        """Write the course to one TOML file, for `Course.load`.

        Args:
            path: The file. If it exists, it is replaced whole or not at all.

        Raises:
            OSError: The file cannot be written.
        """
        files.write(path, course_file.write(self.title, self.lessons))

    def check(self, max_positions: SupportsIndex = DEFAULT_MAX_POSITIONS) -> CourseCheck:
        """Prove by search that each lesson's solution passes it, and that par is the minimum.

        Args:
            max_positions: The most positions to try for each lesson, from 1 to 5,000,000. The
                default is 200,000. A lesson that needs more is reported as "too_large".

        Returns:
            A `CourseCheck`, which is true if every lesson was proved.

        Raises:
            ValueError: `max_positions` is out of range.

        Example:
            >>> Course(Course.builtin().lessons[:3]).check()
            Proved 3 of 3 lessons.
        """
        limit = integer(max_positions, "max_positions")
        if not 1 <= limit <= MAX_POSITIONS:
            raise ValueError(f"max_positions must be from 1 to {MAX_POSITIONS:,}.")
        return CourseCheck(tuple(checking.check(lesson, limit) for lesson in self.lessons))

    def collect(self, folder: files.FileName) -> ClassTable:
        """Gather a class's progress files into rows, ready for pandas or Polars.

        A notebook shows them as a table of pupils by lessons, with the lessons where they stumble.
        The list also has `to_excel(path)` and `to_csv(path)`, which write each pupil's marks, and
        `game(pupil, lesson_id)`, which gives their latest attempt.

        Args:
            folder: Every progress file in or below it is read, whatever its ending. A file or a
                folder that cannot be read is left out, with a warning.

        Returns:
            A dict for each pupil and lesson: `pupil` (the file's path in the folder, less .json),
            `lesson`, `title`, `chapter`, `passed`, `attempts`, `hints`, `mistakes`, `stars`, and
            the latest attempt's `move_count` and `last_active`. If the course has a deal, each also
            has the `rank`, `runs`, `turned_up` and `score` of the pupil's best try at it, or None.

        Raises:
            NotADirectoryError: `folder` is not a folder.
        """
        found = ClassFolder(folder)
        for name, reason in found.unread.items():
            warnings.warn(f"Left out of the table: {Path(folder, name)}: {reason}", stacklevel=2)
        return ClassTable(found, self.lessons)

    def watch(self, folder: files.FileName) -> "Widget":
        """Watch a class at work. End a cell with this to see it.

        Args:
            folder: The pupils' progress files, as for `collect`. It is read every two seconds.

        Returns:
            A widget with a tile for each pupil, those who seem stuck first, and each lesson's
            commonest wrong move. Choosing a tile steps through its moves.

        Raises:
            NotADirectoryError: `folder` is not a folder.
        """
        # By name, as the boards import this module, and need libraries that a course does not.
        return resolve_name("spider_widget.ui.widgets.watch:Watch")(
            ClassFolder(folder), self.lessons
        )

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<Course{title}: {count_of(len(self.lessons), 'lesson')}>"


def find_lesson(course: Course, lesson_id: str) -> Lesson:
    """The lesson with this id, or a `ValueError` that suggests the nearest."""
    by_id = {lesson.id: lesson for lesson in course.lessons}
    wanted = fields.name(lesson_id, "lesson_id")
    fields.only_known([wanted], by_id, "lesson")
    return by_id[wanted]
