"""The expert as a player. Most of these use a small effort, to be quick."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from spider_widget import DEAL, Game, Position, autoplay, bots, evaluate
from spider_widget.engine.hints.dead_ends import way_forward
from spider_widget.engine.hints.lookahead import MovePath
from spider_widget.engine.rules.moves import as_moves
from spider_widget.expert.recent_plans import RecentPlans
from tests.support import A_DEAL, RANKS, filled, game_at, with_hidden_cards_shuffled

quick = partial(bots.expert, effort=0.03)


def decisions(game):
    """Plays the game out, and gives each position with the plan for it."""
    while plan := quick(game.view):
        yield game.position, plan
        game.play(plan)


def hidden(position):
    return len(position.view.unseen)


def assert_whole_plans(game):
    """Each plan shows a card with its last move and no sooner, or else is the game's last."""
    played = list(decisions(game))
    for start, plan in played:
        position = start
        for move in plan:
            assert hidden(position) == hidden(start)
            assert move in position.legal_moves()  # and so it has its count
            position = position.after(move)
        assert hidden(position) < hidden(start) or position == game.position
    return played


def odd_position(rng):
    """Any number of cards of a few ranks and suits, in any columns, with or without stock."""
    low = rng.choice([0, 0, 0, 9, 12])
    faces = [rank + suit for rank in RANKS[low:] for suit in rng.sample("SHDC", rng.randint(1, 2))]
    cards = rng.choices(faces, k=rng.randint(1, 104))
    stock = [cards.pop() for _ in range(10 * rng.randint(0, min(5, (len(cards) - 1) // 10)))]
    columns = {number: [] for number in rng.sample(range(10), rng.choice([1, 3, 9, 10, 10]))}
    for card in cards:
        rng.choice(list(columns.values())).append(card)
    lines = [f"stock: {' '.join(stock)}"]
    for number, pile in columns.items():
        down = rng.randrange(len(pile) or 1) * rng.randint(0, 1)
        lines.append(f"{number}: {' '.join(pile[:down])} | {' '.join(pile[down:])}")
    return Position.from_text("\n".join(lines))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_plan_ends_at_the_next_turn_up_deal_or_win(suits):
    assert len(assert_whole_plans(Game(suits, 1000))) > 5


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_shuffling_the_hidden_cards_changes_no_choice(suits):
    rng = random.Random(suits)
    pairs = [(p, with_hidden_cards_shuffled(p, rng), plan) for p, plan in decisions(Game(suits, 7))]
    assert sum(position != shuffled for position, shuffled, _ in pairs) > 5
    assert [quick(shuffled.view) for _, shuffled, _ in pairs] == [plan for _, _, plan in pairs]


@pytest.mark.slow
def test_it_plays_any_mix_of_cards_to_an_end():
    rng = random.Random(0)
    for _ in range(25):
        game = Game.from_position(odd_position(rng))
        too_few_cards = game.dead_end == "too_few_cards"
        assert_whole_plans(game)
        assert game.view.deals_left == 0 or too_few_cards
        assert not isinstance(way_forward(game.position._visible), MovePath) or too_few_cards


def test_it_plays_a_whole_deck_in_one_column():
    assert quick(game_at("0: " + "KS " * 104).view) is None
    game = game_at("0: " + "KS " * 100 + "| 5H 9C 5H 9C")
    game.play(quick(game.view))
    assert game.view.face_down[0] == 99


@pytest.mark.slow
def test_it_is_far_stronger_than_the_greedy_bot():
    # The greedy bot wins about one such game in thirty.
    assert evaluate(quick, 4, range(1000, 1010), progress=False).wins >= 2


@pytest.mark.slow
def test_workers_and_threads_play_as_one_caller_does():
    run = partial(evaluate, quick, 2, range(2), progress=False)
    assert run(n_jobs=2).to_records() == run().to_records()
    views, plans = zip(*((p.view, plan) for p, plan in decisions(Game(4, 3))), strict=True)
    with ThreadPoolExecutor(4) as threads:
        assert tuple(threads.map(quick, views)) == plans


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("0: KS..2S; 1: AS", "1>0:1"),
        ("0: KS..2S; 1: AS; 2: KH..2H; 3: AH", "1>0:1 3>2:1"),
        ("0: 4H | 9S", "0>1:1"),
        (filled(f"stock: {A_DEAL}"), "deal"),
    ],
)
def test_a_plain_position_gets_a_plain_plan(text, plan):
    assert sorted(map(str, bots.expert(game_at(text).view))) == plan.split()


def test_it_carries_a_mixed_sequence_through_gaps():
    game = game_at(filled("0: 2C | 9S 8H 7S 6H; 1: TD; 2:; 3:; 4: AC KD", card="AC AC AC"))
    game.play(bots.expert(game.view))
    assert game.view.face_down[0] == 0


def test_it_splits_groups_to_fill_the_gaps_for_a_deal():
    game = game_at("0: KS..6S; 1: KS..6S; stock: 5S..AS 5S..AS")
    assert bots.expert(game.view)[-1] == DEAL
    assert autoplay(game, bots.expert) == "won"


def test_it_leaves_a_run_unfinished_to_keep_enough_cards_for_a_deal():
    game = game_at("0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH")
    game.play(bots.expert(game.view))
    assert (game.view.deals_left, game.view.completed) == (0, ())


def test_it_takes_a_last_run_from_a_game_that_cannot_be_won():
    game = game_at("0: KS..2S; 1: AS; 2: 5H")
    assert autoplay(game, quick) == "resigned"
    assert game.view.completed == ("S",)


@pytest.mark.parametrize(
    "text", ["0: KS QS JS; stock: TS..AS", filled("0: 2C | KS 5S; 1: 6H"), filled("0: KS")]
)
def test_it_resigns_when_nothing_can_help(text):
    assert bots.expert(game_at(text).view) is None


def test_it_has_no_plan_for_a_game_that_is_won():
    game = game_at("0: KS..2S; 1: AS")
    game.play("1>0")
    assert bots.expert(game.view) is None


@pytest.mark.parametrize("effort", [1e-300, np.float32(0.5), np.int64(2), 100])
def test_any_effort_within_the_limit_will_do(effort):
    assert bots.expert(game_at(filled(f"stock: {A_DEAL}")).view, effort) == (DEAL,)


@pytest.mark.parametrize("effort", [0, -1, 100.5, float("nan"), float("inf"), 10**400])
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(ValueError, match="effort must be above 0 and at most 100"):
        bots.expert(Game().view, effort)


@pytest.mark.parametrize("effort", ["2", None, True])
def test_an_effort_must_be_a_number(effort):
    with pytest.raises(TypeError, match="effort must be a number"):
        bots.expert(Game().view, effort)


def test_it_takes_only_a_view():
    with pytest.raises(TypeError, match=r"takes a View, not a Game\. Use its \.view"):
        bots.expert(Game())


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_playing_one_move_of_each_plan_gives_the_same_game(suits):
    whole, single = Game(suits, 11), Game(suits, 11)
    autoplay(single, lambda view: (quick(view) or [None])[0])
    autoplay(whole, quick)
    assert single.moves == whole.moves


def test_a_newer_plan_takes_over_where_it_crosses_an_older_one():
    view, recent = game_at("0: 9S 8S; 1: 9H; 2: 9D").view, RecentPlans()
    older, newer = as_moves("0>1:1 1>2:1 2>3:1"), as_moves("0>2:1 2>1:1 1>4:1")
    recent.add(view, 1, older)
    assert recent.rest(view.after("0>1:1"), 1) == older[1:]
    assert recent.rest(view.after("0>1:1"), 2) is None
    recent.add(view, 1, newer)
    assert recent.rest(view.after("0>2:1"), 1) == newer[1:]
    assert recent.rest(view.after("0>1:1"), 1) == newer[2:]
