import pytest
from hypothesis import given, settings

from spider_widget import DEAL, Game, Move
from tests.support import A_DEAL, filled, game_at, games


def follow(game):
    """Play hints until there are none. Gives their reasons."""
    reasons, seen = [], set()
    while hint := game.hint():
        assert (game.position, hint) not in seen, "the hints went round in a circle"
        seen.add((game.position, hint))
        assert game.hint() == hint
        reasons.append(hint.reason)
        game.play(hint.move)
    return reasons


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "0: 4H | 9S",
            "Move 9♠ from column 0 into empty column 1. The aim is to turn up a card in column 0.",
        ),
        (
            "0: KS..3S; 1: 2S AS",
            "Move 2♠–A♠ from column 1 onto 3♠ in column 0. The aim is to complete a run of spades.",
        ),
        (
            filled(f"0: 2C 8S; 1: 9H; 2: 9S; stock: {A_DEAL}"),
            "Move 8♠ from column 0 onto 9♠ in column 2. The aim is to join 9♠–8♠ in one suit.",
        ),
        (
            filled(f"0: 9H 8S; 1: 9D; stock: {A_DEAL}"),
            "Deal from the stock: no move on the table looks useful.",
        ),
    ],
)
def test_a_hint_gives_its_reason(text, reason):
    assert game_at(text).hint().reason == reason


def test_a_hint_takes_several_steps_through_an_empty_column():
    game = game_at(filled("0: 2C | 9S 8H; 1: TS; 2:"))
    assert follow(game)[:2] == [
        "Move 8♥ from column 0 into empty column 2. This is step 1 of 2. "
        "The aim is to turn up a card in column 0.",
        "Move 9♠ from column 0 onto 10♠ in column 1. This is step 2 of 2. "
        "The aim is to turn up a card in column 0.",
    ]


def test_hints_split_runs_to_fill_the_columns_and_deal():
    game = game_at("0: KS..6S; 1: KS..6S; stock: 5S..AS 5S..AS")
    assert game.dead_end is None
    assert "fill the empty columns, so that you can deal" in follow(game)[0]
    assert game.moves[8] == DEAL
    assert game.status == "won"


def test_hints_do_not_complete_a_run_that_would_strand_the_stock():
    game = game_at(f"0: KS..2S; 1: AS; stock: {A_DEAL}")
    while game.view.deals_left:
        game.play(game.hint().move)
    assert game.view.completed == ()


def test_the_best_hint_comes_first_and_the_stock_last():
    game = game_at(filled(f"0: 2C | 8S; 1: 9H; 2: 9S; stock: {A_DEAL}"))
    assert [hint.move for hint in game.hints()] == [Move(0, 2, 1), Move(0, 1, 1), DEAL]


@pytest.mark.parametrize("seed", range(3))
def test_hints_win_one_suit_games(seed):
    game = Game(1, seed)
    follow(game)
    assert game.status == "won"


@pytest.mark.slow
@settings(max_examples=15)
@given(games())
def test_hints_are_legal_and_distinct_and_come_to_an_end(game):
    moves = [hint.move for hint in game.hints()]
    assert len(set(moves) & set(game.legal_moves())) == len(moves)
    follow(game)
    assert game.dead_end or not game.view.deals_left
