"""The puzzles that come with the package, and the script that mines them."""

import dataclasses
import shutil
import subprocess
import sys
from itertools import groupby

import pytest

from spider_widget import DEAL, Course, Tutorial, set_language
from spider_widget.engine.positions.position import layout_of, visible_state
from spider_widget.teach.course import lesson_texts, puzzle_file
from spider_widget.teach.course.goals import GoalChecker
from spider_widget.teach.course.lesson import goal_checker
from spider_widget.teach.course.search import search
from tests.support import ROOT

PUZZLES = Course.puzzles().lessons
THEMES = [(name, list(each)) for name, each in groupby(PUZZLES, lambda puzzle: puzzle.chapter)]
EASIEST = [puzzles[0] for _, puzzles in THEMES]


def test_there_are_many_from_three_moves_to_about_twenty():
    pars = {puzzle.par for puzzle in PUZZLES}
    assert len(PUZZLES) >= 150
    assert pars >= set(range(3, 16))
    assert (min(pars), max(pars)) == (3, 22)


def test_each_theme_goes_from_easy_to_hard_as_the_manual_says():
    manual = (ROOT / "docs" / "reference" / "puzzles.md").read_text("utf-8")
    assert len(THEMES) == 6
    for name, puzzles in THEMES:
        pars = [puzzle.par for puzzle in puzzles]
        assert pars == sorted(pars)
        assert f"| {name} | {len(pars)} | {pars[0]} to {pars[-1]} |" in manual


def test_each_has_its_own_name_cards_and_texts():
    assert len({puzzle.title for puzzle in PUZZLES}) == len(PUZZLES)
    assert len({puzzle.position.view.columns for puzzle in PUZZLES}) == len(PUZZLES)
    assert not any(lesson.id.startswith("puzzle-") for lesson in Course.builtin().lessons)
    for puzzle in PUZZLES:
        assert puzzle.id.startswith("puzzle-")
        assert puzzle.title.endswith(f": {puzzle.par} moves")
        assert len(puzzle.title) <= 25
        assert puzzle.mistakes
        for text in (puzzle.prompt, puzzle.nudge, puzzle.success, *puzzle.mistakes.values()):
            assert text.endswith(".")


@pytest.mark.parametrize("seed", range(4))
def test_every_solution_works_whatever_is_hidden(seed):
    for puzzle in PUZZLES:
        position = puzzle.position.view.sample(seed)
        checker = GoalChecker(puzzle.goal, layout_of(position))
        for move in puzzle.solution:
            position = position.after(move)
        assert checker.met(visible_state(position)), puzzle.id
        assert len(puzzle.solution) == puzzle.par


def test_no_solution_touches_a_card_that_it_turns_up_or_deals():
    for puzzle in PUZZLES:
        position, hidden = puzzle.position, puzzle.position.view.face_down
        for move in puzzle.solution[: -1 if puzzle.solution[-1] == DEAL else None]:
            now = visible_state(position).face_down
            assert (now[move.source], now[move.target]) == (
                hidden[move.source],
                hidden[move.target],
            )
            position = position.after(move)


def test_par_is_the_minimum_in_a_sample():
    assert Course(EASIEST).check().ok


def test_the_obvious_move_loses_the_goal_in_a_sample():
    for puzzle in EASIEST:
        for move in puzzle.mistakes:
            after = layout_of(puzzle.position.after(move))
            found = search(goal_checker(puzzle), after, 200_000, shortest=False)
            assert (found.moves, found.certain) == (None, True), puzzle.id


def test_a_player_who_takes_back_the_obvious_move_earns_three_stars():
    tutorial = Tutorial(Course.puzzles())
    for puzzle in EASIEST:
        tutorial.go_to(puzzle.id)
        move, explanation = next(iter(puzzle.mistakes.items()))
        tutorial.game.play(move)
        assert tutorial.state["lesson"]["notice"]["text"] == explanation
        tutorial.game.undo()
        tutorial.game.play(puzzle.solution)
        assert tutorial.state["lesson"]["notice"]["stars"] == 3
        assert tutorial.status != "lost"


def test_the_lessons_are_english_whichever_language_they_are_read_in():
    set_language("zh")
    lessons = puzzle_file.read(puzzle_file.FOLDER).lessons
    assert tuple(lessons) == PUZZLES
    assert type(lessons[0].nudge) is str
    assert lessons[0].nudge == (
        "Aim for the face-down cards in columns 2 and 7. "
        "On the way, empty column 3 and use the space."
    )


def test_a_text_is_shown_in_the_language_of_the_moment():
    set_language("de")
    assert lesson_texts.shown(PUZZLES[0], PUZZLES[0].title) == "Aufdecken 1: 3 Züge"


def test_a_puzzle_in_a_teachers_saved_course_is_translated_unless_it_was_changed(tmp_path):
    changed = dataclasses.replace(PUZZLES[1], prompt="Have a go.")
    Course([PUZZLES[0], changed], "Week 1").save(tmp_path / "week.toml")
    tutorial = Tutorial(Course.load(tmp_path / "week.toml"), language="de")
    assert tutorial.state["lesson"]["title"] == "Aufdecken 1: 3 Züge"
    tutorial.game.play("7>3")
    assert tutorial.state["lesson"]["notice"]["text"] == (
        "Dieser Zug ist verlockend, aber danach führt kein Weg mehr zum Ziel. "
        "Der Zug deckt 9♠ zu, aber diese Karte musst du für die Lösung noch bewegen."
    )
    tutorial.go_to(changed.id)
    assert tutorial.state["lesson"]["title"] == "Dig 2: 3 moves"


def test_hidden_files_among_the_puzzles_are_ignored(tmp_path):
    shutil.copy(puzzle_file.FOLDER / "2_clear.json", tmp_path)
    (tmp_path / "._2_clear.json").write_bytes(b"\0\5\x16\7\xff")
    assert puzzle_file.read(tmp_path).lessons == dict(THEMES)["Win an empty column"]


def test_they_are_played_without_numba_or_numpy():
    code = """
import sys
sys.modules.update(numba=None, numpy=None)
from spider_widget import Course, Tutorial
tutorial = Tutorial(Course.puzzles())
tutorial.game.play(tutorial.lesson.solution)
print(*tutorial.passed)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        PUZZLES[0].id
    ]


@pytest.mark.slow
def test_the_miner_finds_proved_puzzles_in_real_games(tmp_path):
    from tools.puzzles.__main__ import main
    from tools.puzzles.games import sources

    main(["--games", "3", "--output", str(tmp_path)])
    course = Course(puzzle_file.read(tmp_path).lessons)
    assert course.check().ok
    for puzzle in course.lessons:
        _, seed, played = map(int, puzzle.id.split("-")[1:])
        [real] = [each.position for each in sources(seed) if each.moves_played == played]
        assert puzzle.position.view.columns == real.view.columns
