"""The expert's network, and the orders of cards that its rollouts use."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest

from spider_widget import Game
from spider_widget.compiled.simd import WIDTH
from spider_widget.expert import rollouts, rows
from spider_widget.expert.card_counts import pack_visible
from spider_widget.expert.network import WEIGHTS_FILE, load_weights
from spider_widget.expert.search import SearchParams, search, tree_for
from tests.support import filled, game_at

BUDGET = 300


def unseen_of(game):
    return np.frombuffer(game.view._unseen, np.uint8).copy()


def value_of_root(text):
    game, tree = game_at(text), tree_for(load_weights(), BUDGET)
    search(tree, *pack_visible(game.view._visible), unseen_of(game), BUDGET, SearchParams())
    return tree.nodes["value"][0]


def test_the_weights_are_small_plain_numbers():
    weights = np.load(WEIGHTS_FILE, allow_pickle=False)
    assert weights.shape == (rows.TOTAL, WIDTH)
    assert np.abs(weights).max() < 32  # which is all that fixed point holds
    assert WEIGHTS_FILE.stat().st_size < 2_000_000


def test_neither_the_names_of_suits_nor_the_order_of_columns_matter():
    first = value_of_root(filled("0: 2C | 9S 8S 7H; 1: 4D | TH 3C", "KD"))
    assert value_of_root(filled("7: 2S | 9H 8H 7D; 4: 4C | TD 3S", "KC")) == pytest.approx(
        first, abs=1e-4
    )
    assert value_of_root(filled("0: 2C | 9S 8H 7S; 1: 4D | TH 3C", "KD")) != pytest.approx(
        first, abs=1e-4
    )


def test_in_rollouts_each_unseen_card_comes_first_equally_often():
    unseen = unseen_of(Game(4, 0))
    orders = list(islice(rollouts._orders(unseen), len(unseen)))
    assert Counter(order[0] for order in orders) == Counter(unseen)
    assert all(sorted(order) == list(unseen) for order in orders)
    assert len({order[1:11].tobytes() for order in orders}) == len(orders)
