"""What a student's search needs: the cards, several moves at once, keys and goals."""

import random

import pytest
from hypothesis import given

from spider_widget import (
    DEAL,
    Card,
    Course,
    Game,
    IllegalMoveError,
    Position,
    bots,
    evaluate,
)
from tests.support import A_DEAL, filled, game_at, games, with_hidden_cards_shuffled


def test_a_position_gives_every_card_in_the_order_of_play():
    game = game_at(filled("0: 2C 4H | 9S; 1: TS; stock: AH 2H 3H 4H 5H 6H 7H 8H 9H TH"))
    position = game.position
    assert position.hidden[:2] == ((Card(2, "C"), Card(4, "H")), ())
    assert position.columns == position.view.columns
    assert game.deal().cards == position.stock


@given(games())
def test_a_view_agrees_with_its_game_and_after_takes_what_play_does(game):
    assert (game.view.status, game.view.suits) == (game.status, game.suits)
    text = " ".join(map(str, game.moves))
    assert game.start.after(game.moves) == game.start.after(text) == game.position
    twin = with_hidden_cards_shuffled(game.position, random.Random(0))
    assert twin.view.key() == game.view.key()


def test_a_view_follows_each_plan_of_a_bot_to_the_win():
    game = Game(1, 0)
    view = game.view
    while plan := bots.greedy(view):
        steps = [game.deal() if m == DEAL else game.move(m.source, m.target, m.count) for m in plan]
        dealt = steps[-1].cards if plan[-1] == DEAL else ()
        shown = [*dealt, *(card for step in steps for card in step.turned_up)]
        assert view.reveals(plan) == bool(shown)
        view = view.after(plan, shown)
    assert view.status == "won"


def test_of_several_moves_the_one_that_is_refused_is_named():
    position = game_at("0: 9S 4H; 1: TS").position
    for ask in (position.after, position.view.after, position.view.reveals):
        with pytest.raises(IllegalMoveError, match=r"Move 2 of 2 \(1>0\)"):
            ask("0>2 1>0")


def test_children_that_differ_in_the_order_of_their_columns_share_a_key():
    position = game_at("0: 9S 4H; 1: KD 2C").position
    children = [position.after(move) for move in position.legal_moves()]
    assert len(set(children)) == 16
    assert len({child.key() for child in children}) == 2
    assert len({child.view.key() for child in children}) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("0: 4H | 9S", "0: 4H 9S"),
        ("0: 4H | 9S; 1: 5H | 8S", "0: 5H | 9S; 1: 4H | 8S"),
        (f"0: 9S; stock: AH {A_DEAL[3:]}", f"1: 9S; stock: AH {A_DEAL[3:]}"),
        ("0: 9S", f"0: 9S; stock: {A_DEAL}"),
    ],
)
def test_positions_that_play_differently_have_different_keys(first, second):
    assert game_at(first).position.key() != game_at(second).position.key()


def test_a_goal_is_met_by_the_last_move_of_each_puzzles_solution():
    for puzzle in Course.puzzles().lessons:
        nearly = puzzle.position.after(puzzle.solution[:-1])
        solved = nearly.after(puzzle.solution[-1])
        assert not puzzle.is_met(nearly)
        assert all(map(puzzle.is_met, (solved, solved.view, Game.from_position(solved))))
    with pytest.raises(TypeError, match="is_met takes a Position"):
        puzzle.is_met(Position)


def test_a_number_of_games_stands_for_the_first_seeds():
    report = evaluate(bots.random_bot, games=3, progress=False)
    assert [row["seed"] for row in report.to_records()] == [0, 1, 2]
    with pytest.raises(TypeError, match="not both"):
        evaluate(bots.greedy, seeds=range(100), games=3)
    with pytest.raises(ValueError, match="games must be from 1"):
        evaluate(bots.greedy, games=0)
