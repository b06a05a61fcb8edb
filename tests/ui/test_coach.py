import random
from itertools import pairwise

import pytest

from spider_widget import Game, IllegalMoveError, SpiderWidget
from spider_widget.teach.course.rulebook import RULES
from spider_widget.teach.session.coach import MOST_REMARKS, QUIET_MOVES
from tests.support import A_DEAL, filled, game_at, with_hidden_cards_shuffled

SPLITTABLE = filled("0: 9S 8S 7S; 1: 9H")


def remark_after(text, moves):
    widget = SpiderWidget(game_at(text), coach=True)
    for move in moves.split():
        widget.game.play(move)
    return widget.state["play"]["coach"]


def test_a_refusal_gets_its_rule_and_a_lesson_only_with_the_coach_on(connect):
    page = connect(game_at("0: 9S 8H; 1: TS"))
    page.command("move", source=0, target=1, count=2)
    assert page.snapshots[-1]["play"]["coach"] is None
    page.deliver({"method": "update", "state": {"coach": True}})
    reply = page.command("send", source=0, count=2)
    assert page.snapshots[-1]["serial"] == reply["serial"]
    assert page.snapshots[-1]["play"]["coach"] == {
        "text": f"The rule: {RULES['group']}",
        "lesson": "mixed-suits",
    }
    with pytest.raises(IllegalMoveError):
        page.widget.game.deal()
    assert page.widget.state["play"]["coach"]["lesson"] == "lose"
    page.widget.game.move(0, 2)
    assert page.widget.state["play"]["coach"] is None


def test_the_lesson_opens_over_the_game_and_leaves_it_as_it_was(connect):
    page = connect(Game(2, 7))
    page.widget.game.move(1, 5)
    before = page.widget.state
    page.command("sync")
    page.command("study", lesson="king")
    move = {"board": "overlay", "revision": 0, "source": 3, "target": 4, "count": 1}
    assert "error" not in page.command("move", **move)
    assert page.widget._overlay["lesson"]["notice"]["actions"] == ("leave",)
    page.press("leave")
    assert page.messages[-2]["state"] == {"_overlay": None}
    assert page.command("study", lesson="no such lesson")["error"] == "bad_command"
    assert page.command("move", **move | {"revision": 1})["error"] == "stale"
    assert page.widget._overlay is None
    assert page.widget.state is before


def test_a_run_broken_for_nothing():
    assert remark_after(SPLITTABLE, "0>1")["text"].startswith("That parted 8♠–7♠ from the 9♠")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (filled("0: 9S 8S; 1: TS 9S"), "0>1"),
        (filled("0: 9S 8S; 1: 9H; 2: 3C | 8D"), "0>1"),
        (filled(f"0: 9S 8S; 1: ; stock: {A_DEAL}"), "0>1:1"),
        (filled("0: 9D 8S; 1: 9H"), "0>1"),
    ],
    ids=["onto its own suit", "to make room", "to fill a gap for the deal", "no run"],
)
def test_a_run_broken_for_a_reason(text, move):
    assert remark_after(text, move) is None


def test_a_deal_that_passes_over_a_useful_move():
    assert remark_after(filled(f"0: 3C | 8S; 1: 9H; stock: {A_DEAL}"), "deal") == {
        "text": "Before dealing, you could have moved 8♠ from column 0 onto 9♥ in column 1. "
        "The aim is to turn up a card in column 0.",
        "lesson": "tidy-before-deal",
    }
    assert remark_after(filled(f"stock: {A_DEAL}"), "deal") is None
    assert remark_after(filled(f"0: 9S 8S; 1: ; stock: {A_DEAL}"), "0>1:1 deal") is None


def test_it_never_nags():
    widget = SpiderWidget(Game(2, 3), coach=True)
    game, rng, said = widget.game, random.Random(0), []
    for number in range(400):
        game.play(rng.choice([m for m in game.legal_moves() if m.source is not None] or ["deal"]))
        if remark := widget.state["play"]["coach"]:
            said.append((number, remark["lesson"]))
            move = game.moves[-1]
            game.undo()
            game.redo()
            assert widget.state["play"]["coach"] is None
            game.undo()
            game.play(move)
            assert widget.state["play"]["coach"] is None
        if game.status != "playing":
            break
    assert 0 < len([n for n, lesson in said if lesson == "in-suit"]) <= MOST_REMARKS
    assert all(b[0] - a[0] >= QUIET_MOVES for a, b in pairwise(said))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_it_never_faults_a_hint(suits):
    widget = SpiderWidget(Game(suits, 1), coach=True)
    while hint := widget.game.hint():
        widget.game.play(hint.move)
        assert widget.state["play"]["coach"] is None


def test_it_sees_no_hidden_card():
    start = Game(2, 7).start
    texts = [with_hidden_cards_shuffled(start, random.Random(n)).to_text() for n in range(3)]
    first, *others = (remark_after(text, "deal") for text in texts)
    assert first
    assert others == [first, first]
