"""Each rule in docs/reference/rules.md, and the cases that are easy to get wrong."""

from collections import Counter

import pytest

from spider_widget import DEAL, Card, Game, IllegalMoveError, Move, RefusalCode
from tests.support import A_DEAL, column, filled, game_at


def test_goal_is_all_eight_runs():
    game = game_at("0: KS..2S; 1: AS; 2: KS..2S; 3: AS; completed: S S S S S S")
    game.move(1, 0)
    assert game.status == "playing"
    game.move(3, 2)
    assert game.status == "won"
    assert game.view.completed == ("S",) * 8


def test_layout():
    view = Game(4, 1).view
    assert view.face_down == (5, 5, 5, 5, 4, 4, 4, 4, 4, 4)
    assert [len(cards) for cards in view.columns] == [1] * 10
    assert (view.deals_left, len(view.unseen), view.completed) == (5, 94, ())


@pytest.mark.parametrize(("suits", "letters"), [(1, "S"), (2, "SH"), (4, "SHDC")])
def test_suits(suits, letters):
    view = Game(suits, 3).view
    cards = Counter(view.unseen) + Counter(card for cards in view.columns for card in cards)
    assert cards == {Card(rank, suit): 8 // suits for rank in range(1, 14) for suit in letters}


@pytest.mark.parametrize("suit", "SHDC")
@pytest.mark.parametrize("rank", range(1, 14))
def test_a_card_goes_only_on_the_next_rank_of_any_suit(rank, suit):
    allowed = [
        onto
        for onto in range(1, 14)
        if game_at(f"0: {Card(rank, 'S')}; 1: {Card(onto, suit)}").why_not("0>1") is None
    ]
    assert allowed == ([] if rank == 13 else [rank + 1])


def test_a_group_moves_together():
    game = game_at("0: 2H 9S 8S 7S; 1: TD")
    assert game.move(0, 1).move == Move(0, 1, 3)
    assert (column(game, 0), column(game, 1)) == ("2H", "TD 9S 8S 7S")


def test_part_of_a_group_moves():
    game = game_at("0: 9S 8S 7S; 1: 9D")
    game.move(0, 1)
    assert (column(game, 0), column(game, 1)) == ("9S", "9D 8S 7S")


def test_a_mixed_sequence_moves_a_part_at_a_time():
    game = game_at("0: 9S 8H 7H; 1: TS")
    game.play("0>2 0>1 2>1")
    assert column(game, 1) == "TS 9S 8H 7H"


def test_a_card_turns_up_only_when_uncovered():
    game = game_at("0: 2C 4H | 9S 8S")
    assert game.move(0, 1, 1).turned_up == ()
    assert game.move(0, 2).turned_up == (Card(4, "H"),)
    assert (column(game, 0), game.view.face_down[0]) == ("4H", 1)


def test_an_empty_column_takes_any_card_or_group_after_the_last_deal():
    game = game_at(filled("0: 4H | KS QS JS; 1:", "2D"))
    assert [move for move in game.legal_moves() if move.source == 0] == [
        Move(0, 1, count) for count in (1, 2, 3)
    ]
    assert game.move(0, 1).move.count == 3


def test_a_run_with_a_face_down_king_stays():
    game = game_at("0: KS | QS..2S; 1: AS")
    game.move(1, 0)
    assert (game.view.completed, len(game.view.columns[0])) == ((), 12)


def test_a_run_with_a_king_of_another_suit_stays():
    game = game_at("0: KH QS..2S; 1: AS")
    game.move(1, 0)
    assert (game.view.completed, len(game.view.columns[0])) == ((), 13)


def test_a_deal_completes_runs_and_turns_up_what_they_covered():
    game = game_at(filled("0: KS..2S; 1: 4C | KH..2H; stock: AS AH 2C 2C 2C 2C 2C 2C 2C 2C"))
    step = game.deal()
    assert step.completed == game.view.completed == ("S", "H")
    assert (column(game, 0), column(game, 1), game.score) == ("", "4C", 699)


def test_undo_brings_a_run_back_and_hides_the_card_under_it():
    game = game_at("0: 4H | KS..2S; 1: AS")
    game.move(1, 0)
    assert (column(game, 0), game.view.completed, game.score) == ("4H", ("S",), 599)
    game.undo()
    assert game.position == game.start
    assert (game.view.face_down[0], game.view.completed, game.score) == (1, (), 500)


def test_one_move_can_turn_up_two_cards():
    step = game_at("0: 4H | KS..2S; 1: 7D | AS").move(1, 0)
    assert step.turned_up == (Card(4, "H"), Card(7, "D"))


def test_a_won_game_refuses_moves_but_undoes():
    game = game_at("0: KS..2S; 1: AS")
    game.move(1, 0)
    assert (game.status, game.legal_moves()) == ("won", ())
    assert {game.why_not(move).code for move in ("0>1", "deal", "0>12")} == {"game_over"}
    assert game.undo()
    assert game.status == "playing"


def test_there_are_five_deals_from_left_to_right_at_any_time():
    game = Game(4, 1)
    assert len(game.legal_moves()) > 1
    game.deal()
    assert [str(cards[-1]) for cards in game.view.columns] == (
        ["JD", "8C", "QH", "JS", "3C", "5C", "5H", "8S", "3S", "7C"]
    )
    game.play([DEAL] * 4)
    assert (game.view.deals_left, game.score) == (0, 495)
    assert DEAL not in game.legal_moves()


def test_lost_means_no_stock_and_no_move():
    assert game_at(filled("0: 5S")).status == "lost"
    assert game_at(filled(f"0: 5S; stock: {A_DEAL}")).status == "playing"
    assert game_at(filled("0: QS")).status == "playing"


def test_an_empty_table_with_stock_left_is_not_won():
    game = game_at(f"0: KS..2S; 1: AS; stock: {A_DEAL}")
    game.move(1, 0)
    assert game.status == "playing"


REFUSALS = [
    ("0: 9S", "0>10", "no_such_column", ["column 10", "0 to 9"]),
    ("0: 9S", "-1>0", "no_such_column", ["column -1"]),
    ("0: 9S", "0>0", "same_column", ["column 0"]),
    ("0: 9S", "1>0", "empty_source", ["Column 1 is empty"]),
    ("0: 9S", "0>1:0", "bad_count", ["1 card,"]),
    ("0: 9S", "0>1:-1", "bad_count", ["-1"]),
    ("0: TS | 9S", "0>1:3", "bad_count", ["2 cards"]),
    ("0: TS | 9S", "0>1:2", "face_down", ["face-down", "9♠"]),
    ("0: TS | 9S; 1: JS", "0>1", "wrong_rank", ["9♠", "J♠"]),
    ("0: 9S 3S; 1: TS", "0>1", "not_in_sequence", ["9♠", "3♠", "one rank"]),
    ("0: 9S 8H 3H", "0>1:3", "not_in_sequence", ["8♥", "3♥"]),
    ("0: AH KS", "0>1:2", "not_in_sequence", ["A♥", "K♠"]),
    ("0: 9S 8H; 1: TS", "0>1", "mixed_suits", ["9♠", "8♥", "one suit"]),
    ("0: 7S; 1: TH", "0>1", "wrong_rank", ["7♠", "10♥", "an 8"]),
    ("0: 9S 8S; 1: TS", "0>1:1", "wrong_rank", ["8♠", "10♠", "a 9"]),
    ("0: KS; 1: AS", "0>1", "king_needs_gap", ["K♠", "A♠", "empty column"]),
    (filled(f"4:; stock: {A_DEAL}"), "deal", "column_empty", ["column 4"]),
    (filled(f"4:; 6:; stock: {A_DEAL}"), "deal", "column_empty", ["columns 4 and 6"]),
    ("0: 9S", "deal", "stock_empty", ["stock"]),
    (filled("0: 5S"), "0>1", "game_over", ["lost"]),
]


@pytest.mark.parametrize(("text", "move", "code", "words"), REFUSALS)
def test_a_refusal_names_the_cards_and_the_rule(text, move, code, words):
    game = game_at(text)
    refusal = game.why_not(move)
    assert refusal.code == code
    assert [word for word in words if word not in refusal.message] == []
    for attempt in (game.play, game.position.after):
        with pytest.raises(IllegalMoveError) as raised:
            attempt(move)
        assert (raised.value.code, str(raised.value)) == (code, refusal.message)
    assert (game.position, game.moves) == (game.start, ())


def test_every_refusal_code_has_a_case():
    assert {case[2] for case in REFUSALS} == set(RefusalCode)
