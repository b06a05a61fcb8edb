"""A game on another screen, as people type it and follow it."""

import pytest

from spider_widget import Game, IllegalMoveError, NotationError, Position, View

GAME = Game(2, 7)
COLUMNS = GAME.view.to_text().replace("deals: 5\n", "")


@pytest.mark.parametrize(
    "ending",
    [
        "deals left: 5",
        "Deals  Left : 5",
        "stock: 5",
        "stock: 50",
        "deals\N{FULLWIDTH COLON}5",
        "deals: 5\ncompleted: none",
        "deals: 5\ncompleted: 0",
        "deals: 5\nRuns completed: None",
    ],
)
def test_the_usual_ways_to_count_the_stock_and_the_runs(ending):
    assert View.from_text(COLUMNS + ending) == GAME.view


def test_a_position_may_say_that_it_has_no_stock_or_runs():
    text = "0\N{FULLWIDTH COLON}KS\nstock: 0\ncompleted: none"
    assert Position.from_text(text) == Position.from_text("0: KS")


def test_a_number_of_runs_does_not_say_their_suits():
    with pytest.raises(NotationError, match="Write S, H, D or C for each completed run"):
        View.from_text(COLUMNS + "deals: 5\ncompleted: 1")


def test_a_deck_that_rests_on_one_card_is_queried():
    mistyped = GAME.view.to_text().replace("KS", "KD")
    with pytest.warns(UserWarning, match="4 suits, only because of the K♦") as caught:
        view = View.from_text(mistyped)
    assert (caught[0].filename, View.from_text(mistyped, suits=4)) == (__file__, view)


def test_a_view_follows_a_plan_of_several_moves_and_a_deal():
    game = GAME.copy()
    steps = [game.move(1, 5), game.move(7, 8), game.deal()]
    shown = [*steps[0].turned_up, *steps[1].turned_up, *steps[2].cards]
    assert GAME.view.after("1>5 7>8 deal", shown) == game.view
    with pytest.raises(ValueError, match="Those moves show 12 hidden cards, in the order"):
        GAME.view.after("1>5 7>8 deal", shown[:-1])
    with pytest.raises(IllegalMoveError, match=r"Move 2 of 2 \(0>9\)"):
        GAME.view.after("1>5 0>9", shown[0])
