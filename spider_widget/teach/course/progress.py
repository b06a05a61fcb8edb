"""A pupil's progress file for one course. docs/reference/teaching.md has the format."""

import json
import logging
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from spider_widget.engine.formats.json_text import JsonFormat
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.rules.errors import NotationError
from spider_widget.i18n.text import Text, tr
from spider_widget.journal.player import Tally
from spider_widget.support import files

from . import fields
from .lesson import Lesson
from .work import Work, key_of

FORMAT = "spider-widget-progress"
VERSION = 2
MAX_SIZE = 16_000_000
PUZZLE = "puzzle-"
"""How the id of each built-in puzzle begins."""
_WAIT_SECONDS = 5
_KEYS = ("format", "version", "lesson", "lessons")
_FILE = JsonFormat("progress file", FORMAT, VERSION, _KEYS, MAX_SIZE)

_logger = logging.getLogger("spider_widget")


class ProgressFile:
    """Work by lesson id, so that it outlasts edits to the course.

    Each save adds what is new to what the file then holds. So a cell that is run again, which
    leaves two tutorials on one file, loses nothing, and nor do two kernels.
    """

    def __init__(self, name: files.FileName) -> None:
        self._path = files.resolved(files.checked_name(name, "progress"))
        self._unsaved: list[tuple[str, Work]] = []
        self._counting = threading.Lock()  # never held while the disk is in use
        self._saving = threading.RLock()
        self.work: dict[str, Work] = {}
        self.lesson: str | None = None
        """The id of the lesson that was last open."""
        self.problem: Text | None = None
        if self._path.exists():
            self.lesson, self.work = read(self._path)
        else:
            files.check_folder(self._path)

    def of(self, lesson: Lesson) -> Work:
        return self.work.get(key_of(lesson), Work())

    def add(self, lesson: Lesson, more: Work) -> None:
        if self.of(lesson).plus(more) != self.of(lesson):
            self._add(key_of(lesson), more)

    def open(self, lesson: Lesson) -> None:
        """A puzzle does not take the bookmark from a lesson."""
        if not lesson.id.startswith(PUZZLE) or (self.lesson or PUZZLE).startswith(PUZZLE):
            self.lesson = lesson.id
        self._add(lesson.id, Work())

    def _add(self, lesson_id: str, more: Work) -> None:
        with self._counting:
            self.work = _merged(self.work, [(lesson_id, more)])
            self._unsaved.append((lesson_id, more))

    def save(self) -> None:
        """Merges unsaved work into the file. A file that cannot be read is never overwritten."""
        if not self._unsaved:
            return
        with self._saving, _lock_of(self._path):
            with self._counting:
                work, unsaved = self.work, self._unsaved.copy()
            if self._path.exists():
                work = _merged(read(self._path)[1], unsaved)
            lessons = {key: each.to_json() for key, each in work.items() if each != Work()}
            data = dict(zip(_KEYS, (FORMAT, VERSION, self.lesson, lessons), strict=True))
            files.write(self._path, json.dumps(data, indent=2, ensure_ascii=False) + "\n")
            with self._counting:
                del self._unsaved[: len(unsaved)]
                self.work = _merged(work, self._unsaved)

    def try_to_save(self) -> None:
        """Saves, or records the failure in `problem` and keeps the unsaved work for later."""
        try:
            self.save()
        except (OSError, NotationError) as error:
            problem = tr("Your progress is not being saved. {cause}", cause=error)
            if not self.problem:
                _logger.error(problem)
            self.problem = problem
        else:
            self.problem = None


def _lock_of(path: Path) -> AbstractContextManager[object]:
    """Lets kernels take turns with the file."""
    if sys.platform == "emscripten":  # the browser's drive has no locks
        return nullcontext()
    from filelock import FileLock

    return FileLock(path.with_name(f".{path.name}.lock"), timeout=_WAIT_SECONDS)


def _merged(work: Mapping[str, Work], more: Sequence[tuple[str, Work]]) -> dict[str, Work]:
    merged = dict(work)
    for key, new in more:
        if new != Work():
            merged[key] = merged.get(key, Work()).plus(new)
    return merged


def read(path: Path) -> tuple[str | None, dict[str, Work]]:
    """The lesson that was last open, and the work on each."""
    with fields.within(str(path), NotationError):
        data = _FILE.read(files.read(path, MAX_SIZE))
        if not isinstance(data["lessons"], dict):
            raise ValueError("'lessons' must be an object with an entry for each lesson.")
        last = None if data["lesson"] is None else fields.name(data["lesson"], "lesson")
        return last, {key: Work.from_json(key, entry) for key, entry in data["lessons"].items()}


def records(tallies: Mapping[str, Tally], lessons: Sequence[Lesson]) -> list[Row]:
    """A row for each lesson, and then for any that have since left the course."""
    known = {key_of(lesson): lesson for lesson in lessons}
    rows = []
    for key in known | {key: None for key, tally in tallies.items() if any(tally)}:
        lesson, tally = known.get(key), tallies.get(key, Tally())
        about = {"title": lesson and lesson.title, "chapter": lesson and lesson.chapter}
        name = lesson.id if lesson else key
        rows.append({"lesson": name, **about, "passed": tally.stars > 0, **tally._asdict()})
    return rows
