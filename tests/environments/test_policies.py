import numpy as np
import pytest
from numpy.testing import assert_equal

from spider_widget import (
    Game,
    IllegalMoveError,
    autoplay,
    bots,
    demonstrations,
    evaluate,
    policy_bot,
    tournament,
)
from tests.environments.support import make, to_action
from tests.support import WON_GAMES, filled, game_at


def test_a_policy_is_given_what_the_environment_gives():
    record = WON_GAMES[0]
    actions, given = [to_action(move) for move in record["moves"].split()], []

    def policy(observation, mask):
        given.append((observation, mask))
        return np.array(actions[len(given) - 1])  # as Stable-Baselines3's predict returns it

    assert autoplay(Game(record["suits"], record["seed"]), policy_bot(policy)) == "won"
    env = make(record["suits"])
    steps = [env.reset(seed=record["seed"]), *map(env.step, actions[:-1])]
    assert_equal(given, [(step[0], step[-1]["action_mask"]) for step in steps])


def test_a_policy_plays_the_same_in_evaluate_and_in_a_tournament():
    bot = policy_bot(lambda _, mask: np.flatnonzero(mask)[-1])
    here = evaluate(bot, seeds=[0], progress=False).to_records()
    there = tournament({"last": bot}, seeds=[0], move_seconds=60, progress=False).reports["last"]
    assert here[0]["move_count"] > 5
    assert there.to_records()[0]["moves"] == here[0]["moves"]


def test_a_policy_resigns_a_hopeless_game_and_answers_for_a_masked_action():
    bot = policy_bot(lambda observation, mask: 0)
    assert autoplay(game_at(filled("0: 2C | TD 9S; 1: TH")), bot) == "resigned"
    assert evaluate(bot, seeds=[0], progress=False).to_records()[0]["outcome"] == "illegal_move"


def test_demonstrations_are_the_steps_of_the_games_that_evaluate_plays():
    seeds = [4, 9]
    steps = demonstrations(bots.random_bot, 2, seeds)
    rows = evaluate(bots.random_bot, 2, seeds, progress=False).to_records()
    env = make(2)
    for index, row in enumerate(rows):
        game = {name: array[steps["games"] == index] for name, array in steps.items()}
        assert_equal(game["actions"], [to_action(move) for move in row["moves"].split()])
        expected = [env.reset(seed=row["seed"]), *map(env.step, game["actions"])]
        assert_equal(game["observations"], [step[0] for step in expected[:-1]])
        assert_equal(game["masks"], [step[-1]["action_mask"] for step in expected[:-1]])
        assert_equal(game["rewards"], [step[1] for step in expected[1:]])
        assert_equal(game["next_observations"], [step[0] for step in expected[1:]])
        assert game["terminations"][-1] == expected[-1][2] != game["truncations"][-1]
    assert not steps["won"].any()
    assert (steps["terminations"] | steps["truncations"]).sum() == len(seeds)


@pytest.mark.slow
def test_demonstrations_are_the_same_on_two_cores_and_show_their_progress(capsys):
    steps = demonstrations(bots.greedy, seeds=[0, 1], max_moves=400, progress=False)
    assert capsys.readouterr().err == ""
    assert_equal(demonstrations(bots.greedy, seeds=[0, 1], max_moves=400, n_jobs=2), steps)
    assert "0/2" in capsys.readouterr().err
    assert steps["terminations"][steps["games"] == 0][-1]
    with pytest.raises(IllegalMoveError, match="column"):
        demonstrations(lambda view: "0>0", seeds=[0, 1], n_jobs=2)


def test_interrupted_demonstrations_keep_the_finished_games():
    def bot(view):
        if view == Game(1, 1).view:
            raise KeyboardInterrupt
        return "deal"

    for seeds, rows in (([0, 1], 2), ([1, 0], 0)):
        with pytest.warns(RuntimeWarning, match="Interrupted"):
            assert len(demonstrations(bot, seeds=seeds, max_moves=2)["masks"]) == rows


def test_demonstrations_of_a_bot_that_draws_at_random_repeat():
    bot = policy_bot(lambda _, mask: np.random.choice(np.flatnonzero(mask)))
    first, second = (demonstrations(bot, seeds=[0], max_moves=10) for _ in range(2))
    assert len(first["actions"]) == 10
    assert_equal(first, second)


def test_a_bot_that_resigns_at_once_gives_no_rows():
    steps = demonstrations(lambda view: None, seeds=[0])
    assert (steps["observations"].shape, steps["won"].dtype) == ((0, 235), bool)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: policy_bot("model.zip"), TypeError, "A policy must be a function"),
        (lambda: policy_bot(max)(Game()), TypeError, "takes a View"),
        (lambda: policy_bot(lambda *_: (3, None))(Game().view), TypeError, "must be an integer"),
        (lambda: demonstrations("greedy"), TypeError, "A bot must be a function"),
        (lambda: demonstrations(bots.greedy, 3), ValueError, "suits must be"),
        (lambda: demonstrations(bots.greedy, seeds=5), TypeError, "several seeds"),
        (lambda: demonstrations(lambda view: "0>0"), IllegalMoveError, "column"),
    ],
)
def test_bad_input_is_explained(call, error, words):
    with pytest.raises(error, match=words):
        call()
