"""Views that can be typed, played on and sampled."""

import dataclasses
import random
from collections import Counter

import numpy as np
import pytest

import spider_widget
from spider_widget import DEAL, Card, Game, IllegalMoveError, Move, NotationError, Position, View
from tests.support import ROOT, WON_GAMES, filled, game_at


@pytest.mark.parametrize("record", WON_GAMES, ids=lambda record: record["suits"])
def test_a_view_follows_a_whole_game_and_survives_text(record):
    game = Game(record["suits"], record["seed"])
    view = game.view
    for move in record["moves"].split():
        parsed = Move.parse(move)
        step = (
            game.deal() if parsed == DEAL else game.move(parsed.source, parsed.target, parsed.count)
        )
        shown = (step.cards if move == "deal" else ()) + step.turned_up
        assert view.reveals(move) == bool(shown)
        view = view.after(move, shown)
        assert view == game.view == View.from_text(view.to_text()) == view.sample().view


def test_a_deal_that_completes_a_run_shows_an_eleventh_card():
    dealt = "AS 2H 3H 4H 5H 6H 7H 8H 9H TH"
    game = game_at(filled(f"0: 4D | KS..2S; stock: {dealt}"))
    view = game.view
    with pytest.raises(ValueError, match="shows 11 hidden cards: the ten dealt"):
        view.after("deal", dealt)
    game.deal()
    assert view.after("deal", f"{dealt} 4♦") == game.view


@pytest.mark.parametrize(
    ("move", "shown", "message"),
    [
        ("0>1", (), r"shows 1 hidden card.*view\.sample\(\)"),
        ("0>1", "4H 4H", "but shown has 2"),
        ("0>1", Card(5, "H"), "5♥, but no more of those are hidden"),
        ("1>2", ["4H"], "shows no hidden card"),
        ("0>1", 4, "shown must be cards"),
    ],
)
def test_the_wrong_cards_shown(move, shown, message):
    with pytest.raises((TypeError, ValueError), match=message):
        game_at("0: 4H | 9S; 1: TS").view.after(move, shown)


def test_an_illegal_move_is_refused():
    view = game_at("0: 4H | 9S; 1: TS").view
    for ask in (view.after, view.reveals):
        with pytest.raises(IllegalMoveError):
            ask("1>0")


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, np.random.RandomState])
def test_every_placing_is_equally_likely(make):
    view, rng = game_at("0: AS 2S | KS; 1: 3S | KH").view, make(0)
    counts = Counter(view.sample(rng) for _ in range(3000))
    assert len(counts) == 6
    assert all(430 < count < 570 for count in counts.values())


def test_a_seed_gives_one_sample():
    view = Game(4, 1).view
    assert view.sample(5) == view.sample(np.int64(5)) != view.sample(6)
    with pytest.raises(TypeError, match="rng must be"):
        view.sample("5")


SAMPLE = (ROOT / "tests/data/view_v1.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        SAMPLE.replace("|", ""),
        SAMPLE.replace("??", "?").lower(),
        SAMPLE.replace("?? ", "??, ").replace("\n", "  # a note\r\n"),
        Game(2, 7).position.to_text(),
    ],
)
def test_ways_of_typing_a_view(text):
    assert View.from_text(text) == View.from_text(text, suits=2) == Game(2, 7).view


def test_the_deck_has_the_suits_that_the_text_uses():
    one = Game(1, 0).view.to_text()
    assert {card.suit for card in View.from_text(one.replace("S", "H")).unseen} == {"H"}
    two = View.from_text(one, suits=2)
    assert ({card.suit for card in two.unseen}, View.from_text(two.to_text())) == ({"S", "H"}, two)


@pytest.mark.parametrize(
    ("text", "suits", "message"),
    [
        (SAMPLE.replace("?? ", "", 1), None, "103 cards.*94 are not named.*stand for 93"),
        (SAMPLE.replace("?? ", "?? ?? ", 1), None, "105 cards"),
        (SAMPLE, 1, "cards of 2 suits, but suits is 1"),
        ("0: ?? | 9S 9S 9S", 4, "9♠ 3 times, but a deck of 4 suits has 2 of each"),
        ("0: KS\ncompleted: S S S S S S S", 1, r"12 are not named \(A♠ 2♠"),
        ("0: ?? | 9S\nunseen: 4H 5H", None, "lists 2 cards.*stand for 1"),
        ("0: ?? ??", None, "always face up"),
        ("0: 9S ??", None, "Line 1: Write every '\\?\\?' first"),
        ("0: ???? | 9S", None, "spaces between"),
        ("0: 8S ## ## | 9S", None, "Write '\\?\\?' for a face-down card"),
        ("0: 9S\ndeals: 6", None, "from 0 to 5"),
        ("0: 9S\nstock: ??", None, "with 'deals:'"),
    ],
)
def test_text_that_does_not_add_up(text, suits, message):
    with pytest.raises(NotationError, match=message):
        View.from_text(text, suits)


def test_a_position_points_view_text_to_the_view():
    with pytest.raises(NotationError, match=r"use View\.from_text"):
        Position.from_text(SAMPLE)


def test_no_public_value_can_be_changed():
    classes = [getattr(spider_widget, name) for name in spider_widget.__all__]
    values = [each for each in classes if isinstance(each, type) and dataclasses.is_dataclass(each)]
    assert View in values
    for cls in values:
        with pytest.raises(AttributeError, match="cannot"):
            object.__new__(cls).memory = 1
