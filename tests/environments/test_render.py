import random

import gymnasium
import numpy as np
import pytest
from numpy.testing import assert_equal

from spider_widget import Game
from tests.environments.support import at, make, make_vec
from tests.support import RANKS, with_hidden_cards_shuffled


def picture(options):
    env = make(render_mode="rgb_array")
    env.reset(options=options)
    return env.render()


@pytest.mark.filterwarnings("error")
def test_it_draws_its_game():
    env = gymnasium.make("spider_widget.gym:Spider2-v1", render_mode="rgb_array")
    env.reset(seed=7)
    before = env.render()
    env.step(1200)
    assert (before.shape, before.dtype) == ((480, 656, 3), np.uint8)
    assert_equal(before, picture({"position": Game(2, 7).position}))
    assert (env.render() != before).any()


def test_a_picture_shows_no_hidden_card():
    position = Game(4, 0).position
    shuffled = with_hidden_cards_shuffled(position, random.Random(0))
    assert np.array_equal(picture({"position": position}), picture({"position": shuffled}))


def test_every_card_looks_different():
    cards = [rank + suit for rank in RANKS for suit in "SHDC"]
    assert len({picture(at(f"0: {card}"))[:90, :70].tobytes() for card in cards}) == 52


def test_the_tallest_pile_fits():
    assert picture(at("0: " + "9S " * 104)).shape == (480, 656, 3)


def test_a_batch_draws_each_game():
    options = at("0: 4H | 9S 8H; 3: TS; completed: D S")
    batch = make_vec(2, render_mode="rgb_array")
    batch.reset(options=options)
    assert np.array_equal(batch.render(), [picture(options)] * 2)
    batch = make_vec(2, 4, render_mode="ansi")
    batch.reset(seed=0)
    assert batch.render() == (repr(Game(4, 0).view), repr(Game(4, 1).view))
