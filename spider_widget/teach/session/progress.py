"""A player's stars and their place in the lessons, as one board knows them."""

import hashlib
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection

from spider_widget.engine.history.history import History
from spider_widget.engine.positions.exports import Row
from spider_widget.i18n.text import Text
from spider_widget.journal import player, takeover
from spider_widget.journal.database import Database, FileDatabase
from spider_widget.journal.player import Standing, Tally
from spider_widget.journal.records import now
from spider_widget.teach.course import lesson_texts, progress
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.course_file import MAX_LESSONS
from spider_widget.teach.course.lesson import Lesson, start_of
from spider_widget.teach.course.progress import ProgressFile
from spider_widget.teach.course.work import Work, key_of

_MOST_COUNTED = 10**9


class Progress:
    """All goes to the journal. A pupil's progress file also has its own course, and speaks for it.

    `load`, `save` and `catch_up` use the disk, so call them without the game's lock.
    """

    def __init__(
        self, journal: Database, file: ProgressFile | None = None, course: Course | None = None
    ) -> None:
        self.has_a_page = False
        """Until it has, a script may be playing, and nothing goes to the journal."""
        self.revision = 0
        """Goes up when another board's results are read."""
        self._journal = journal
        self._file = file
        self._names = {_name(each) for each in course.lessons} if course and file else set()
        self._has_puzzles = course is Course.builtin() if file else False
        self._known: dict[str, Standing] = {}
        self._unsaved: list[dict[str, Standing]] = []
        self._is_loaded = False
        self._counting = threading.Lock()  # never held while the disk is in use
        self._saving = threading.RLock()

    @property
    def problem(self) -> Text | None:
        """Why the pupil's file is not being saved."""
        return self._file.problem if self._file else None

    @property
    def is_empty(self) -> bool:
        return not self._known

    @property
    def last_time(self) -> float:
        """When a lesson was last opened, or 0."""
        return max((each.opened for each in self._known.values()), default=0)

    def of(self, lesson: Lesson) -> Tally:
        if file := self._file_for(lesson):
            return file.of(lesson).tally
        return self._known.get(_name(lesson), Standing()).tally

    def opened(self, lesson: Lesson) -> float:
        """It is greatest for the one that was open last, and 0 for one that never was."""
        if file := self._file_for(lesson):
            return file.lesson == lesson.id
        return self._known.get(_name(lesson), Standing()).opened

    def last_open(self, lessons: Sequence[Lesson]) -> Lesson:
        return max(lessons, key=self.opened)

    def next_lesson(self, lessons: Sequence[Lesson]) -> Lesson | None:
        """The first that is not yet passed, counting from the one that was open last."""
        last = lessons.index(self.last_open(lessons))
        return next((x for x in (*lessons[last:], *lessons[:last]) if not self.of(x).stars), None)

    def records(self, lessons: Sequence[Lesson]) -> list[Row]:
        if self._file:
            tallies = {key: work.tally for key, work in self._file.work.items()}
        else:
            tallies = {key_of(each): self.of(each) for each in lessons}
        return progress.records(tallies, lessons)

    def has_a_file(self, lesson: Lesson) -> bool:
        return self._file_for(lesson) is not None

    def start_of(self, lesson: Lesson) -> History:
        """A deal goes on from where the pupil's file has it."""
        file = self._file_for(lesson)
        return file.of(lesson).latest.replayed(lesson) if file and lesson.deal else start_of(lesson)

    def add(self, lesson: Lesson, more: Work) -> None:
        """The journal takes only its tally."""
        if file := self._file_for(lesson):
            file.add(lesson, more)
        known = self._known.get(_name(lesson), Standing()).tally
        if known.plus(more.tally) != known:
            self._add(lesson, Standing(more.tally))

    def open(self, lesson: Lesson) -> None:
        if file := self._file_for(lesson):
            file.open(lesson)
        self._add(lesson, Standing(opened=now()))

    def _add(self, lesson: Lesson, more: Standing) -> None:
        with self._counting:
            self._unsaved.append({_name(lesson): more})
            self._known = _merged(self._known, self._unsaved[-1:])

    def _file_for(self, lesson: Lesson) -> ProgressFile | None:
        is_its = _name(lesson) in self._names or (
            self._has_puzzles and lesson_texts.is_puzzle(lesson)
        )
        return self._file if is_its else None

    def load(self) -> None:
        """A board that shows no lesson never reads them."""
        self._is_loaded = True
        self.catch_up()

    def save(self) -> None:
        if self._file:
            self._file.try_to_save()
        with self._saving:
            if self.has_a_page and (count := len(self._unsaved)):
                self._journal.write(player.add_to_lessons, _merged({}, self._unsaved[:count]))
                del self._unsaved[:count]
                self._journal.flush()

    def catch_up(self) -> None:
        """Saves, and reads what other boards have saved."""
        self.save()
        if self._is_loaded:
            with self._saving:
                stored = self._journal.read(player.lessons)
                with self._counting:
                    before, self._known = self._known, _merged(stored, self._unsaved)
                    self.revision += before != self._known


@lru_cache(maxsize=2 * MAX_LESSONS)
def _name(lesson: Lesson) -> str:
    """Two teachers may choose one id, so their lessons are known by their cards too."""
    if lesson_texts.is_built_in(lesson):
        return lesson.id
    return hashlib.sha256(ascii((lesson.id, lesson.position.to_text())).encode()).hexdigest()[:16]


def _merged(known: dict[str, Standing], more: Sequence[dict[str, Standing]]) -> dict[str, Standing]:
    merged = dict(known)
    for name, each in (pair for batch in more for pair in batch.items()):
        merged[name] = merged.get(name, Standing()).plus(each)
    return merged


def take_over_progress(journal: FileDatabase, file: Path) -> None:
    """For a file in which an older release kept the stars of the built-in lessons."""

    def read(path: Path) -> takeover.Taking:
        last, works = progress.read(path)
        found = {
            name: Standing(Tally(*(min(count, _MOST_COUNTED) for count in work.tally)))
            for name, work in works.items()
            if name.isascii()
        }
        if last and last.isascii():
            found = _merged(found, [{last: Standing(opened=path.stat().st_mtime)}])

        def take(tables: Connection, last_time: float | None) -> None:
            player.add_to_lessons(tables, found, is_new=last_time is None)

        return take

    takeover.take_over(journal, file, read)
