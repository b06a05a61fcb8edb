"""The solver, as the board uses it."""

import json
import threading
import time

import pytest

from spider_widget import Game, Solution, solve
from spider_widget.compiled import loading
from spider_widget.compiled.cancelling import cancel_event, on_compile
from spider_widget.solver.solution import SolveStatus
from spider_widget.ui.screens.common import solver
from spider_widget.ui.screens.play import solver as in_play
from spider_widget.ui.screens.review import solver as in_review
from tests.support import game_at

# The deal needs ten cards, so completing the spades first (1>0) loses.
TRAP = "0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH"


def answer(page):
    deadline = time.monotonic() + 120
    while page.shown["solver"]["working_on"] and time.monotonic() < deadline:
        time.sleep(0.01)
    return page.shown["solver"]


@pytest.fixture
def endless(monkeypatch):
    """Stands in for a search that runs until it is cancelled."""
    ended = threading.Event()

    def search(*_):
        on_compile.get()()
        cancel_event.get().wait(60)
        ended.set()
        return Solution(SolveStatus.UNSOLVABLE)

    for module, name in (solver, "solve"), (in_review, "review"), (in_play, "winnable_seed"):
        monkeypatch.setattr(module, name, search)
    return ended


def test_can_i_still_win_gives_no_move_away(connect):
    page = connect(Game(4, 1))
    assert page.widget.state["solver"]["text"] == ""
    page.command("can_win")
    assert answer(page)["text"].startswith("Yes. Looking at the hidden cards")
    assert ">" not in json.dumps(page.messages[1:])
    assert page.widget.game.moves == ()
    page.widget.game.deal()
    assert page.widget.state["solver"]["text"] == ""


def test_show_me_plays_the_win_out(connect, monkeypatch):
    monkeypatch.setattr(in_review, "WATCHING_DELAY", 0)
    page = connect(game_at(TRAP))
    page.press("review", opening="show")
    deadline = time.monotonic() + 120
    while page.shown["status"] != "won" and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (page.shown["review"]["winner"], page.widget.game.moves) == ("solver", ())
    assert "by looking at the hidden cards" in answer(page)["text"]


def test_only_a_proof_is_a_no(connect, monkeypatch):
    page = connect(game_at(TRAP))
    page.widget.game.move(1, 0)
    page.press("review", opening="show")
    assert answer(page)["text"].startswith("No. The solver has proved")
    monkeypatch.setattr(solver, "TIME_LIMIT", 0)
    monkeypatch.setattr(in_review, "HINDSIGHT_SECONDS", 0)
    page = connect(Game(4, 1))
    page.widget.game.deal()
    page.press("review")
    for question in ("show", "hindsight"):
        page.press(question)
        assert "but there may" in answer(page)["text"]


def test_hindsight_marks_the_slip_and_speaks_only_there(connect):
    page = connect(game_at(TRAP))
    page.widget.game.play("2>3:1 1>0 2>4:1")
    page.press("review")
    page.press("hindsight")
    found = answer(page)
    assert (page.shown["review"]["last_win"], page.shown["marks"]) == (1, [])
    assert "Move 2 (A♠ from column 1 onto 2♠ in column 0) lost it." in found["text"]
    page.press("look", to=0)
    assert (answer(page)["text"], page.shown["review"]["last_win"]) == ("", 1)
    page.press("look", to=1)
    assert (answer(page)["text"], page.shown["review"]["notice"]) == (found["text"], None)
    page.press("move", **page.shown["marks"][0]["move"])
    assert (answer(page)["text"], page.shown["marks"]) == ("", [])
    assert solve(page.widget._presenter.stack.overlay.screen.game).status == "solved"
    assert len(page.widget.game.moves) == 3
    page.widget.close()


@pytest.mark.parametrize("ending", ["cancel", "leave"])
def test_hindsight_goes_on_while_the_player_looks_about(connect, endless, ending):
    page = connect(Game(2, 7))
    page.play("1>5")
    page.press("review")
    page.press("hindsight")
    page.press("undo")
    assert page.shown["solver"]["working_on"] == "hindsight"
    page.press(ending)
    assert endless.wait(30)
    page.widget.close()


def test_a_question_stops_a_playback_that_has_moved_on(connect, endless):
    page = connect(Game(2, 7))
    page.widget.replay("1>5", delay=600)
    assert "error" not in page.command("can_win", revision=-1)
    assert page.widget.state["playback"] is None
    page.widget.close()


def test_a_winnable_new_game(connect):
    page = connect(Game(1, 0))
    page.command("deal_winnable", suits=4)
    answer(page)
    game = page.widget.game
    assert (game.suits, page.widget.state["remark"][:20]) == (4, "This deal can be won")
    assert solve(game, 60).status == "solved"
    assert page.command("deal_winnable", suits=3)["error"] == "bad_command"


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "can_win"},
        {"kind": "deal_winnable", "suits": 2},
    ],
    ids=["solve", "deal"],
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
    said = {"cancel": "Stopped.", "move": solver._DROPPED, "close": ""}[ending]
    assert answer(page)["text"] == said
    assert bool(page.widget.state["remark"]) == bool(said and command["kind"] == "deal_winnable")
    assert page.widget.game.seed == 7


def test_without_the_extra_the_controls_say_how_to_get_it(connect, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    page = connect(Game(2, 7))
    page.command("can_win")
    reply = page.command("deal_winnable", suits=1)
    for text in (answer(page)["text"], answer(page)["missing"], reply["message"]):
        assert 'pip install ".[solver]"' in text
    assert page.widget.game.seed == 7
