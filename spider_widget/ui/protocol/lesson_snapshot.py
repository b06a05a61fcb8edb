"""What the page is told of a course and its open lesson. The shapes are in js/src/protocol.ts."""

from itertools import groupby
from typing import NamedTuple

from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.words import count_of
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.progress import MOST_STARS
from spider_widget.teach.session.attempt import Attempt
from spider_widget.teach.session.tutor import Tutor

from .snapshot import Json, pointer


class Notice(NamedTuple):
    kind: str
    title: str
    text: str
    is_authored: bool = False
    """Whether `text` is the teacher's, and so in the lesson's language."""
    detail: str = ""
    code: str = ""
    stars: int | None = None
    actions: tuple[str, ...] = ()
    """The last is the one that is suggested."""


class Aside(NamedTuple):
    """A hint or a refusal, which is shown until the game next changes."""

    notice: Notice | None = None
    arrow: Move | None = None


def course(tutor: Tutor) -> Json:
    return {
        "title": tutor.course.title,
        "passed": len(tutor.passed),
        "length": len(tutor.course.lessons),
    }


def course_map(tutor: Tutor) -> list[Json]:
    def entry(each: Lesson) -> Json:
        stars = tutor.progress.of(each).stars
        return {"id": each.id, "title": each.title, "language": each.language, "stars": stars}

    chapters = groupby(tutor.course.lessons, lambda each: each.chapter)
    return [{"title": title, "lessons": list(map(entry, lessons))} for title, lessons in chapters]


def lesson(tutor: Tutor, attempt: Attempt, aside: Aside, is_detour: bool) -> Json:
    """No more of the solution than a hint has given away, and no hidden card."""
    current, game = attempt.lesson, tutor.game
    lessons = tutor.course.lessons
    index = next(n for n, each in enumerate(lessons) if each is current)
    following = lessons[index + 1] if index + 1 < len(lessons) else None
    onward = ("leave",) if is_detour else _ways_on(current, following)
    notice = _verdict(attempt, onward) or aside.notice or _slip(attempt)
    is_trying = current.try_move is not None and not attempt.tried and not game._played
    arrow = aside.arrow or (current.try_move if is_trying else None)
    if current.arrow and not arrow and not attempt.standing.goal_at:
        arrow = attempt.next_move()
    visible = visible_state(game._position_after(attempt.standing.goal_at or game._played))
    return {
        "id": current.id,
        "title": current.title,
        "chapter": current.chapter,
        "number": index + 1,
        "language": current.language,
        "prompt": current.prompt,
        "trial": current.try_prompt or None,
        "is_trying": is_trying,
        "example": current.example,
        "tasks": [task._asdict() for task in current._checker.tasks(visible)],
        "par": current.par,
        "stars": tutor.progress.of(current).stars,
        "previous": lessons[index - 1].id if index else None,
        "next": following and following.id,
        "arrow": arrow and pointer(visible_state(game.position), arrow),
        "arrow_is_forbidden": is_trying and not aside.arrow,
        "notice": notice and notice._asdict(),
    }


def _ways_on(current: Lesson, following: Lesson | None) -> tuple[str, ...]:
    if following is None:
        return ("real_game",)
    return ("next",) if following.chapter == current.chapter else ("real_game", "next")


def _verdict(attempt: Attempt, onward: tuple[str, ...]) -> Notice | None:
    standing, current = attempt.standing, attempt.lesson
    if standing.goal_at and standing.was_shown:
        text = "Press Try again, and play it yourself."
        return Notice(
            "note", "That was the solution", text, code=current.answer, actions=("retry",)
        )
    if standing.goal_at:
        moves = count_of(standing.goal_at, "move")
        if attempt.used_hands:
            detail = "Done by hand. Do it from a cell for all three stars."
        elif attempt.stars < MOST_STARS:
            detail = f"That took {moves}. Do it in {current.par} for all three stars."
        else:
            detail = (
                f"{moves}, which is {'par' if standing.goal_at == current.par else 'under par'}."
            )
        actions = ("retry",) * (attempt.stars < MOST_STARS) + onward
        return Notice("passed", "Passed", current.success, True, detail, "", attempt.stars, actions)
    if standing.stuck:
        title = "The goal can no longer be reached"
        return Notice("stuck", title, standing.mistake, True, actions=("undo", "retry"))
    return None


def _slip(attempt: Attempt) -> Notice | None:
    mistake = attempt.standing.mistake
    return Notice("slip", "Not the best", mistake, True, actions=("undo",)) if mistake else None
