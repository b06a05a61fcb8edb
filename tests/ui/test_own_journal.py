"""The player's own journal: what goes there, what comes back, and what never does."""

import dataclasses
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from spider_widget import Course, Game, Journal, SpiderWidget, Tutorial, autoplay, bots
from spider_widget.compiled import loading
from spider_widget.journal import connection, places
from spider_widget.journal.database import Database
from spider_widget.ui.widgets import journals, notebook
from tests.journal.boards import WIN
from tests.support import DATA, LOST_GAME, lesson_at, warning_in
from tests.ui.conftest import board_alone

LESSONS, PUZZLES = Course.builtin().lessons, Course.puzzles().lessons
CLUB = Course([lesson_at("0: 2S; 1: 4H | AS", {"turn_up": 1}, id="rank")])


@pytest.fixture(autouse=True)
def restart(monkeypatch, clock):
    """The test runs as if in one person's kernel. This gives it a new one."""
    monkeypatch.setattr(notebook, "is_one_persons_process", lambda: True)
    monkeypatch.setattr(journals, "_has_one_person", False)
    monkeypatch.setattr(loading, "is_installed", lambda: False)

    def restart():
        clock.waiting.clear()
        monkeypatch.setattr(journals, "_kernel_memory", Database())
        monkeypatch.setattr(journals, "_files", {})

    restart()
    return restart


@pytest.fixture
def command(connect, restart):
    """Runs `spider-widget play` anew."""
    return lambda: (restart(), connect(board_alone()))[1]


def rows(*names):
    return [tuple(row[name] for name in names) for row in Journal().to_records()]


def stars(page):
    learn = page.press("learn")["data"]
    chapters = learn["lessons"] + learn["puzzles"]
    return {x["id"]: x["stars"] for chapter in chapters for x in chapter["lessons"] if x["stars"]}


def choose(page, name, value):
    if name != "left_handed":
        page.deliver({"method": "update", "state": {name: value}})
    assert "error" not in page.command("remember", name=name, value=value, is_choice=True)


# Only a hand writes


def test_cells_bots_and_looking_leave_no_file(connect, clock, own_journal):
    page, tutorial = connect(Game(1, 0)), Tutorial()
    page.widget.game.play(WIN)
    page.widget.game.reset(1, 1)
    autoplay(page.widget.game, bots.greedy, max_moves=5)
    tutorial.game.play(tutorial.lesson.solution)
    connect(Tutorial()).press("sync")
    clock.advance(5)
    listed = page.press("list_games", limit=9)["data"]
    assert (len(listed["games"]), len(listed["not_in_file"]), stars(page)) == (2, 2, {})
    assert (Journal().to_records(), own_journal.parent.exists()) == ([], False)


def test_a_hands_move_brings_the_whole_game_in_and_cells_then_go_on_with_it(connect, clock):
    page = connect(Game(2, 7))
    page.widget.game.play("1>5 7>8")
    page.press("hint", index=0)
    assert rows() == []
    page.play("deal")
    page.widget.game.deal()
    clock.advance(1)
    assert rows("move_count", "hints") == [(4, 1)]
    assert json.loads(Journal().load(1).to_json())["by"] == ["cell 2", "hand 1", "cell 1"]
    assert page.listed() == [("person", "unfinished", 4)]


def test_a_script_that_loads_a_game_does_not_change_it_but_a_hand_does(
    connect, restart, own_journal
):
    first = connect(Game(1, 0))
    first.play(WIN[:3])
    restart()
    content, page = own_journal.read_bytes(), connect(Journal().load(1))
    page.widget.game.play(WIN[3:6])
    page.widget._after_cell()
    assert (own_journal.read_bytes(), "error" in first.command("sync")) == (content, False)
    page.play(WIN[6:8])
    assert (rows("move_count"), len(page.listed())) == ([(8,)], 1)


@pytest.mark.parametrize("options", [{"journal": False}, {"toolbar": False}])
def test_some_boards_keep_nothing(connect, own_journal, options):
    page = connect(SpiderWidget(**options))
    page.play("deal")
    choose(page, "theme", "dark")
    lesson = connect(Tutorial(**options))
    lesson.play(lesson.widget.lesson.solution)
    assert not own_journal.parent.exists()


