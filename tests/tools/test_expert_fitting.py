"""The command that makes the expert's weights, on a tiny budget."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from spider_widget.compiled.simd import new_rows
from spider_widget.expert import rows
from spider_widget.expert.network import WEIGHTS_FILE, Weights, load_weights
from spider_widget.expert.search import tree_for
from tools.fitting import expert, expert_games, expert_losses

CHOSEN = np.int64(expert_games.CHOSEN)
FLOATS = load_weights().floats
ROUNDED = new_rows(rows.TOTAL)  # so that the search's fixed point loses nothing
ROUNDED[:] = np.rint(FLOATS * 1024) / 1024

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def plans():
    rules = expert_games.Rules(budget=100, trace=0.8, win_share=1.0)
    return expert_games.play(tree_for(Weights.of(ROUNDED), 2000), 4, 0, rules)[0]


def as_weights(matrix):
    """A copy of `matrix` in the form that compiled code takes."""
    weights = new_rows(rows.TOTAL)
    weights[:] = matrix
    return weights


def value_of(weights, desk, plan):
    expert_losses.lay_out(desk, plan)
    return expert_losses.forward(weights, desk, plan, CHOSEN)


def test_a_fit_that_is_stopped_goes_on_to_the_same_weights(tmp_path, capsys):
    options = ["--rounds", "4", "--games", "4"]
    expert.main([str(tmp_path / "whole"), *options, "--threads", "1"])
    assert capsys.readouterr().out.startswith("round 4,")

    fit = expert.Fit(tmp_path / "stopped", rounds=4, games=4)
    untrained = fit.learner.average.astype(np.float16)
    with ThreadPoolExecutor(1) as threads:
        fit.play_round(threads)
        fit.play_round(threads)
    fit.save()
    expert.main([str(tmp_path / "stopped"), *options, "--threads", "2"])

    whole, stopped = (np.load(tmp_path / name / "weights.npy") for name in ("whole", "stopped"))
    assert whole.shape == np.load(WEIGHTS_FILE).shape
    assert np.array_equal(whole, stopped)
    assert not np.array_equal(whole, untrained)


def test_a_second_fit_goes_on_from_the_weights_that_it_is_given(tmp_path):
    assert np.array_equal(expert.Fit(tmp_path, 2, 2, WEIGHTS_FILE).learner.average, FLOATS)
    expert.main([str(tmp_path), "--start", str(WEIGHTS_FILE), "--rounds", "2", "--games", "2"])
    change = np.abs(np.load(tmp_path / "weights.npy") - FLOATS)
    assert 0 < change.max() < 0.01


def test_a_checkpoint_without_its_plans_plays_as_many_again(tmp_path):
    with ThreadPoolExecutor(1) as threads:
        expert.Fit(tmp_path, rounds=2, games=4).run(threads)
        (tmp_path / "alone").mkdir()
        (tmp_path / "checkpoint.npz").rename(tmp_path / "alone" / "checkpoint.npz")
        fit = expert.Fit(tmp_path / "alone", rounds=2, games=4)
        recent = fit.recent
        fit.run(threads)
    assert np.count_nonzero(fit.plans["suits"]) >= recent > 0


def test_the_fitting_values_a_position_as_the_search_does(plans):
    desk = expert_losses.new_desk()
    values = [value_of(ROUNDED, desk, plan) for plan in plans[:-1]]
    assert 1 / (1 + np.exp(-np.array(values))) == pytest.approx(plans["chance"][:-1], abs=1e-4)


def test_the_gradient_is_the_slope_of_the_value(plans):
    desk, rng, step = expert_losses.new_desk(), np.random.default_rng(0), 1e-4
    for plan in plans[:-1:5]:
        gradients = as_weights(0)
        value_of(FLOATS, desk, plan)
        expert_losses.backward(FLOATS, gradients, desk, plan, CHOSEN, 1.0)
        for block in slice(rows.POOL), slice(rows.POOL, rows.OUTPUT), slice(rows.OUTPUT, None):
            change = as_weights(0)
            change[block] = step * rng.random(change[block].shape) * np.sign(gradients[block])
            above, below = (
                value_of(as_weights(FLOATS + sign * change), desk, plan) for sign in (1, -1)
            )
            assert (above - below) / 2 == pytest.approx(np.vdot(gradients, change), rel=0.05)
