"""The expert, as the board uses it."""

import random
import time

from spider_widget import Game, Move, bots
from spider_widget.compiled import loading
from spider_widget.engine.hints.ideas import steps_in
from spider_widget.ui.screens.common import hints
from spider_widget.ui.screens.review import solver
from tests.support import A_DEAL, filled, game_at, with_hidden_cards_shuffled


def until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert condition()


def advised(connect, game):
    page = connect(game)
    page.widget.expert_hints = page.widget.coach = True
    until(lambda: "getting ready" not in page.command("hint", index=0)["message"])
    return page


def test_a_plan_is_cut_into_ideas():
    game = game_at(filled(f"0: 2C | 8S 7H; 1: 9D; 2: ; 3: QC 4H; 4: 5H; stock: {A_DEAL}"))

    def ideas(moves):
        plan = list(map(Move.parse, moves.split()))
        return [(len(step.moves), step.purpose) for step in steps_in(game.position._visible, plan)]

    assert ideas("3>4:1 0>2:1 0>1:1") == [
        (1, "Build 5♥–4♥ in one suit."),
        (2, "Turn up a card in column 0."),
    ]
    assert ideas("0>2:1 deal") == [(2, "Fill the empty column, and deal.")]


def test_following_the_hints_is_the_experts_own_game_and_the_coach_agrees(connect):
    page, twin = advised(connect, Game(2, 0)), Game(2, 0)
    longest = 0
    while twin.view.deals_left > 2:
        for move in bots.expert(twin.view):
            reply = page.command("hint", index=0)
            assert reply["message"].startswith("Expert's hint")
            assert reply["hint"] == "deal" if move.source is None else Move(**reply["hint"]) == move
            longest = max(longest, len(reply["plan"]))
            twin.play(move)
            page.widget.game.play(move)
            until(lambda: not page.widget.state["under_way"])
            assert page.widget.state["play"]["coach"] is None
    assert longest > 1


def test_its_advice_owes_nothing_to_hidden_cards(connect):
    def advice(seed):
        start = with_hidden_cards_shuffled(Game(2, 7).start, random.Random(seed))
        page = advised(connect, Game.from_position(start))
        hint = page.command("hint", index=0)["message"]
        page.command("deal")
        until(lambda: not page.widget.state["under_way"])
        return hint, page.widget.state["play"]["coach"]["text"]

    first = advice(0)
    assert first == advice(1)
    assert first[1].startswith(("Before dealing, the expert would have", "Move 1: Dealt"))


def test_watching_the_expert(connect, monkeypatch):
    monkeypatch.setattr(solver, "WATCHING_DELAY", 0)
    page = connect(game_at("0: KS..8S; 1: 7S | 3S..AS; 2: 6S..4S"))
    page.press("review", opening="watch")
    until(lambda: page.shown["remark"] == "The bot won.")
    assert "sees only what you see" in page.shown["solver"]["text"]


def test_until_it_is_ready_there_are_ordinary_hints(connect, monkeypatch):
    monkeypatch.setattr(hints, "is_loaded", lambda: False)
    page = connect(Game(2, 7))
    page.widget.expert_hints = True
    assert page.command("hint", index=0)["message"].endswith("The expert is still getting ready.")


def test_without_the_extra_there_are_ordinary_hints(connect, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    page = connect(Game(2, 7))
    page.widget.expert_hints = True
    message = page.command("hint", index=0)["message"]
    assert message.startswith("Hint (1 of")
    assert message.endswith("The expert needs the 'solver' extra.")
    page.press("review", opening="watch")
    assert 'pip install ".[solver]"' in page.shown["solver"]["text"]