@pytest.mark.parametrize("host", ["voila", "marimo run", "a server"])
def test_an_apps_visitors_get_nothing_of_its_owners(
    connect, restart, monkeypatch, own_journal, host
):
    owner = connect(SpiderWidget())
    owner.play("deal")
    choose(owner, "language", "de")
    restart()
    content = own_journal.read_bytes()
    if host == "voila":
        monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    else:
        monkeypatch.setattr(notebook, "is_one_persons_process", lambda: False)
    if host == "marimo run":
        app = SimpleNamespace(mode="run")
        marimo = SimpleNamespace(running_in_notebook=lambda: True, app_meta=lambda: app)
        monkeypatch.setitem(sys.modules, "marimo", marimo)
    visitor = connect(SpiderWidget())
    assert (
        visitor.shown["notices"].get("earlier"),
        visitor.listed(),
        visitor.widget._settings,
    ) == (None, [], {})
    visitor.play("deal")
    choose(visitor, "language", "es")
    assert (own_journal.read_bytes(), "Spider, 1 Farbe" in repr(Game())) == (content, True)


def test_a_game_is_offered_only_where_no_other_deal_was_asked_for(connect, restart):
    connect(Game(2, 7)).play("deal")
    restart()
    offering = [SpiderWidget(), SpiderWidget(Game(4)), SpiderWidget(suits=2, seed=7)]
    others = [SpiderWidget(seed=7), SpiderWidget(disabled=True), SpiderWidget(toolbar=False)]
    assert {(x.state["notices"]["earlier"]["text"], x.move_count) for x in offering} == {
        ("2 suits, seed 7, with 1 move.", 0)
    }
    assert [x.state["notices"].get("earlier") for x in [*others, SpiderWidget(journal=False)]] == [
        None
    ] * 4


# One place at a time


@pytest.mark.parametrize("is_one_kernel", [True, False])
def test_the_former_board_says_that_it_is_out_of_date(connect, restart, clock, is_one_kernel):
    first = connect(Game(1, 0))
    first.play(WIN[:3])
    timers = dict(clock.waiting)
    if not is_one_kernel:
        restart()
        clock.waiting |= timers
    second, key = connect(SpiderWidget()), first.key(0)
    second.press("resume", key=key)
    clock.advance(0.1 if is_one_kernel else 2.1)
    assert first.snapshots[-1]["notices"]["taken"]["key"] == key
    second.play(WIN[3:5])
    assert first.command("deal")["error"] == "outdated"
    first.widget.game.deal()
    first.press("resume", key=key)
    assert (first.shown["notices"].get("taken"), first.widget.move_count, rows("move_count")) == (
        None,
        5,
        [(5,)],
    )
    assert second.command("deal")["error"] == "outdated"


def test_playing_on_as_another_game_leaves_the_first_where_it_is(connect):
    first = connect(Game(1, 0))
    first.play(WIN[:3])
    first.press("review")
    second = connect(SpiderWidget())
    second.press("resume", key=first.key(0))
    first.press("seek", to=1)
    first.play("deal")
    first.press("play_on")
    second.play(WIN[3:5])
    assert (first.widget.move_count, sorted(rows("move_count"))) == (2, [(2,), (5,)])


# spider-widget play


@pytest.mark.parametrize(
    "last",
    [
        lambda page: page.play(LOST_GAME),
        lambda page: (page.play("deal deal"), page.press("undo")),
        lambda page: (page.play("deal"), page.press("restart")),
        lambda page: page.press("new_game", suits=4, seed="99"),
        lambda page: (page.press("new_game", suits=1, seed="0"), page.play(WIN)),
        lambda page: page.press("open_text", text="0: 9S | 4H\n1: 5H"),
        lambda page: page.press("open_text", text="Spider v1: 2 suits, seed 7: 1>5"),
        lambda page: (
            page.play("deal deal"),
            page.press("review"),
            page.press("look", to=1),
            page.press("play_on"),
        ),
        lambda page: (
            setattr(page.widget, "strict", True),
            page.press("new_game", suits=1, seed=""),
        ),
    ],
)
def test_play_comes_back_to_exactly_what_was_on_the_table(connect, command, last):
    page = connect(Game(2, 21))
    last(page)
    before = rows("move_count", "undos", "hints")
    for _ in range(2):
        again = command()
        assert again.widget.game.to_json() == page.widget.game.to_json()
        assert again.shown["play"]["is_strict"] == page.shown["play"]["is_strict"]
    assert rows("move_count", "undos", "hints") == before


def test_play_keeps_even_its_first_deal_and_welcomes_until_something_is_done(command):
    first, second = command(), command()
    assert (second.widget.game.seed, second.shown["notices"].get("welcome")["title"]) == (
        first.widget.game.seed,
        "New to Spider?",
    )
    second.play("deal")
    assert command().shown["notices"].get("welcome") is None


