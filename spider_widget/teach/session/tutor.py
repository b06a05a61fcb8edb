"""Takes one pupil through a course, on one game."""

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import Author, Change, ChangeKind
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import origin_at
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson, solved_at
from spider_widget.teach.course.progress import Progress

from .attempt import Attempt


class Tutor:
    """Follows the game, whoever plays it."""

    def __init__(self, course: Course, progress: Progress) -> None:
        if unsound := [each.id for each in course.lessons if not solved_at(each)]:
            raise ValueError(
                f"The solution of lesson {unsound[0]!r} does not reach its goal. "
                "course.check() finds one that does."
            )
        self.course = course
        self.progress = progress
        lesson = self._where_to_resume()
        self.game = Game.from_position(lesson.position)
        self._opening: Lesson | None = None
        self.attempt: Attempt | None = Attempt(lesson, self.game, progress)
        """None in a game that is no lesson."""
        progress.open(lesson)
        store_of(self.game).listen(self)

    @property
    def passed(self) -> tuple[str, ...]:
        return tuple([each.id for each in self.course.lessons if self.progress.of(each).stars])

    def _where_to_resume(self) -> Lesson:
        """The first lesson not yet passed, counting from the one that was last open."""
        lessons = self.course.lessons
        last = next((n for n, each in enumerate(lessons) if each.id == self.progress.lesson), 0)
        waiting = (each for each in lessons[last:] if not self.progress.of(each).stars)
        return next(waiting, lessons[last])

    def go_to(self, lesson: Lesson) -> None:
        store = store_of(self.game)
        with store.lock:
            self._opening = lesson
            store.start(origin_at(lesson.position))

    def on_change(self, change: Change) -> None:
        if change.kind is ChangeKind.NEW_GAME:
            lesson, self._opening = self._opening, None
            self.attempt = Attempt(lesson, self.game, self.progress) if lesson else None
            if lesson:
                self.progress.open(lesson)
        elif self.attempt and change.kind is ChangeKind.RESTART:
            self.attempt = self.attempt.again()
        elif self.attempt:
            self.attempt.on_change(change)
        self.progress.try_to_save()

    def on_refusal(self, refusal: Refusal, author: Author) -> str | None:
        advice = self.attempt.on_refusal(refusal, author.actor) if self.attempt else None
        self.progress.try_to_save()
        return advice
