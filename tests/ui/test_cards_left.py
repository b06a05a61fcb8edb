"""Help counts the cards that show, and those that are still to come."""

from spider_widget import Game, SpiderWidget
from spider_widget.compiled import loading
from tests.support import game_at


def test_it_counts_each_rank_of_each_suit_without_numba(connect, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    left = connect(Game(2, 7)).press("cards_left")["data"]
    spades, hearts = left["suits"]
    assert (left["ranks"][0], spades["showing"][0], spades["to_come"][0]) == ("K", 1, 3)
    assert sum(spades["showing"] + hearts["showing"]) == 10
    assert sum(spades["to_come"] + hearts["to_come"]) == 94


def test_it_names_scarce_ranks_and_where_a_whole_suit_lies(connect):
    game = game_at("0: KH..9H 2S\n1: 8H..4H\n2: 2S 3H 2S\n3: 2H AH\n4: 3H\n5: 7C | 2S")
    assert connect(game).press("cards_left")["data"]["remarks"] == [
        "Scarce ranks: 3. Too few of them show for the cards that need one.",
        "All 13 hearts show: K♥–9♥ in column 0, 8♥–4♥ in column 1, 3♥ in column 4 and "
        "2♥–A♥ in column 3.",
    ]


def test_a_strict_game_has_no_such_help(connect):
    assert connect(SpiderWidget(strict=True)).command("cards_left")["error"] == "strict"
