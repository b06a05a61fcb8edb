"""Learn: the map of the lessons and the puzzles, and the way to them and to practice."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from spider_widget.analysis.kinds import KINDS
from spider_widget.compiled import loading
from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game.lock import afterwards
from spider_widget.journal.memory import Memory
from spider_widget.journal.records import Summary
from spider_widget.messages.text import NO_TEXT, Text, sentences, tr, tr_plural
from spider_widget.teach.course import lesson_texts
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.course.progress import Progress
from spider_widget.teach.practice import schedule, weak_spots
from spider_widget.teach.practice.puzzles import next_puzzle
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.core.feature import Feature, command
from spider_widget.ui.core.practice_round import PracticeRound
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol import lesson_snapshot
from spider_widget.ui.protocol.messages import Answer, PracticeOffer, Snapshot

_DAY = 86400
_kept: WeakKeyDictionary[Memory, Progress] = WeakKeyDictionary()


@cache
def _lessons_for_any_board() -> Course:
    """Without those on scripting, whose code needs a `Tutorial`."""
    return Course([each for each in Course.builtin().lessons if not each.answer])


class Learn(Feature):
    """A tutorial opens what it teaches on its own game. All else opens over the waiting game."""

    _is_newcomer = False

    def welcome(self) -> None:
        """Offers the lessons until the first move, or until a lesson is opened."""
        self._is_newcomer = True
        self.board.refresh()

    def add_to(self, snapshot: Snapshot) -> None:
        is_idle = not (snapshot["revision"] or self.board.progress)
        snapshot["is_newcomer"] = self._is_newcomer and is_idle

    @property
    def _front(self) -> Presenter:
        return self.board.behind or self.board

    def _load(self) -> Callable[[], object]:
        front = self._front

        def load() -> None:
            _lessons_for_any_board()
            Course.puzzles()
            front.shared.save()
            if not (front.progress or (front.tutor and front.tutor.offers_puzzles)):
                front.progress = _progress_of(front)

        return load

    def _lessons(self) -> Course:
        own = self._front.tutor
        return (
            own.course if own and own.course is not Course.puzzles() else _lessons_for_any_board()
        )

    def _teaches(self, course: Course) -> Tutor | None:
        """The tutorial's tutor, if that course is its to teach."""
        own = self._front.tutor
        is_its = own and (
            own.course is course or (own.offers_puzzles and course is Course.puzzles())
        )
        return own if is_its else None

    def _progress(self, course: Course) -> Progress:
        tutor = self._teaches(course)
        return tutor.progress if tutor else self._front.progress or Progress(None)

    def _games(self) -> list[Summary]:
        front = self._front
        front.recorder.settle()
        return front.recorder.archive.counted(front.journal)

    @command(may_be_stale=True, moves_cards=False, prepare=_load)
    def learn(self) -> Answer:
        lessons, puzzles = self._lessons(), Course.puzzles()
        done, solved = self._progress(lessons), self._progress(puzzles)
        waiting = (each.id for each in lessons.lessons if not done.of(each).stars)
        return {
            "learn": {
                "title": lesson_texts.title_of(lessons),
                "lessons": lesson_snapshot.chapters(lessons, done),
                "next_lesson": next(waiting, None),
                "puzzles": lesson_snapshot.chapters(puzzles, solved),
                "next_puzzle": next_puzzle(solved).id,
                "practice": self._offer(solved) if loading.is_installed() else None,
            }
        }

    def _offer(self, solved: Progress) -> PracticeOffer:
        games, now = self._games(), time.time()
        if due := schedule.due(games, now):
            text = tr_plural(
                "{count} of your own mistakes is ready to practise.",
                "{count} of your own mistakes are ready to practise.",
                count=len(due),
            )
            return {"text": text, "is_due": True, "puzzle": None}
        text = tr("Finish a game, or review one. Your mistakes in it come back here as exercises.")
        if waiting := schedule.waiting(games):
            text = _nothing_due(round((waiting[0].mistake.due - now) / _DAY))
        kind = weak_spots.commonest(games)
        about = tr("Your commonest mistake is: {kind}.", kind=KINDS[kind].name) if kind else NO_TEXT
        puzzle = next_puzzle(solved, kind).id if kind else None
        return {"text": sentences(text, about), "is_due": False, "puzzle": puzzle}

    # Going elsewhere is right whatever the cards have done meanwhile.

    @command(may_be_stale=True, prepare=_load)
    def lesson(self, lesson: str | None = None) -> None:
        """By default, the first."""
        lessons = self._lessons()
        lesson = lessons.lessons[0].id if lesson is None else lesson
        is_puzzle = all(each.id != lesson for each in lessons.lessons) and lesson.startswith(
            "puzzle-"
        )
        course = Course.puzzles() if is_puzzle else lessons
        wanted = find_lesson(course, lesson)
        if tutor := self._teaches(course):
            tutor.go_to(wanted)
            self._front.close_overlay()
        else:
            tutor = Tutor(course, self._progress(course), wanted)
            self._front.open_overlay(tutor.game, tutor=tutor)
            self._front.refresh()  # which is no longer a newcomer's
            afterwards(tutor.progress.try_to_save)

    @command(may_be_stale=True, moves_cards=False, prepare=_load)
    def practise(self) -> None:
        items = tuple(schedule.due(self._games(), time.time())[: schedule.ROUND])
        first = PracticeRound.at(items, 0, self._front.recorder) if loading.is_installed() else None
        if not first:
            raise ValueError(tr("There is nothing to practise now."))
        self._front.open_practice(first)


def _nothing_due(days: int) -> Text:
    if days < 1:
        return tr("Nothing is due. The next mistake comes back within a few hours.")
    return tr_plural(
        "Nothing is due. The next mistake comes back tomorrow.",
        "Nothing is due. The next mistake comes back in {count} days.",
        count=days,
    )


def progress_beside(journal: Path) -> Path:
    return journal.with_name(f"{journal.stem}_progress.json")


def _progress_of(front: Presenter) -> Progress:
    """Beside the board's journal, or else with the kernel's games. It uses the disk."""
    if not front.journal:
        return _kept.setdefault(front.shared.memory, Progress(None))
    path = front.journal.path
    try:
        return Progress(progress_beside(path))
    except (OSError, NotationError) as error:
        unkept = Progress(None)
        unkept.note_problem(error)
        return unkept
