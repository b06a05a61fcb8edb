"""Takes one pupil through a course, on one game."""

from spider_widget.engine.game.game import game_of, store_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Author, Change, ChangeKind
from spider_widget.engine.rules.errors import Refusal
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.course.lesson import Lesson, solved_at

from .attempt import Attempt
from .class_deal import ClassDeal
from .progress import Progress


class Tutor:
    """Follows the game, whoever plays it."""

    def __init__(self, course: Course, progress: Progress, first: Lesson | None = None) -> None:
        if unsound := [each.id for each in course.lessons if not (each.deal or solved_at(each))]:
            raise ValueError(
                f"The solution of lesson {unsound[0]!r} does not reach its goal. "
                "course.check() finds one that does."
            )
        self.course = course
        self.progress = progress
        self.offers_puzzles = course is Course.builtin()
        self.open_course = course
        """The course of the lesson that was opened last, which may be the puzzles."""
        lesson = first or progress.next_lesson(course.lessons) or progress.last_open(course.lessons)
        self.game = game_of(progress.start_of(lesson))
        self._opening: Lesson | None = None
        self._was_only_looked_at = first is None
        """Showing the lesson to go on with is no reason to write to a journal."""
        self.attempt: Attempt | None = None
        """None in a whole game."""
        self.deal: ClassDeal | None = None
        """If that game is one of the course's."""
        self._begin(lesson)
        store_of(self.game).listen(self)

    @property
    def lesson(self) -> Lesson | None:
        return work.lesson if (work := self.attempt or self.deal) else None

    def _begin(self, lesson: Lesson | None) -> None:
        self.attempt = self.deal = None
        if lesson and lesson.deal:
            self.deal = ClassDeal(lesson, self.progress)
        elif lesson:
            self.attempt = Attempt(lesson, self.game, self.progress)

    @property
    def passed(self) -> tuple[str, ...]:
        return tuple([each.id for each in self.course.lessons if self.progress.of(each).stars])

    @property
    def lessons_with_results(self) -> list[Lesson]:
        """The course's lessons, and the puzzles that have been tried."""
        puzzles = Course.puzzles().lessons if self.offers_puzzles else ()
        return [*self.course.lessons, *(each for each in puzzles if any(self.progress.of(each)))]

    def find(self, lesson_id: str) -> Lesson:
        """A lesson of the course, or a puzzle. Otherwise a `ValueError` suggests the nearest."""
        return find_lesson(self._course_with(lesson_id), lesson_id)

    def _course_with(self, lesson_id: str | None) -> Course:
        """The puzzles are loaded only when they may be needed."""
        if self.offers_puzzles and lesson_id and not _has(self.course, lesson_id):
            return Course.puzzles() if _has(Course.puzzles(), lesson_id) else self.course
        return self.course

    def go_to(self, lesson: Lesson) -> None:
        store, course = store_of(self.game), self._course_with(lesson.id)

        def start() -> None:
            self._opening, self.open_course = lesson, course
            store.replace(self.progress.start_of(lesson))

        store.lock.run(start)

    def on_change(self, change: Change) -> None:
        if change.kind is ChangeKind.NEW_GAME:
            # A pupil's own game of a deal counts however it came, such as from My games.
            start = change.after.origin.position if change.after.is_own else None
            deals = (each for each in self.course.lessons if each.deal and each.position == start)
            lesson, self._opening = self._opening or next(deals, None), None
            self._begin(lesson)
            if lesson:
                self.progress.open(lesson)
        elif self.attempt and change.kind is ChangeKind.RESTART:
            self.attempt = self.attempt.again()
        elif work := self.attempt or self.deal:
            work.on_change(change)
            if self._was_only_looked_at:
                self.progress.open(work.lesson)
        self._was_only_looked_at = False
        afterwards(self.progress.save)

    def on_refusal(self, refusal: Refusal, author: Author) -> str | None:
        advice = self.attempt.on_refusal(refusal, author.actor) if self.attempt else None
        afterwards(self.progress.save)
        return advice


def _has(course: Course, lesson_id: str) -> bool:
    return any(each.id == lesson_id for each in course.lessons)
