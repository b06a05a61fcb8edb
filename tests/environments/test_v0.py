import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from spider_widget import Game, SpiderEnv, SpiderWidget
from tests.support import WON_GAMES

# Gymnasium says this of any id that has a later version.
pytestmark = pytest.mark.filterwarnings("ignore:.*is out of date")


@pytest.mark.filterwarnings("error", "ignore:.*is out of date")
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_each_mode_is_registered_and_conforms(suits):
    env = gymnasium.make(f"spider_widget.gym:Spider{suits}-v0").unwrapped
    check_env(env)
    env.reset(seed=5)
    assert env.game.position == Game(suits, 5).position


def test_a_won_game_on_a_board():
    env = SpiderEnv(suits=2)
    widget = SpiderWidget(env.game)
    _, info = env.reset(seed=0)
    total = 0
    for move in WON_GAMES[1]["moves"].split():
        allowed = tuple(map(env.to_move, np.flatnonzero(info["action_mask"])))
        assert len(np.arange(1201)[env.action_masks()]) == len(allowed)
        assert allowed == env.game.legal_moves()
        seen, reward, terminated, truncated, info = env.step(env.to_action(move))
        assert seen in env.observation_space
        assert (seen["table"] == env.game.view.to_numpy()).all()
        assert (terminated, truncated) == (widget.status == "won", False)
        total += reward
    assert (widget.status, seen["runs"], 500 + total) == ("won", 8, widget.score)


def test_a_masked_action_moves_nothing_and_counts_towards_truncation():
    env = SpiderEnv(max_steps=2)
    env.reset(seed=0)
    for last in (False, True):
        _, reward, terminated, truncated, info = env.step(0)
        assert (reward, terminated, truncated, info["refusal"]) == (-1, False, last, "same_column")
    assert env.game.moves == ()


@pytest.mark.parametrize(("options", "steps"), [({}, 1000), ({"max_episode_steps": 1500}, 1500)])
def test_a_registered_env_truncates_where_gymnasium_is_told_to(options, steps):
    env = gymnasium.make("spider_widget.gym:Spider1-v0", **options)
    env.reset(seed=0)
    assert [env.step(0)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_later_deals_follow_from_the_seed_and_an_env_pickles():
    env = SpiderEnv(4)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    env.reset()
    twin.reset()
    assert twin.game.seed == env.game.seed != 1


@pytest.mark.parametrize(
    "call", [lambda env: env.step(1201), lambda env: env.step(-1), lambda env: env.to_action("1>2")]
)
def test_what_is_not_an_action(call):
    with pytest.raises(ValueError, match="action"):
        call(SpiderEnv())


@pytest.mark.filterwarnings("error")
def test_options_are_ignored():
    env = SpiderEnv()
    env.reset(seed=0, options={"position": "0: 9S"})
    assert env.game.position == Game(1, 0).position


def test_what_a_released_pickle_or_spec_names_is_still_there():
    assert pickle.loads(b"cspider_widget.bots.env\nSpiderEnv\n.") is SpiderEnv
    assert gymnasium.spec("Spider1-v0").entry_point == "spider_widget.bots.env:SpiderEnv"
    for name in ("v1:SpiderEnvV1", "vector:SpiderVectorEnv"):
        load = gymnasium.envs.registration.load_env_creator
        assert load(f"spider_widget.bots.envs.{name}") is load(f"spider_widget.environments.{name}")


def test_a_batch_is_gymnasiums_own():
    batch = gymnasium.make_vec("spider_widget.gym:Spider1-v0", 2)
    assert type(batch) is gymnasium.vector.SyncVectorEnv
    assert batch.reset(seed=0)[0]["table"].shape == (2, 10, 104)
