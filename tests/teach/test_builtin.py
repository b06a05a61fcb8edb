"""The course that comes with the package."""

import re
from collections import Counter

import pytest

from spider_widget import Course, RefusalCode, Tutorial, autoplay
from spider_widget.teach.course.rulebook import BEHIND_REFUSAL, RULES
from tests.support import ROOT

LESSONS = Course.builtin().lessons
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


def test_every_lesson_is_proved():
    check = Course.builtin().check()
    assert repr(check) == f"Proved {len(LESSONS)} of {len(LESSONS)} lessons."


def test_the_chapters():
    chapters = Counter(lesson.chapter for lesson in LESSONS)
    assert chapters == {"The rules": 14, "Strategy": 17, "Four suits": 8, "Scripting": 9}


def test_the_first_chapter_teaches_every_rule_and_tries_what_they_forbid():
    manual = (ROOT / "docs" / "reference" / "rules.md").read_text("utf-8").partition("## Score")[0]
    first = [lesson for lesson in LESSONS if lesson.chapter == "The rules"]
    taught = {rule for lesson in first for rule in lesson.rules}
    assert taught == set(RULES) == set(re.findall(r"^\| `(\w+)`", manual, flags=re.M))
    tried = {each.position.view.why_not(each.try_move).code for each in first if each.try_move}
    assert tried == {
        "wrong_rank",
        "face_down",
        "not_in_sequence",
        "mixed_suits",
        "king_needs_gap",
        "column_empty",
        "stock_empty",
    }


def test_every_refusal_has_a_rule_and_a_lesson():
    assert set(BEHIND_REFUSAL) == set(RefusalCode)
    for rule, lesson in BEHIND_REFUSAL.values():
        assert rule in RULES
        assert lesson in [each.id for each in LESSONS]


@each_lesson
def test_the_solution_earns_three_stars_and_no_defeat(lesson):
    tutorial = Tutorial()
    tutorial.go_to(lesson.id)
    if "autoplay" in lesson.answer:
        autoplay(tutorial.game, lambda view: lesson.solution, lesson.par)
    else:
        tutorial.game.play(lesson.solution)
    assert tutorial.passed == (lesson.id,)
    assert tutorial.state["lesson"]["notice"]["stars"] == 3
    assert (tutorial.status == "lost") == lesson.goal.lose
    assert lesson.nudge
    assert lesson.success


@pytest.mark.parametrize("lesson", [each for each in LESSONS if each.mistakes], ids=lambda x: x.id)
def test_each_likely_mistake_is_explained(lesson):
    tutorial = Tutorial()
    for moves, explanation in lesson.mistakes.items():
        tutorial.go_to(lesson.id)
        tutorial.game.play(moves)
        assert tutorial.state["lesson"]["notice"]["text"] == explanation
