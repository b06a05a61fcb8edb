import json
import time

import pytest

from spider_widget import Course, IllegalMoveError, Tutorial, autoplay
from spider_widget.ui.screens.lesson import screen
from tests.support import lesson_at


@pytest.fixture
def study(connect):
    def open_at(lesson_id, course=None):
        page = connect(Tutorial(course))
        page.widget.go_to(lesson_id)
        return page

    return open_at


def notice(page):
    return page.widget.state["lesson"]["notice"]


def tally(page):
    [row] = [row for row in page.widget.to_records() if row["lesson"] == page.widget.lesson.id]
    return row["attempts"], row["hints"], row["mistakes"], row["stars"]


def test_it_starts_at_the_first_lesson_and_keeps_one_game():
    tutorial = Tutorial()
    game, heard = tutorial.game, []
    tutorial.observe(lambda change: heard.append(change.new), ["passed", "lesson"])
    assert (tutorial.lesson.id, tutorial.passed, tutorial.course) == ("rank", (), Course.builtin())
    assert repr(tutorial).startswith("One rank higher: Spider is about")
    game.move(6, 3)
    tutorial.go_to("king")
    assert heard == [("rank",), tutorial.lesson]
    assert tutorial.game is game
    assert game.position == tutorial.lesson.position
    with pytest.raises(ValueError, match=r"'kings' is not a known lesson\. Did you mean 'king'"):
        tutorial.go_to("kings")
    with pytest.raises(TypeError, match=r"Use Course\.load"):
        Tutorial("course.toml")
    with pytest.raises(ValueError, match="lesson 'test' does not reach its goal"):
        Tutorial(Course([lesson_at("0: 2C | 9S 8H", {"turn_up": 1}, solution="0>1")]))


def test_going_to_a_lesson_closes_the_coachs(study):
    page = study("rank")
    page.command("study", lesson="king")
    page.widget.go_to("suits")
    assert {"_overlay": None} in [message.get("state") for message in page.messages]


@pytest.mark.parametrize(
    ("moves", "stars"),
    [("4>5 5>7", 3), ("4>0 5>7 0>7", 2), ("4>0 0>1 5>7 1>7", 2), ("4>0 0>1 1>0 5>7 0>7", 1)],
)
def test_any_solution_passes_and_par_earns_the_stars(study, moves, stars):
    page = study("wrong-rank")
    page.widget.game.play(moves + " 7>0:1")
    assert notice(page)["stars"] == stars
    page.widget.game.restart()
    page.widget.game.play("4>0 0>1 1>0 5>7 0>7")
    assert tally(page) == (2, 0, 0, stars)


def test_the_invited_try_is_no_mistake_but_another_is(study):
    page = study("king")
    assert page.widget.state["marks"][0]["move"] == {"source": 3, "target": 5, "count": 1}
    assert tally(page) == (0, 0, 0, 0)
    with pytest.raises(IllegalMoveError):
        page.widget.game.move(3, 5)
    assert not page.widget.state["lesson"]["is_trying"]
    assert "a King goes on no card" in notice(page)["text"]
    assert tally(page) == (1, 0, 0, 0)
    page.command("move", source=3, target=5, count=1)
    assert (notice(page)["title"], tally(page)) == ("Not allowed", (1, 0, 1, 0))


def test_a_goal_out_of_reach_is_said_once_and_undone_by_undo(study):
    page = study("order")
    page.widget.game.play("1>5")
    page.widget.game.play("3>5")
    assert (notice(page)["kind"], notice(page)["actions"]) == ("stuck", ("undo", "retry"))
    assert "locked the 8♠" in notice(page)["text"]
    assert "Take back a move" in page.command("hint", index=0)["message"]
    page.widget.game.seek(0)
    assert notice(page) is None
    page.widget.game.seek(2)
    assert (notice(page)["kind"], tally(page)) == ("stuck", (1, 0, 1, 0))


def test_a_few_cards_are_no_dead_end(study):
    page = study("rank")
    page.command("move", source=6, target=0, count=1)
    assert page.command("undo")["message"] == "Took back move 1."
    assert (page.widget.state["dead_end"], notice(page)) == (None, None)


