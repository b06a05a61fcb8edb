"""What the page is told of a course and its open lesson."""

from itertools import groupby
from typing import NamedTuple

from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.page_marks import Mark
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import Text, tr, tr_plural
from spider_widget.journal.player import MOST_STARS
from spider_widget.teach.course import lesson_texts
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson, goal_checker, is_python
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.session.attempt import RUN_IT_AGAIN, Attempt
from spider_widget.teach.session.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.protocol.shapes import (
    Chapter,
    CourseState,
    LessonEntry,
    LessonState,
    Notice,
    NoticeAction,
)
from spider_widget.ui.protocol.table import arrow


class Feedback(NamedTuple):
    """A hint or a refusal, which is shown until the game next changes."""

    notice: Notice | None = None
    arrow: Move | None = None


def course(tutor: Tutor) -> CourseState:
    """In a real game it is the tutorial's own, and not the puzzles."""
    counted = tutor.open_course if tutor.attempt else tutor.course
    return {
        "title": lesson_texts.title_of(counted),
        "passed": sum(tutor.progress.of(each).stars > 0 for each in counted.lessons),
        "length": len(counted.lessons),
        "deal": shown(tutor.deal.lesson, tutor.deal.lesson.title) if tutor.deal else None,
    }


def chapters(mapped: Course, progress: Progress) -> list[Chapter]:
    groups = [list(each) for _, each in groupby(mapped.lessons, lambda each: each.chapter)]
    return [
        {
            "title": shown(group[0], group[0].chapter),
            "lessons": [
                {
                    **_entry(progress, x),
                    "par": x.par,
                    "suits": x.position.view.suits,
                    "was_tried": progress.of(x).attempts > 0,
                }
                for x in group
            ],
        }
        for group in groups
    ]


def _entry(progress: Progress, each: Lesson) -> LessonEntry:
    return {
        "id": each.id,
        "title": shown(each, each.title),
        "language": lesson_texts.tag_of(each),
        "stars": progress.of(each).stars,
    }


def lesson(
    tutor: Tutor, attempt: Attempt, feedback: Feedback, way_out: NoticeAction | None
) -> LessonState:
    """No more of the solution than a hint has given away, and no hidden card."""
    current, history = attempt.lesson, store_of(tutor.game).history
    lessons = tutor.open_course.lessons
    index = next(n for n, each in enumerate(lessons) if each is current)
    following = lessons[index + 1] if index + 1 < len(lessons) else None
    is_puzzle = lesson_texts.is_puzzle(current) and tutor.open_course is Course.puzzles()
    onward = _ways_on(current, following, way_out or "real_game")
    if is_puzzle:
        onward = tuple("next_puzzle" if each == "next" else each for each in onward)
    notice = _verdict(attempt, onward, is_puzzle) or feedback.notice or _slip(attempt)
    visible = visible_state(history.position_after(attempt.status.goal_at or history.played))
    return {
        **_entry(tutor.progress, current),
        "kind": "puzzle" if is_puzzle else "lesson",
        "chapter": shown(current, current.chapter),
        "number": index + 1,
        "prompt": shown(current, current.prompt),
        "trial": shown(current, current.try_prompt) or None,
        "is_trying": _is_trying(attempt, history),
        "example": current.example,
        "tasks": [
            {"text": text, "done": done} for text, done in goal_checker(current).tasks(visible)
        ],
        "par": current.par,
        "previous": lessons[index - 1].id if index else None,
        "next": following.id if following else None,
        "notice": notice,
    }


def marks(attempt: Attempt, history: History, feedback: Feedback) -> list[Mark]:
    current = attempt.lesson
    if feedback.arrow:
        return [arrow(history, feedback.arrow)]
    if current.try_move and _is_trying(attempt, history):
        return [arrow(history, current.try_move, "forbidden")]
    move = attempt.next_move() if current.arrow and not attempt.status.goal_at else None
    return [arrow(history, move)] if move else []


def _is_trying(attempt: Attempt, history: History) -> bool:
    return attempt.lesson.try_move is not None and not attempt.tried and not history.played


def _ways_on(
    current: Lesson, following: Lesson | None, way_out: NoticeAction
) -> tuple[NoticeAction, ...]:
    if following is None:
        return (way_out,)
    return ("next",) if following.chapter == current.chapter else (way_out, "next")


def _verdict(attempt: Attempt, onward: tuple[NoticeAction, ...], is_puzzle: bool) -> Notice | None:
    status, current = attempt.status, attempt.lesson
    if status.goal_at and status.was_shown:
        text = tr("Press Try again, and play it yourself.")
        if code := current.answer if is_python(current.answer) else "":
            text = tr("Copy this answer into a cell, and run it.")
        return Notice(
            kind="note",
            title=tr("That was the solution"),
            text=text,
            code=code,
            actions=("retry",),
        )
    if status.goal_at and attempt.lacked_a_bot:
        text = tr(
            "Those are the right moves. To pass, write a bot that finds them, and use autoplay."
        )
        return Notice(kind="note", title=tr("No bot played"), text=text, actions=("retry",))
    if status.goal_at:
        return Notice(
            kind="passed",
            title=tr("Solved") if is_puzzle else tr("Passed"),
            text=shown(current, current.success),
            is_authored=True,
            detail=_why_these_stars(attempt, status.goal_at),
            stars=attempt.stars,
            actions=("retry", *onward) if attempt.stars < MOST_STARS else onward,
        )
    if status.stuck:
        title = tr("The goal can no longer be reached")
        return Notice(
            kind="stuck",
            title=title,
            text=shown(current, status.mistake),
            is_authored=True,
            actions=("undo", "retry"),
        )
    return None


def _why_these_stars(attempt: Attempt, played: int) -> Text:
    par = attempt.lesson.par
    if attempt.used_hands:
        return tr("Done by hand. Do it from a cell for all three stars.")
    if played > par:
        return tr_plural(
            "That took {count} move. Par, for three stars, is {par}.",
            "That took {count} moves. Par, for three stars, is {par}.",
            count=played,
            par=par,
        )
    if played < par:
        return tr_plural(
            "{count} move: under par, the target of {par}.",
            "{count} moves: under par, the target of {par}.",
            count=played,
            par=par,
        )
    return tr_plural(
        "{count} move: that is par, the target.",
        "{count} moves: that is par, the target.",
        count=played,
    )


def restart_first(attempt: Attempt, title: Text) -> Notice:
    if attempt.code_restarts_itself:
        return Notice(kind="note", title=title, text=RUN_IT_AGAIN, actions=())
    text = tr("The cards stay where your code left them. Restart before you run corrected code.")
    return Notice(kind="note", title=title, text=text, actions=("retry",))


def _slip(attempt: Attempt) -> Notice | None:
    mistake = shown(attempt.lesson, attempt.status.mistake)
    return (
        Notice(
            kind="slip", title=tr("Not the best"), text=mistake, is_authored=True, actions=("undo",)
        )
        if mistake
        else None
    )
