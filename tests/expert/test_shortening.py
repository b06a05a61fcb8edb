"""The expert's plans are short: in the way to their ending, and in the ending that they choose."""

import random

import numpy as np
import pytest

from spider_widget import DEAL, Game, Move, bots
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import as_column_move, as_moves
from spider_widget.expert.brevity import charge_for_moves
from spider_widget.expert.shortening import shortened
from spider_widget.expert.tree import END_DEAL, END_TURN_UP, END_WIN, NO_ENDPOINT, TREE_NODE
from tests.support import filled, game_at


def in_any_order(table):
    """Only a column with face-down cards is tied to its place."""
    return sorted((n if table.face_down[n] else -1, pile) for n, pile in enumerate(table.up))


def short(view, moves):
    found, _ = shortened(visible_state(view), [as_column_move(move) for move in as_moves(moves)])
    return [Move(*move) for move in found]


@pytest.mark.parametrize(
    ("text", "moves", "fewest"),
    [
        ("0: KD 8S; 1: 9H; 2: 9S", "0>1:1 1>2:1", 1),
        ("0: KD 9S 8S; 1: 4H | 5D; 2: 9H; 3: 6C", "0>2:1 2>0:1 1>3:1", 1),
        ("0: 9S 8S; 1: 4H | 5D; 2:; 3:", "0>2:2 1>0:1", 1),
        ("0: KS..3S; 1: 2S; 2: 5H AS; 3:", "2>3:1 3>1:1 1>0:2", 2),
    ],
)
def test_a_detour_is_cut(text, moves, fewest):
    found = short(game_at(filled(text, card="KC")).view, moves)
    assert len(found) == fewest


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_random_walk_is_cut_to_legal_moves_with_the_same_ending(suits):
    game, rng, before, after = Game(suits, 4), random.Random(suits), 0, 0
    while plan := bots.expert(game.view, 0.02):
        view, walk = game.view, []
        for _ in range(rng.choice([3, 20, 70])):
            quiet = [m for m in view.legal_moves() if m != DEAL and not view.reveals(m)]
            if quiet:
                walk.append(rng.choice(quiet))
                view = view.after(walk[-1])
        found, reached = short(game.view, walk), game.view
        for move in found:
            reached = reached.after(move)  # which refuses a move that is illegal or shows a card
        assert in_any_order(visible_state(reached)) == in_any_order(visible_state(view))
        assert len(found) <= len(walk)
        before, after = before + len(walk), after + len(found)
        game.play(plan)
    assert after < before / 2


def chosen(*endpoints, suits=4):
    """Each is its value in log odds, its moves, its disorder, and perhaps its kind."""
    nodes = np.zeros(len(endpoints), TREE_NODE)
    for node, (value, depth, disorder, *kind) in zip(nodes, endpoints, strict=True):
        node["end_value"], node["depth"], node["disorder"] = value, depth, disorder
        node["endpoint"] = kind[0] if kind else END_TURN_UP
    return charge_for_moves(nodes, int(nodes["end_value"].argmax()), (1, 2, 4).index(suits))[0]


def test_moves_are_worth_saving_only_when_little_chance_is_lost():
    assert chosen((0.1, 20, 30), (0.0, 2, 30)) == 0
    assert chosen((6.1, 20, 30), (6.0, 2, 30)) == 1
    assert chosen((0.1, 20, 30), (0.0, 2, 30), (0.0, 0, 0, NO_ENDPOINT)) == 0


def test_moves_are_charged_more_in_a_game_that_is_likelier_to_be_won_or_longer():
    def takes_the_shorter(value, suits):
        return chosen((value + 0.3, 42, 30), (value, 2, 30), suits=suits) == 1

    assert [takes_the_shorter(value, 4) for value in (-2, 0, 2)] == [False, False, True]
    assert not takes_the_shorter(2, 2)


def test_moves_that_put_cards_in_order_are_not_wasted():
    assert chosen((6.0, 10, 24), (6.0, 2, 30)) == 0


def test_a_wild_value_does_not_excuse_a_long_plan_but_a_win_does():
    assert chosen((1200, 60, 20, END_DEAL), (8, 3, 20, END_DEAL)) == 1
    assert chosen((30, 200, 0, END_WIN), (8, 1, 4)) == 0


def test_a_one_suit_win_is_short():
    lengths = []
    for seed in range(3):
        game = Game(1, seed)
        while plan := bots.expert(game.view, 0.1):
            game.play(plan)
        lengths += [len(game.moves)] * (game.status == "won")
    assert 0 < sum(lengths) < 140 * len(lengths)