def test_hints_come_in_grades_and_the_solution_passes_nothing(study, monkeypatch):
    monkeypatch.setattr(screen, "SOLUTION_DELAY", 0)
    page = study("two-gaps")
    page.command("hint", index=0)
    assert (notice(page)["text"], page.widget.state["marks"] or None) == (
        page.widget.lesson.nudge,
        None,
    )
    page.command("move", source=2, target=5, count=1)
    reply = page.command("hint", index=0)
    assert page.widget.state["marks"][0]["move"] == {"source": 2, "target": 4, "count": 1}
    assert reply["message"].startswith("Move 8♥ from column 2 into empty column 4.")
    page.command("hint", index=1)
    deadline = time.monotonic() + 10
    while page.widget.move_count < 5 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert page.widget.game.moves == page.widget.lesson.solution
    assert (notice(page)["title"], tally(page)) == ("That was the solution", (1, 3, 0, 0))
    page.widget.game.undo()
    page.widget.game.play(page.widget.lesson.solution[-1])
    assert page.widget.passed == ()
    page.widget.game.seek(0)
    page.widget.game.play(page.widget.lesson.solution)
    assert tally(page) == (2, 3, 0, 3)


def test_arrows_lead_to_the_goal_from_off_the_beaten_track(study):
    page = study("endgame-full-table")
    page.widget.game.play("8>3 4>6 7>9")
    page.command("hint", index=0)
    for _ in range(40):
        page.command("hint", index=0)
        if marks := page.widget.state["marks"]:
            page.command("move", **marks[0]["move"])
    assert page.widget.status == "won"


def test_a_scripting_lesson_played_by_hand_earns_one_star(study):
    page = study("python-move")
    page.command("move", source=2, target=6, count=1)
    assert (notice(page)["stars"], notice(page)["actions"]) == (1, ("retry", "next"))
    page.widget.game.undo()
    page.widget.game.move(2, 6)
    assert notice(page)["stars"] == 3


def test_the_end_leads_into_a_real_game_with_the_coach(study):
    page = study("python-sample")
    autoplay(page.widget.game, lambda view: page.widget.lesson.solution, page.widget.lesson.par)
    assert (notice(page)["actions"], page.widget.state["play"]) == (("real_game",), None)
    page.command("real_game")
    tutorial = page.widget
    assert (tutorial.lesson, tutorial.game.suits, tutorial.game.view.deals_left) == (None, 1, 5)
    assert "hint" in page.command("hint", index=0)
    page.command("move", source=0, target=1, count=2)
    assert tutorial.state["play"]["coach"]["lesson"] == "turn-up"
    chapters = page.command("learn")["data"]["lessons"]
    assert [lesson["stars"] for lesson in chapters[3]["lessons"]] == [0] * 8 + [3]
    assert page.command("lesson", lesson="nonsense")["error"] == "bad_command"
    page.command("lesson", lesson="king")
    assert tutorial.lesson.id == "king"


def test_the_page_gets_no_hidden_card_and_no_solution(study):
    def sent(hidden, solution):
        lesson = lesson_at(f"0: {hidden} | 9S; 1: TS", {"turn_up": 1}, solution=solution)
        page = study("test", Course([lesson]))
        page.command("learn")
        return json.dumps([page.widget.state, page.messages[-1], repr(page.widget), repr(lesson)])

    assert sent("2C 5D", "0>1") == sent("5D 2C", "0>2")


def test_a_hint_that_proves_the_goal_out_of_reach_says_so(connect):
    page = connect(Tutorial(Course.puzzles()))
    for puzzle in Course.puzzles().lessons:
        page.widget.go_to(puzzle.id)
        page.widget.game.play(next(iter(puzzle.mistakes)))
        if notice(page)["kind"] != "stuck":
            break
    page.command("hint", index=0)
    assert page.command("hint", index=1)["message"].startswith("No hint can help")
    assert notice(page)["kind"] == "stuck"
