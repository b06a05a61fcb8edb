"""A deal for the whole class, pupils' attempts, and the live view of them."""

import dataclasses
import json
import shutil

import pytest

from spider_widget import Course, Game, Journal, Lesson, NotationError, Tutorial, autoplay, bots
from spider_widget.teach.course import class_folder, class_view, progress
from tests.support import DATA
from tests.ui.conftest import Page

COURSE = Course.load(DATA / "course_v2.toml")
UNLOCK, DEAL = COURSE.lessons


def pupil(folder, name, lesson=UNLOCK, moves=""):
    tutorial = Tutorial(COURSE, progress=folder / f"{name}.json")
    tutorial.go_to(lesson.id)
    if moves:
        tutorial.game.play(moves)
    return tutorial


@pytest.fixture(scope="module")
def win():
    autoplay(game := Game(1, 0), bots.greedy)
    return game.moves


def test_a_deal_is_saved_as_two_numbers_and_only_then_as_version_2(tmp_path):
    assert dataclasses.replace(DEAL, title="Deal 0").position == Game(1, 0).position
    assert repr(COURSE.check()) == "Proved 1 of 1 lesson. A whole game needs no proof."
    for course, version in ((COURSE, 2), (Course([UNLOCK]), 1)):
        course.save(tmp_path / "a.toml")
        assert Course.load(tmp_path / "a.toml").lessons == course.lessons
        assert (tmp_path / "a.toml").read_text("utf-8").startswith(f"version = {version}")
    assert "position" not in Lesson.from_deal(2, 7).to_toml()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("deal = 7", "Write it as in"),
        ("deal = { suits = 3, seed = 7 }", "suits"),
        ("deal = { suits = 2, seed = 7 }\npar = 90", "takes no 'par'"),
        ("goal = { win = true }", "has no 'position'"),
        ('nudge = "Say "deal" now."', "quotes inside it"),
        ("nudge = 'It's the 9♠.'", "quotes inside it"),
    ],
)
def test_slips_in_a_course_file(keys, message, tmp_path):
    (tmp_path / "a.toml").write_text(
        f'[[lesson]]\nid="a"\ntitle="A"\nprompt="A"\n{keys}\n', "utf-8"
    )
    with pytest.raises(NotationError, match=message):
        Course.load(tmp_path / "a.toml")


@pytest.mark.parametrize("answer", ["0>2 0>1", "0>2", "deal", "Move the eight first."])
def test_an_answer_that_is_no_python_is_pointed_out_and_costs_no_star(answer):
    course = Course([dataclasses.replace(UNLOCK, answer=answer)])
    assert course.check().to_records()[0]["verdict"] == "bad_answer"
    assert not Tutorial(course)._tutor.attempt.used_hands
    assert "Python" not in Tutorial(course).state["message"]


def test_an_answer_needs_an_example():
    lesson = dataclasses.replace(UNLOCK, answer="tutorial.game.play('0>2 0>1')")
    assert "needs an 'example'" in repr(Course([lesson]).check())
    assert Course([dataclasses.replace(lesson, example="tutorial.game")]).check()


def test_a_deal_is_a_game_that_is_resumed_and_ranked(tmp_path, win):
    pupil(tmp_path, "ada", DEAL, win[:30]).close()
    ada = Tutorial(COURSE, progress=tmp_path / "ada.json")
    assert (ada.lesson, ada.state["mode"], ada.game.moves) == (DEAL, "game", win[:30])
    ada.go_to(UNLOCK.id)
    ada.go_to(DEAL.id)
    ada.game.play(win[30:])
    ada.game.restart()
    ada.game.deal()
    pupil(tmp_path, "ben", DEAL, win[:-1])
    pupil(tmp_path, "cleo", DEAL, win[:3])
    autoplay(pupil(tmp_path, "dan", DEAL, win[:3]).game, bots.greedy)
    pupil(tmp_path, "dan", DEAL).game.undo()
    rows = COURSE.collect(tmp_path)
    found = [(x["rank"], x["runs"], x["stars"]) for x in rows if x["lesson"] == DEAL.id]
    assert found == [(1, 8, 3), (2, 7, 0), (3, 0, 0), (3, 0, 0)]
    assert (rows[1]["attempts"], rows[1]["move_count"]) == (2, 1)
    assert "#1" in rows._repr_html_()
    assert rows._marks()[1][4:7] == [3, 1, 8]
    next_week = dataclasses.replace(DEAL, deal={"suits": 1, "seed": 8}, position=None)
    rows = Course([next_week]).collect(tmp_path)
    assert {(x["rank"], x["stars"], x["move_count"]) for x in rows if x["title"]} == {(None, 0, 0)}


def test_a_pasted_game_of_the_deal_does_not_replace_a_pupils_own(tmp_path, win):
    page = Page(pupil(tmp_path, "eve", DEAL, win[:3]))
    (other := Game(1, 0)).play(win[:9])
    page.press("open_text", text=other.to_text())
    page.play(win[9:12])
    assert page.widget.lesson is None
    assert pupil(tmp_path, "eve", DEAL).game.moves == win[:3]


