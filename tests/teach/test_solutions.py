"""A solution that the teacher did not write down: found by search, or played on a board."""

import pytest

from spider_widget import Course, Game, Lesson, Tutorial
from spider_widget.teach.course import lesson as lesson_module
from spider_widget.teach.course import long_search


def lesson_from(position, goal, **more):
    return Lesson(id="a", title="A", prompt="Go.", position=position, goal=goal, **more)


@pytest.fixture
def short_first_search(monkeypatch):
    monkeypatch.setattr(lesson_module, "DEFAULT_MAX_POSITIONS", 100)


@pytest.mark.usefixtures("short_first_search")
@pytest.mark.parametrize(
    ("suits", "goal"),
    [
        (1, {"runs": 1}),
        (2, {"runs": 1}),
        (4, {"empty_columns": 1}),
        (4, {"turn_up": 6}),
        (2, {"stacks": ["KH QH JH"], "uncovered": ["AS"], "deals": 1}),
    ],
    ids=str,
)
def test_a_solution_is_found_from_a_full_board(suits, goal):
    course = Course([lesson_from(Game(suits, 7), goal)])
    tutorial = Tutorial(course)
    tutorial.game.play(tutorial.lesson.solution)
    assert tutorial.to_records()[0]["stars"] == 3
    assert course.check(100).to_records()[0]["verdict"] == "too_large"


@pytest.mark.usefixtures("short_first_search")
def test_a_search_that_fails_says_what_to_do(monkeypatch):
    monkeypatch.setattr(long_search, "MAX_POSITIONS", 1000)
    with pytest.raises(ValueError, match=r"too large .* play one on a board"):
        lesson_from(Game(4, 7), {"win": True})


def test_a_solution_is_taken_from_a_game():
    game = Game(2, 7)
    game.play("1>5")
    start = game.position
    with pytest.raises(ValueError, match="solution: The game does not reach the goal"):
        lesson_from(game, {"turn_up": 1}, solution=game)
    game.play("7>8 deal deal")
    lesson = lesson_from(start, {"deals": 1}, solution=game)
    assert (lesson.solution, lesson.par, len(game.moves)) == (game.moves[1:3], 2, 4)
    game.seek(1)
    assert lesson_from(game, {"deals": 1}, solution=game) == lesson
    with pytest.raises(ValueError, match="has not been at the lesson's position"):
        lesson_from(Game(2, 8), {"deals": 1}, solution=game)


def test_lessons_as_text_can_be_pasted_one_after_another(tmp_path):
    lessons = (lesson_from("0: 4H | 9S", {"turn_up": 1}), *Course.builtin().lessons)
    (tmp_path / "a.toml").write_text("".join(each.to_toml() for each in lessons), "utf-8")
    assert Course.load(tmp_path).lessons == lessons
