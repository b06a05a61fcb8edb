"""The expert's network, and its rollouts."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest

from spider_widget import Game, bots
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


TIGHT = """
1: 5H 4D 3H 2H AH
2: AS 3D
3: KC 4H 6D 6S | KD TD KD QC KS QC
4: QH JD 7S 9S | KH QD JS TC 9C 8C 7C 6D 5D 4H 3H 2H AH AD 9C 8C 7D 4S 3S 2C AC
5: KS QS JS TD 9D 8D 7C 7S 9D 8D 7D 6C 5C 4C 3C 2C AC
6: JC
7: TH 5H 2D 6S | KC QS JC TC 9S 8S 7H 6H 5S 4S 3D 2D AD QD JD TS 9H 8S
8: KH QH JH TH 9H 8H 7H
9: 5C 4C 3S 2S AS
stock: 5S 6H 4D 6C JH 8H 3C 5D TS 2S
"""


def test_costly_rollouts_do_not_draw_a_decision_out(monkeypatch):
    sizes = []

    def counting(tree, *arguments):
        best = search(tree, *arguments)
        sizes.append(tree.counters["nodes"][0])
        return best

    monkeypatch.setattr(rollouts, "search", counting)
    assert bots.expert(game_at(TIGHT).view)
    assert 500_000 < sum(sizes) < 1_000_000