def test_a_pasted_game_that_is_played_on_is_the_players_but_in_no_statistics(command):
    page = command()
    reply = page.press("open_text", text=f"Spider v1: 1 suit, seed 0: {' '.join(WIN[:90])}")
    page.play(WIN[90:92])
    page = command()
    for said in (reply["message"], page.shown["message"]):
        assert said.endswith("It was pasted in, so it does not count in your statistics.")
    assert SpiderWidget().state["notices"]["earlier"]["text"].endswith("with 92 moves.")
    page.play(WIN[92:])
    assert (rows("player", "outcome"), Journal().stats(1).played) == ([("shared", "won")], 0)


def test_a_bots_win_stays_a_bots_in_a_save_and_in_text(connect):
    autoplay(game := Game(1, 0), bots.greedy)
    for copy, player in (
        (Game.from_json(game.to_json()), "bot"),
        (Game.from_text(game.to_text()), "shared"),
    ):
        page = connect(copy)
        page.press("undo")
        page.play(game.moves[-1:])
        assert (page.shown["play"]["winner"], page.listed()[0][:2]) == ("helped", (player, "won"))
    assert Journal().stats(1).played == 0


# Lessons


def test_stars_from_every_door_are_in_one_place(connect, restart, tmp_path):
    learning = connect(Tutorial())
    learning.play(LESSONS[0].solution)
    learning.widget.go_to("python-move")
    exec(learning.widget.lesson.answer, {"tutorial": learning.widget})
    coached = connect(Game())
    coached.press("study", lesson="king")
    coached.play(LESSONS[7].solution)
    pupil = connect(Tutorial(CLUB, progress=tmp_path / "ada.json"))
    pupil.play("1>0")
    pupil.press("lesson", lesson=PUZZLES[0].id)
    pupil.play(PUZZLES[0].solution)
    restart()
    assert stars(connect(Game())) == {"rank": 3, "king": 3, PUZZLES[0].id: 3}
    assert Tutorial().passed == ("rank", "king", "python-move")
    assert list(json.loads((tmp_path / "ada.json").read_bytes())["lessons"]) == ["rank"]
    assert Tutorial(progress=tmp_path / "ben.json").passed == ()


def test_a_teachers_lesson_is_not_taken_for_another_of_the_same_id(connect, restart):
    connect(Tutorial(CLUB)).play("1>0")
    restart()
    other = Course([lesson_at("0: 3S; 1: 4H | 2S", {"turn_up": 1}, id="rank")])
    assert [Tutorial(each).passed for each in (CLUB, other, None)] == [("rank",), (), ()]


def test_learn_goes_on_from_the_lesson_that_was_left_open(connect, command):
    learning = connect(Tutorial())
    learning.press("lesson", lesson="suits")
    learning.press("lesson", lesson=PUZZLES[0].id)
    learning.press("study", lesson="king")
    page = command()
    assert page.press("learn")["data"]["next_lesson"] == Tutorial().lesson.id == "suits"
    assert (
        page.shown["notices"].get("welcome")["text"] == f"Your next lesson is: {LESSONS[4].title}."
    )
    page.press("lesson")
    page.play(LESSONS[4].solution)
    page = command()
    assert LESSONS[5].title in page.shown["notices"].get("welcome")["text"]
    for _ in range(3):
        page.press("new_game", suits=1, seed="")
        page.play("deal")
    assert command().shown["notices"].get("welcome") is None


def test_what_is_won_while_the_file_cannot_be_written_is_written_later(
    connect, clock, restart, monkeypatch
):
    page = connect(Game(2, 7))
    page.play("deal")
    with monkeypatch.context() as failing:
        failing.setattr(connection, "writing", lambda *_: open("/"))  # noqa: PTH123, SIM115
        page.play("deal")
        page.press("study", lesson="king")
        page.play(LESSONS[7].solution)
        assert "not being saved" in warning_in(page.shown)
        page.press("leave")
        assert (stars(page), page.listed()) == ({"king": 3}, [("person", "unfinished", 2)])
    clock.advance(2)
    restart()
    assert (warning_in(page.shown), Tutorial().passed, rows("move_count")) == (
        None,
        ("king",),
        [(2,)],
    )


# Settings


def test_settings_come_back_unless_python_gives_them_and_cells_follow_the_language(
    connect, restart
):
    page = connect(Game())
    for name, value in (
        ("language", "es"),
        ("coach", False),
        ("theme", "dark"),
        ("left_handed", True),
    ):
        choose(page, name, value)
    assert str(Game().why_not("0>10")).startswith("No existe")
    page.command("remember", name="theme", value="light", is_choice=False)
    page.command("remember", name="four_color", value=True, is_choice=False)
    assert page.command("remember", name="language", value="xx", is_choice=True)["error"]
    restart()
    tutorial = Tutorial()
    assert (tutorial.language, tutorial.coach, tutorial.theme) == ("es", False, "dark")
    assert (tutorial.four_color, tutorial._settings["left_handed"]) == (True, True)
    assert SpiderWidget(theme="light", language="de").theme == "light"
    in_german = dataclasses.replace(tutorial.lesson, language="de")
    assert Tutorial(Course([in_german])).language == "es"
    assert str(Game().why_not("0>10")).startswith("No existe")


