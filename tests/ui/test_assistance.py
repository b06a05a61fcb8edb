"""The solver, as the board uses it."""

import json
import threading
import time

import pytest

from spider_widget import Game, Move, Review, Solution, solve
from spider_widget.compiled import loading
from spider_widget.solver.solution import SolveStatus
from spider_widget.ui.features import assistance
from tests.support import game_at

# The deal needs ten cards, so completing the spades first (1>0) loses.
TRAP = "0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH"


def answer(page):
    deadline = time.monotonic() + 120
    while page.widget.state["solver"]["working_on"] and time.monotonic() < deadline:
        time.sleep(0.01)
    return page.widget.state["solver"]


@pytest.fixture
def endless(monkeypatch):
    """Stands in for a search that runs until it is cancelled."""
    ended = threading.Event()

    def search(*_, control):
        control.on_compile()
        control.cancel.wait(60)
        ended.set()
        return Solution(SolveStatus.UNSOLVABLE)

    for name in ("solve_cancellable", "review_cancellable", "winnable_seed_cancellable"):
        monkeypatch.setattr(assistance, name, search)
    return ended


def test_can_i_still_win_gives_no_move_away(connect):
    page = connect(Game(4, 1))
    assert page.widget.state["solver"]["text"] == ""
    page.command("ask", question="can_win")
    assert answer(page)["text"].startswith("Yes. Looking at the hidden cards")
    assert ">" not in json.dumps(page.messages[1:])
    assert page.widget.game.moves == ()
    page.widget.game.deal()
    assert page.widget.state["solver"]["text"] == ""


def test_show_me_plays_the_win_out(connect, monkeypatch):
    monkeypatch.setattr(assistance, "WATCHING_DELAY", 0)
    page = connect(game_at(TRAP))
    page.command("ask", question="show")
    deadline = time.monotonic() + 120
    while page.widget.status != "won" and time.monotonic() < deadline:
        time.sleep(0.01)
    assert page.widget.status == "won"
    assert "by looking at the hidden cards" in answer(page)["text"]


def test_only_a_proof_is_a_no(connect, monkeypatch):
    page = connect(game_at(TRAP))
    page.widget.game.move(1, 0)
    page.command("ask", question="show")
    assert answer(page)["text"].startswith("No. The solver has proved")
    monkeypatch.setattr(assistance, "TIME_LIMIT", 0)
    monkeypatch.setattr(assistance, "REVIEW_TIME_LIMIT", 0)
    page = connect(Game(4, 1))
    page.widget.game.deal()
    for question in ("can_win", "review"):
        page.command("ask", question=question)
        assert "but there may" in answer(page)["text"]


def test_a_review_marks_the_slip_until_the_player_goes_another_way(connect):
    page = connect(game_at(TRAP))
    game = page.widget.game
    game.play("2>3:1 1>0 2>4:1")
    page.command("ask", question="review")
    found = answer(page)
    assert (found["mark"], found["arrow"]) == (1, None)
    assert "Move 2 (A♠ from column 1 onto 2♠ in column 0) lost it." in found["text"]
    page.command("seek", to=1)
    page.command("ask", question="can_win")
    assert (answer(page)["text"][:3], answer(page)["mark"]) == ("Yes", 1)
    page.command("move", **answer(page)["arrow"])
    assert answer(page)["mark"] is None
    assert solve(game).status == "solved"


def test_a_proved_loss_goes_with_the_moves_that_it_was_about(connect, monkeypatch):
    page = connect(Game(2, 7))
    game = page.widget.game
    game.play("1>5 7>8 deal")
    found = Review(3, 0, game.moves[0], (Move(1, 9, 1),), lost_from=3, seconds=0, _examined=())
    monkeypatch.setattr(assistance, "review_cancellable", lambda *_, control: found)
    page.command("ask", question="review")
    assert "After move 3 there is none." in answer(page)["text"]
    game.seek(1)
    assert answer(page)["text"]
    game.deal()
    assert (answer(page)["text"], answer(page)["mark"]) == ("", 0)


def test_a_question_stops_a_playback_that_has_moved_on(connect, endless):
    page = connect(Game(2, 7))
    page.widget.replay("1>5", delay=600)
    assert "error" not in page.command("ask", question="can_win", revision=-1)
    assert page.widget.state["playback"] is None
    page.widget.close()


def test_a_winnable_new_game(connect):
    page = connect(Game(1, 0))
    page.command("new_game", suits=4, seed="", winnable=True)
    answer(page)
    game = page.widget.game
    assert (game.suits, page.widget.state["remark"][:20]) == (4, "This deal can be won")
    assert solve(game, 60).status == "solved"
    assert page.command("new_game", suits=3, seed="", winnable=True)["error"] == "bad_command"


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "ask", "question": "can_win"},
        {"kind": "ask", "question": "review"},
        {"kind": "new_game", "suits": 2, "seed": "", "winnable": True},
    ],
    ids=["solve", "review", "deal"],
)
@pytest.mark.parametrize("ending", ["cancel", "move", "close"])
def test_a_search_never_holds_up_the_board_and_can_be_ended(connect, endless, command, ending):
    page = connect(Game(2, 7))
    page.command(**command)
    assert "hint" in page.command("hint", index=0)
    assert page.widget.state["solver"]["working_on"]
    if ending == "close":
        page.widget.close()
    else:
        page.command(ending, source=1, target=5, count=1)
    assert endless.wait(30)
    assert answer(page)["text"] == (assistance._DROPPED if ending == "move" else "Stopped.")
    assert bool(page.widget.state["remark"]) == (command["kind"] == "new_game")
    assert page.widget.game.seed == 7


def test_without_the_extra_the_controls_say_how_to_get_it(connect, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    page = connect(Game(2, 7))
    page.command("ask", question="can_win")
    reply = page.command("new_game", suits=1, seed="", winnable=True)
    for text in (answer(page)["text"], answer(page)["missing"], reply["message"]):
        assert 'pip install ".[solver]"' in text
    assert page.widget.game.seed == 7
