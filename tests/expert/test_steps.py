"""The search's steps are legal, and lead where the search thinks that they do."""

import random

import numpy as np
import pytest

from spider_widget import Game, bots
from spider_widget.engine.positions.position import visible_state
from spider_widget.expert.card_counts import pack_visible
from spider_widget.expert.lines import line_to
from spider_widget.expert.network import load_weights
from spider_widget.expert.search import SearchParams, search, tree_for
from spider_widget.expert.steps import step_parts
from spider_widget.expert.tree import END_TURN_UP
from tests.expert.test_shortening import in_any_order
from tests.support import filled, game_at


def searched(view, budget, params):
    tree, (states, faces) = tree_for(load_weights(), budget), pack_visible(visible_state(view))
    search(tree, states, faces, np.frombuffer(view._unseen, np.uint8).copy(), budget, params)
    return tree.nodes[: tree.counters["nodes"][0]], faces


def face_up(state, faces):
    piles = []
    for card in state["top"]:
        pile = []
        while card < 104:
            pile.insert(0, faces[card])
            card = state["under"][card]
        piles.append(bytes(pile))
    return tuple(piles)


@pytest.mark.parametrize("all_moves", [False, True])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_moves_of_a_line_reach_its_node(suits, all_moves):
    game, rng = Game(suits, 3), random.Random(0)
    while plan := bots.expert(game.view, 0.02):
        nodes, faces = searched(game.view, 1000, SearchParams(all_moves=all_moves))
        swaps = [n for n in range(1, len(nodes)) if step_parts(int(nodes["move"][n]))[3]]
        for index in rng.choices(range(len(nodes)), k=8) + swaps[-4:]:
            line, table = line_to(nodes, index, faces, visible_state(game.view))
            view = game.view
            for move in line[:-1]:
                view = view.after(move)  # which refuses a move that is illegal or shows a card
            if nodes["endpoint"][index] == END_TURN_UP:
                assert view.reveals(line[-1])
            else:
                reached = table._replace(up=face_up(nodes["state"][index], faces))
                assert in_any_order(table) == in_any_order(reached)
                assert not line or view.why_not(line[-1]) is None
        game.play(plan)


def test_a_swap_is_one_step():
    view = game_at(filled("0: KD 9S 8H 7H; 1: KD 9H 8S; 2:", card="KC")).view
    nodes, faces = searched(view, 100, SearchParams())
    children = np.flatnonzero(nodes["parent"][1:] == 0) + 1
    lines = [line_to(nodes, index, faces, visible_state(view))[0] for index in children]
    assert "0>2:2 1>0:1 2>1:2" in [" ".join(map(str, line)) for line in lines]
