"""Lessons and puzzles from any board, and the way back to a game."""

from itertools import zip_longest
from types import SimpleNamespace

import pytest

from spider_widget import Course, SpiderWidget, Tutorial
from spider_widget.journal.database import Database
from spider_widget.journal.player import Tally
from spider_widget.teach.course.work import Work
from spider_widget.teach.practice import puzzles
from spider_widget.teach.session.attempt import Attempt
from spider_widget.teach.session.progress import Progress
from spider_widget.ui.widgets import cell_answer

PUZZLES = Course.puzzles().lessons


def test_they_open_over_the_waiting_game_and_their_stars_are_kept_by_the_journal(connect, tmp_path):
    page = connect(SpiderWidget(seed=1, journal=tmp_path / "a.db"))
    page.play("deal")
    learn = page.press("learn")["data"]
    titles = [chapter["title"] for chapter in learn["lessons"]]
    assert titles == ["The rules", "Strategy", "Four suits"]
    page.press("lesson", lesson=learn["next_lesson"])
    page.play(Course.builtin().lessons[0].solution)
    assert page.shown["lesson"]["notice"]["actions"] == ("next",)
    page.press("lesson", lesson=PUZZLES[0].id)
    page.play(PUZZLES[0].solution)
    notice = page.shown["lesson"]["notice"]
    assert (notice["title"], notice["actions"]) == ("Solved", ("next_puzzle",))
    page.press("lesson", lesson=PUZZLES[1].id)
    page.press("hint", index=0)
    page.press("leave")
    assert (page.shown["mode"], page.listed()) == ("game", [("person", "unfinished", 1)])

    learn = connect(SpiderWidget(journal=tmp_path / "a.db")).press("learn")["data"]
    tiles = [(each["stars"], each["was_tried"]) for each in learn["puzzles"][0]["lessons"][:3]]
    assert (learn["next_lesson"], tiles) == ("wrong-rank", [(3, True), (0, True), (0, False)])


def test_a_puzzle_leaves_the_lessons_their_bookmark_and_their_count(connect, tmp_path):
    page = connect(Tutorial(progress=tmp_path / "me.json"))
    page.press("lesson", lesson="suits")
    page.press("lesson", lesson=PUZZLES[0].id)
    page.widget.game.play(PUZZLES[0].solution)
    assert page.widget.to_records()[-1]["title"] == PUZZLES[0].title
    page.press("real_game")
    assert page.shown["course"]["length"] == len(Course.builtin().lessons)
    assert Tutorial(Course.puzzles(), progress=tmp_path / "me.json").lesson is PUZZLES[1]
    assert Tutorial(progress=tmp_path / "me.json").lesson.id == "suits"


def test_an_unfinished_game_comes_back_after_a_puzzle_and_in_a_new_kernel(connect, tmp_path):
    page = connect(Tutorial(journal=tmp_path / "a.db"))
    page.press("real_game")
    page.play("deal")
    game = page.widget.game.to_json()
    page.press("lesson", lesson=PUZZLES[0].id)
    page.play(PUZZLES[0].solution[0])
    page.press("real_game")
    assert (page.widget.game.to_json(), page.widget.lesson) == (game, None)
    page.widget.close()
    page = connect(Tutorial(journal=tmp_path / "a.db"))
    assert page.shown["notices"] == {}
    page.press("real_game")
    assert page.widget.game.to_json() == game


def test_the_next_puzzle_grows_harder_with_success_and_easier_with_failure():
    progress, pars = Progress(Database()), []
    for stars in [3] * 12 + [0] * 4:
        puzzle = puzzles.next_puzzle(progress)
        assert not any(progress.of(puzzle))
        progress.add(puzzle, Work(Tally(attempts=1, stars=stars)))
        pars.append(puzzle.par)
    assert pars[0] == 3 < pars[-1] < pars[12]
    assert {*puzzles.THEMES.values(), puzzles.DIGGING} == {each.chapter for each in PUZZLES}


def test_one_who_has_solved_the_longest_puzzle_is_given_a_long_one():
    progress = Progress(Database())
    progress.add(max(PUZZLES, key=lambda each: each.par), Work(Tally(attempts=1, stars=3)))
    assert puzzles.next_puzzle(progress).par >= 18


def test_the_map_has_each_puzzles_suits_and_every_chapter_that_a_lesson_points_to(connect):
    learn = connect(SpiderWidget()).press("learn")["data"]
    assert {x["suits"] for each in learn["puzzles"] for x in each["lessons"]} == {1, 2, 4}
    lessons = {each.id: each for each in Course.builtin().lessons}
    for chapter, following in zip_longest(learn["lessons"], learn["lessons"][1:]):
        if "next chapter" in (words := lessons[chapter["lessons"][-1]["id"]].success):
            assert following["title"].lower() in words


def test_a_hint_that_finds_no_way_offers_to_take_the_move_back(connect, monkeypatch):
    page = connect(Tutorial())
    page.press("lesson", lesson="order")
    page.play(page.widget.lesson.solution[0])
    monkeypatch.setattr(Attempt, "next_move", lambda _: None)
    page.press("hint", index=0)
    page.press("hint", index=1)
    assert page.shown["lesson"]["notice"]["actions"][-1] == "undo"


@pytest.mark.parametrize(
    ("bot", "last_words"),
    [("answer", "Passed ★★★"), (lambda view: 1 / 0, "ZeroDivisionError"), (None, "No card has")],
)
def test_a_scripting_lesson_answers_under_its_cell(clock, monkeypatch, bot, last_words):
    outputs = []
    publisher = SimpleNamespace(
        publish=lambda data, _, **how: outputs.append((data, how["update"]))
    )
    shell = SimpleNamespace(display_pub=publisher)
    monkeypatch.setattr(cell_answer, "running_shell", lambda: shell)
    tutorial = Tutorial()
    tutorial.go_to("python-bot")
    tutorial._after_cell()
    assert outputs == []
    tutorial.go_to("python-bot")
    if bot == "answer":
        exec(tutorial.lesson.answer, {"tutorial": tutorial})
    elif bot:
        tutorial.autoplay(bot)
    tutorial._after_cell()
    clock.advance(60)
    tutorial.game.restart()
    tutorial._after_cell()
    assert last_words in outputs[-1][0]["text/plain"]
    assert [is_update for _, is_update in outputs] == ([False, True] if bot else [False])
