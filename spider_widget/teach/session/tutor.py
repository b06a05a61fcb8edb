"""Takes one pupil through a course, on one game."""

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import origin_at
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.progress import Progress

from .attempt import Attempt, Mover


class Tutor:
    """Follows the game, whoever plays it. Methods are called with the game's lock held."""

    def __init__(self, course: Course, progress: Progress) -> None:
        if unsound := [each.id for each in course.lessons if not each._solved_at]:
            raise ValueError(
                f"The solution of lesson {unsound[0]!r} does not reach its goal. "
                "course.check() finds one that does."
            )
        self.course = course
        self.progress = progress
        lesson = self._where_to_resume()
        self.game = Game.from_position(lesson.position)
        self._origin = self.game._origin
        self._round = self.game._round
        self.attempt: Attempt | None = Attempt(lesson, self.game, progress)
        """None in a game that is no lesson."""
        progress.open(lesson)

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
        self._origin, self._round = origin_at(lesson.position), self.game._round + 1
        self.attempt = Attempt(lesson, self.game, self.progress)
        self.progress.open(lesson)
        self.game._start_over(self._origin)

    def on_change(self, mover: Mover) -> None:
        game = self.game
        if game._origin is not self._origin:
            self.attempt = None
        elif self.attempt and game._round != self._round:
            self.attempt, self._round = self.attempt.again(), game._round
        if self.attempt:
            self.attempt.on_change(mover)
        self.progress.try_to_save()

    def on_refusal(self, refusal: Refusal) -> None:
        if self.attempt:
            self.attempt.on_refusal(refusal)
        self.progress.try_to_save()
