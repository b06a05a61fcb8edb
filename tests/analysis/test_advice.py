import re

import pytest

from spider_widget import Game, Move, Position, View, advise, bots
from spider_widget.analysis import chances, reasons
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import as_moves
from tests.support import game_at


def test_plans_are_legal_different_and_in_order():
    game = Game(4, 7)
    for _ in range(8):
        advice = advise(game)
        found = [plan.win_chance for plan in advice.plans]
        assert found == sorted(found, reverse=True)
        assert 0 < found[-1] <= found[0] == advice.win_chance < 1
        assert advice.plans[0].moves == bots.expert(game.view)
        assert len({plan.moves[0] for plan in advice.plans}) == len(found) <= 4
        assert all(len(plan.moves) <= 12 for plan in advice.plans[1:])
        for plan in advice.plans:
            twin = game.copy()
            twin.play(plan.moves[:-1])
            assert twin.view.unseen == game.view.unseen
            assert twin.view.reveals(plan.moves[-1])
        game.play(advice.plans[0].moves)
    assert advice.caveats == ()


def test_a_typed_view_with_other_hidden_cards_gets_the_same_advice():
    game = Game(2, 3)
    first = advise(game)
    for cache in (chances.outlook, chances.plan_for, chances._batch):
        cache.cache_clear()
    view = View.from_text(game.view.to_text())
    assert advise(view) == first == advise(Game.from_position(view.sample(1)))
    assert advise(view)._repr_html_() == first._repr_html_()
    printed = " ".join(re.findall(r"\d>\d:\d+", repr(first).partition("\n2. ")[0]))
    steps = [game.move(move.source, move.target, move.count) for move in first.plans[0].moves]
    view = view.after(printed, steps[-1].turned_up)
    assert advise(view).to_records() == advise(game.position).to_records()


def test_it_displays_the_table_and_the_plans():
    advice = advise(Game(4, 7))
    assert repr(advice).startswith(f"The chance of a win is {advice.win_chance:.0%}, with expert")
    assert "The deck has 4 suits." in repr(advice)
    html = advice._repr_html_()
    assert (html.count("<img"), html.count("<li>")) == (1, len(advice.plans))


@pytest.mark.parametrize(
    ("text", "chance", "words"),
    [
        ("0: KS..7S\n1: 3S 2S AS 6S 5S 4S", 1, "100%: Wins the game."),
        ("0: 4H | 9S\n1: TS", 0, "do not make whole runs"),
        ("0: AS | KS..3S\n1: 2S", 1, "not the deck of an ordinary game"),
    ],
)
def test_part_decks(text, chance, words):
    advice = advise(game_at(text))
    assert advice.win_chance == pytest.approx(chance)
    assert words in repr(advice)


def test_a_game_that_is_over_has_no_plan():
    game = game_at("0: KS..2S\n1: AS")
    game.play("1>0")
    advice = advise(game)
    assert (advice.win_chance, advice.plans, repr(advice)) == (1, (), "The game is won.")


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("0: ?? | 9S",), TypeError, "View.from_text"),
        ((Game(), 0), ValueError, "effort must be above 0"),
        ((Game(), "high"), TypeError, "effort must be a number"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        advise(*arguments)


def test_a_plan_in_words():
    view = Position.from_text("0: AD | 8S\n1: 9S\n2: 7S").view
    words = reasons.describe(visible_state(view), as_moves("2>0:1 0>1:2"))
    assert words == "Turns up a card in column 0. Joins 2 cards in suit. Clears 1 column."


def test_plans_of_ones_own_are_judged_in_order():
    game = Game(2, 7)
    best = advise(game).plans[0]
    advice = advise(game, plans=["deal", best.moves])
    assert (advice.yours[1], advice.yours[0].win_chance < best.win_chance) == (best, True)
    assert "Your plan. Deals at once." in repr(advice)
    assert advise(game, plans="1>5").yours[0].moves == (Move(1, 5, 1),)


def test_a_plan_that_shows_no_card_has_the_chance_of_its_table():
    game = Game(2, 7)
    game.play("1>5")
    [plan] = advise(game, plans=["5>9"]).yours
    game.play("5>9")
    assert plan.win_chance == advise(game).win_chance


@pytest.mark.parametrize("plan", ["", "1>5 7>8", "0>1"])
def test_a_plan_that_cannot_be_judged_is_refused(plan):
    with pytest.raises(ValueError, match=r"goes on past a card|at least one move|King"):
        advise(Game(2, 7), plans=[plan])