# Files that will not do, and older ones


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        ("PRAGMA user_version = 9", "is from a newer release"),
        ("DROP TABLE games", "is damaged"),
        ("UPDATE games SET moves = '0>0'", "is damaged"),
        ("UPDATE settings SET value = '['", "is damaged"),
        (None, "is damaged"),
    ],
)
def test_a_bad_file_is_named_and_can_be_set_aside(command, own_journal, spoil, words):
    page = command()
    page.play("deal")
    choose(page, "theme", "dark")
    with closing(sqlite3.connect(own_journal)) as file:
        file.executescript(spoil) if spoil else own_journal.write_text("my notes")
    content, page = own_journal.read_bytes(), command()
    page.press("new_game", suits=2, seed="7")
    page.play("deal")
    page.press("restart")
    assert (
        f"{own_journal} {words}" in warning_in(page.shown),
        page.shown["warnings"][0]["actions"] == ("set_aside",),
    ) == (
        True,
        True,
    )
    page.press("resume", key=page.shown["notices"].get("earlier")["key"])
    assert page.press("list_games", limit=1)["data"]["where"] == warning_in(page.shown)
    assert own_journal.read_bytes() == content
    assert "spider.1.db" in page.press("set_aside")["message"]
    assert (warning_in(page.shown), own_journal.with_name("spider.1.db").read_bytes()) == (
        None,
        content,
    )
    assert "message" not in page.press("set_aside")
    page.play("deal")
    assert rows("seed", "move_count") == [(7, 2)]


def progress_file(path, last, **stars):
    lessons = {x: {"attempts": 2, "hints": 1, "mistakes": 0, "stars": n} for x, n in stars.items()}
    data = {"format": "spider-widget-progress", "version": 1, "lesson": last, "lessons": lessons}
    path.write_text(json.dumps(data))


def test_all_that_older_releases_kept_is_taken_over_once(
    connect, restart, monkeypatch, tmp_path, own_journal
):
    examples = tmp_path / "Spider Widget" / "examples"
    for folder in (examples, own_journal.parent):
        folder.mkdir(parents=True)
    (examples / "01_play.ipynb").touch()
    monkeypatch.setattr(places, "own_path", lambda: own_journal)
    monkeypatch.setattr(places, "examples_folder", lambda: examples.parent)
    monkeypatch.delenv(places.VARIABLE)
    shutil.copy(DATA / "journal_v3.db", own_journal)
    old = SpiderWidget(suits=4, seed=77, journal=examples / "spider.db")
    old.game.deal()
    old.close()
    progress_file(own_journal.with_name("spider_progress.json"), "rank", rank=1)
    progress_file(examples / "spider_progress.json", None, group=2)
    progress_file(examples / "my_progress.json", "king", rank=3)
    before = {
        x: x.read_bytes() for folder in (examples, own_journal.parent) for x in folder.iterdir()
    }
    games = [*(x["seed"] for x in Journal(DATA / "journal_v3.db").to_records()), 77]

    def check():
        restart()
        tutorial = Tutorial()
        first = tutorial.to_records()[0]
        assert (first["attempts"], first["stars"], tutorial.passed) == (4, 3, ("rank", "group"))
        assert (tutorial.lesson.id, rows("seed")) == ("king", [(seed,) for seed in games])
        assert len(Journal().mistakes()) == 1

    check()
    assert {path: path.read_bytes() for path in before} == before
    connect(Game(1, 5)).play("deal")
    games.append(5)
    check()
    Journal().delete(Journal().to_records()[-2]["id"])
    games.remove(77)
    old = SpiderWidget(suits=4, seed=78, journal=examples / "spider.db")
    old.game.deal()
    old.close()
    games.append(78)
    check()


def test_a_named_journal_takes_over_the_stars_beside_it_unless_they_are_damaged(
    connect, tmp_path, caplog
):
    progress_file(tmp_path / "a_progress.json", "king", rank=2)
    (tmp_path / "b_progress.json").write_text("my notes")
    pages = [connect(SpiderWidget(journal=tmp_path / name)) for name in ("a.db", "b.db")]
    assert [stars(page) for page in pages] == [{"rank": 2}, {}]
    assert "b_progress.json" in caplog.text