def test_without_a_file_the_journal_resumes_a_deal_and_has_it_once(tmp_path, win):
    for played in (0, 5):
        tutorial = Tutorial(Course([DEAL, UNLOCK]), journal=tmp_path / "a.db")
        tutorial.go_to(UNLOCK.id)
        tutorial.go_to(DEAL.id)
        assert tutorial.game.moves == win[:played]
        tutorial.game.play(win[played : played + 5])
        tutorial.close()
    assert [row["move_count"] for row in Journal(tmp_path / "a.db").to_records()] == [10]


def test_version_2_of_a_progress_file_opens_whole(tmp_path):
    shutil.copy(DATA / "progress_v2.json", tmp_path / "ada.json")
    rows = COURSE.collect(tmp_path)
    assert [(x["move_count"], x["rank"], x["last_active"][:4]) for x in rows] == [
        (2, None, "2027"),
        (3, 1, "2027"),
    ]
    Tutorial(COURSE, progress=tmp_path / "ada.json")
    assert json.loads((tmp_path / "ada.json").read_bytes()) == json.loads(
        (DATA / "progress_v2.json").read_bytes()
    )


def test_the_teacher_gets_an_attempt_and_hands_it_back(tmp_path):
    pupil(tmp_path, "ada", moves="2>1 0>3").game.undo()
    pupil(tmp_path, "ada", DEAL, "deal")
    rows = COURSE.collect(tmp_path)
    for lesson in COURSE.lessons:
        game = rows.game("ada", lesson.id)
        game.annotate("Too soon.")
        back = Game.from_text(game.to_text())
        assert (len(back.moves), back.notes[1].text) == (1, "Too soon.")
    with pytest.raises(ValueError, match="Did you mean 'ada'"):
        rows.game("Ada", UNLOCK.id)
    changed = dataclasses.replace(UNLOCK, position="0: 4H | 9S", solution=None, mistakes={})
    with pytest.raises(ValueError, match="no moves that fit"):
        Course([changed]).collect(tmp_path).game("ada", UNLOCK.id)


def tell(view, **message):
    view._on_message(None, message, [])
    return view._tiles.overview


def test_the_live_view_puts_the_stuck_first_and_finds_the_commonest_wrong_move(
    tmp_path, monkeypatch
):
    view = COURSE.watch(tmp_path)
    pupil(tmp_path, "ada", moves="0>3 0>1")  # not the solution, and just as short
    for name in ("ben", "cleo"):
        pupil(tmp_path, name, moves="1>3").game.undo()
    pupil(tmp_path, "dan", moves="2>1 1>2 2>1 1>2 2>1")
    seen = tell(view, type="refresh")
    assert [(x["pupil"], x["trouble"]) for x in seen["pupils"]] == [
        ("dan", "0 hints, 3 mistakes"),
        *((name, "") for name in ("ada", "ben", "cleo")),
    ]
    assert [x["words"] for x in seen["wrong"]] == ["2 pupils moved 10♠ to column 3"]
    assert "4♥" not in str(seen["pupils"][0])
    monkeypatch.setattr(class_view, "PAUSE_SECONDS", 0)
    assert tell(view, type="refresh")["summary"] == "4 pupils, of whom 3 may be stuck"

    tell(view, type="choose", pupil="dan", step=0)
    board = view.children[1]
    assert (board.game.position, board.caption) == (UNLOCK.position, UNLOCK.mistakes["2>1:1"])
    tell(view, type="choose", pupil="ada")
    assert (len(board.game.moves), board.marks) == (2, [])
    tell(view, type="choose")
    assert len(view.children) == 1


def test_stray_and_half_written_files_harm_nothing_and_only_changes_are_read(tmp_path, monkeypatch):
    for name in ("ada", "ben"):
        (tmp_path / name).mkdir()
        pupil(tmp_path / name, name, moves="0>2")
    monkeypatch.setattr(class_folder, "MAX_THINGS", 5)
    view, read = COURSE.watch(tmp_path), []
    monkeypatch.setattr(progress, "read", lambda x, real=progress.read: read.append(x) or real(x))
    (tmp_path / "ada" / "ada.json").write_text('{"format": "spider-wid')
    for n in range(9):
        (tmp_path / "ben" / f"a{n}.png").write_bytes(b"\xff")
    seen = tell(view, type="refresh")
    assert [(x["pupil"], x["words"][:6]) for x in seen["pupils"]] == [
        ("ada", "1 move"),
        ("ben", "1 move"),
    ]
    assert ([path.name for path in read], len(seen["unread"])) == (["ada.json"], 2)
    shutil.rmtree(tmp_path)
    assert tell(view, type="refresh")["pupils"] == []


def test_the_table_of_a_large_class_is_bounded(tmp_path):
    course = Course([dataclasses.replace(UNLOCK, id=f"n{n}") for n in range(200)])
    for n in range(150):
        shutil.copy(DATA / "progress_v1.json", tmp_path / f"{n}.json")
    assert len(course.collect(tmp_path)._repr_html_()) < 1_000_000
