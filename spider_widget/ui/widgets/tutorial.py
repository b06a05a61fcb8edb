"""The live board for a course of lessons."""

from typing import Any, Literal

from spider_widget.engine.positions.exports import Row
from spider_widget.support.arguments import quote
from spider_widget.support.files import FileName
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson, is_python
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.course.progress import ProgressFile
from spider_widget.teach.session.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.board.features.learn import Learn
from spider_widget.ui.screens.lesson.screen import LessonScreen

from . import journals
from .board import Board, switch
from .cell_answer import CellAnswer
from .traits import Derived, showing_options


@showing_options
class Tutorial(Board):
    """Teaches a course, by default the built-in one, on a live board.

    Args:
        course: The lessons to teach.
        progress: A file for a pupil's results in this course, to hand in. If it exists, they are
            resumed from it. Without it, they are resumed from the journal.
        journal: By default, stars and real games are kept in the player's own journal. Name a file
            to keep them there instead, or give False to write none.
        theme: "light", "dark", or "auto" to follow the notebook.
        language: "en", "es", "de" or "zh". By default, that of `set_language`, the player's
            setting, or else a teacher's course's.
        four_color: Blue diamonds and green clubs.
        animate: Whether cards glide and turn.
        show_code: Show the Python for the game on the board.
        coach: Explain refusals, and remark on slips.
        compound: Carry a mixed-suit sequence by making its single moves.
        expert_hints: Take hints and coaching from the expert bot.
        show_chance: Show a live meter of the chance of a win.
        strict: Begin games as strict ones, with no undo and no help, and a record of their own.
        disabled: Only follow the game, and take no move or command from the page.
        toolbar: Show the buttons, the score and the slider.
        **options: Those of any ipywidgets widget, such as `layout`.

    Raises:
        TypeError: `course` is not a `Course`, or an option is unknown.
        ValueError: A lesson's solution does not reach its goal, or `progress` or `journal`
            cannot be read.
        OSError: `progress` or `journal` cannot be written.

    Example:
        >>> tutorial = Tutorial()
        >>> tutorial.go_to("king")
        >>> tutorial.lesson.id
        'king'
    """

    lesson = Derived[Lesson | None](
        lambda self: self._tutor.lesson,
        "The lesson that is open, or None in any other game.",
    )
    passed = Derived[tuple[str, ...]](
        lambda self: self._tutor.passed, "The ids of the lessons passed, in the course's order."
    )
    coach = switch(True, "Explain refusals, and remark on slips.")

    _ANNOUNCED = ("status", "score", "move_count", "lesson", "passed", "marks", "caption", "state")

    def __init__(
        self,
        course: Course | None = None,
        *,
        progress: FileName | None = None,
        journal: FileName | Literal[False] | None = None,
        **options: Any,
    ) -> None:
        if course is None:
            course = Course.builtin()
        elif not isinstance(course, Course):
            raise TypeError(
                f"course must be a Course, not {quote(course)}. Use Course.load() for a file, "
                "or Course([...]) for lessons."
            )
        file = None if progress is None else ProgressFile(progress)
        kept = journals.for_board(journal)
        results = Progress(kept.storage.main, file, course)
        results.has_a_page = kept.storage.is_named
        results.load()
        self._tutor = tutor = Tutor(course, results)
        self._answer = CellAnswer(self._language)
        self._was_tried = self._was_open = False
        with self._opening(tutor.game, options, kept, results, tutor):
            if file and tutor.lesson:
                file.open(tutor.lesson)
                file.save()  # now, so that a file that cannot be written is an error
        self._presenter.feature(Learn).take_up_deal()

    @property
    def course(self) -> Course:
        """The course that is being taught."""
        return self._tutor.course

    def go_to(self, lesson_id: str) -> None:
        """Open a lesson at its start, or a deal where it was left. `game` stays the same object.

        Args:
            lesson_id: The `id` of one of the course's lessons. With the built-in course, it may
                be a puzzle's.

        Raises:
            ValueError: There is no such lesson, or the widget is closed.
        """
        lesson = self._tutor.find(lesson_id)
        self._was_open = lesson is self.lesson
        self._act(lambda _: self._tutor.go_to(lesson))
        self._presenter.feature(Learn).take_up_deal()
        self._was_tried = is_python(lesson.answer)

    def _after_cell(self) -> None:
        presenter = self._presenter
        was_tried, self._was_tried = self._was_tried, False
        if was_tried:
            # If it was not open, the cell may only have gone there.
            if self._was_open and isinstance(screen := presenter.stack.bottom, LessonScreen):
                presenter.lock.run(screen.note_try)
            with presenter.lock.still:
                self._answer.show(presenter.snapshot())
        super()._after_cell()

    def _send_trait(self, name: str) -> None:
        super()._send_trait(name)
        if self._answer.is_open:
            self._answer.update(self._snapshot())

    def to_records(self) -> list[Row]:
        """The pupil's results.

        Returns:
            A dict for each lesson, with its attempts, hints, mistakes and stars.
        """
        with self._presenter.lock.still:
            return self._tutor.progress.records(self._tutor.lessons_with_results)

    def _heading(self) -> str:
        lesson = self.lesson
        texts = [shown(lesson, text) for text in (lesson.title, lesson.prompt)] if lesson else []
        return ": ".join(text.into(self._language()) for text in texts)

    def _caption(self) -> str:
        return f"{self._heading()} {self.caption}"

    def __repr__(self) -> str:
        with self._presenter.lock.still:
            return f"{self._heading()}\n{super().__repr__()}".lstrip("\n")
