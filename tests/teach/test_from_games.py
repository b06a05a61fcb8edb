"""Lessons that are made from the mistakes in games."""

import pytest

from spider_widget import Course, Game, Tutorial, set_language
from spider_widget.engine.positions.position import layout_of
from spider_widget.teach.course.lesson import goal_checker
from spider_widget.teach.course.search import search
from tools.benchmarks.lessons import weak_game

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def games():
    return [weak_game(2, seed) for seed in range(3)]


def test_each_is_proved_needs_no_hidden_card_and_is_failed_by_what_was_played(games, tmp_path):
    Course.from_games(games * 2, 4, progress=False).save(tmp_path / "a.toml")
    course = Course.load(tmp_path / "a.toml")
    assert repr(course.check()) == "Proved 4 of 4 lessons."
    played = set()
    for game in games:
        position = game.start
        for move in game.moves:
            played.add((position.view.columns, str(move)))
            position = position.after(move)
    tutorial = Tutorial(course)
    for lesson in course.lessons:
        for seed in range(5):
            assert lesson.is_met(lesson.position.view.sample(seed).after(lesson.solution))
        [move] = [x for x, why in lesson.mistakes.items() if why.startswith("That was played")]
        assert (lesson.position.view.columns, move) in played
        after = layout_of(lesson.position.after(move))
        assert search(goal_checker(lesson), after, 200_000, shortest=False)[:2] == (None, True)
        tutorial.go_to(lesson.id)
        tutorial.game.play(move)
        assert tutorial.state["lesson"]["notice"]["text"] == lesson.mistakes[move]


def test_too_few_are_said_to_be_so_and_lessons_are_in_the_chosen_language(games):
    set_language("de")
    with pytest.warns(UserWarning, match=r"3 games gave \d+ lessons?, not 50"):
        lesson = Course.from_games(games, 50, progress=False).lessons[0]
    assert (lesson.language, "Züge" in lesson.title) == ("de", True)
    with pytest.raises(ValueError, match="gave 0 lessons"):
        Course.from_games([Game(1, 0)], progress=False)
    with pytest.raises(TypeError, match="list of one or more Games"):
        Course.from_games(games[0])
