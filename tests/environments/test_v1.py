"""The v1 task, in the Python environment and in the compiled one."""

import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from numpy.testing import assert_equal

import spider_widget
from spider_widget import Card, Game, NotationError, SpiderWidget
from tests.environments.support import OneOfBatch, at, make, positions_of, to_action
from tests.support import A_DEAL, WON_GAMES, expand, filled, with_hidden_cards_shuffled

both = pytest.mark.parametrize("new", [make, OneOfBatch], ids=["python", "compiled"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_each_mode_is_registered_and_conforms(suits):
    env = make(suits).unwrapped
    check_env(env)
    env.reset(seed=5)
    assert env.game.position == Game(suits, 5).position


def test_a_board_follows_the_game_through_resets():
    env = make(2)
    widget = SpiderWidget(env.unwrapped.game)
    env.reset(seed=7)
    *_, info = env.step(to_action("1>5:1"))
    assert widget.game.position == Game(2, 7).position.after("1>5")
    assert_equal(env.unwrapped.action_masks(), info["action_mask"] == 1)
    options = at("0: 4H | 9S; 1: TS")
    env.reset(options=options)
    assert widget.game.position == options["position"]


def test_later_deals_follow_from_the_seed_and_an_env_pickles():
    env = make(4).unwrapped
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    assert_equal(twin.reset(), env.reset())
    assert twin.game.seed == env.game.seed != 1


def read(observation):
    """A view's `to_dict()`, from the layout that the manual gives."""

    def card(number):
        return Card((number - 1) // 4 + 1, "SHDC"[(number - 1) % 4])

    def whole(entries, scale):
        return (entries * scale).astype(int).tolist()

    face_up = iter(whole(observation[70:174], 64))
    heights = whole(observation[1:70:7], 16)
    copies = whole(observation[174:226], 8)
    unseen = [card(index + 1) for index, count in enumerate(copies) for _ in range(count)]
    return {
        "columns": [[str(card(next(face_up))) for _ in range(height)][::-1] for height in heights],
        "face_down": whole(observation[0:70:7], 16),
        "deals_left": int(observation[234] * 8),
        "completed": ["SHDC"[suit - 1] for suit in whole(observation[226:234], 4) if suit],
        "unseen": list(map(str, sorted(unseen))),
    }


@both
def test_an_observation_holds_the_view_and_no_hidden_card(new):
    env, rng, space = new(), random.Random(0), make().observation_space
    for record in WON_GAMES:
        for position in list(positions_of(record))[::9]:
            seen = env.reset(options={"position": position})
            assert seen[0] in space
            assert read(seen[0]) == position.view.to_dict()
            shuffled = with_hidden_cards_shuffled(position, rng)
            assert_equal(env.reset(options={"position": shuffled}), seen)


@both
def test_a_column_gives_its_group_and_the_card_under_that(new):
    observation, _ = new().reset(options=at("0: 2S 3S | KC 9H 8H 7H; 1: 5S | TD"))
    columns = observation[:21].reshape(3, 7) * [16, 16, 16, 16, 4, 16, 4]
    assert columns.tolist() == [[2, 4, 3, 7, 2, 13, 4], [1, 1, 1, 10, 3, 0, 0], [0] * 7]


@both
@pytest.mark.parametrize(
    ("text", "move", "reward"),
    [
        ("0: 9S; 1: TH", "0>1:1", -0.01),
        ("0: 9S; 1: TS", "0>1:1", 0.09),
        ("0: TS 9S; 1: TH", "0>1:1", -0.11),
        ("0: 4H | 9S; 1: TH", "0>1:1", 0.09),
        ("0: KS..2S; 1: AS; 2: 5H", "1>0:1", 1.09),
        ("0: KS..2S; 1: AS", "1>0:1", 11.09),
        (filled(f"0: 3C; stock: {A_DEAL}"), "deal", 0.09),
        ("0: 9S; 1: JS", "0>1:1", -0.1),
    ],
)
def test_what_a_step_earns(new, text, move, reward):
    env = new()
    env.reset(options=at(text))
    assert env.step(to_action(move))[1] == reward


@both
def test_moves_that_come_back_to_a_position_earn_only_their_cost(new):
    env, rng, returns = new(patience=None), np.random.default_rng(0), 0
    observation, info = env.reset(options=at("0: 2H 3H | KS..8S; 1: 7S..2S; 2: KH..6H"))
    total, first_visits = 0, {observation.tobytes(): (0, 0)}
    for step in range(1, 300):
        legal = np.flatnonzero(info["action_mask"])
        among_first_three = legal[(legal // 120 < 3) & (legal // 12 % 10 < 3)]
        observation, reward, terminated, _, info = env.step(rng.choice(among_first_three))
        total += reward
        then, earned = first_visits.setdefault(observation.tobytes(), (step, total))
        returns += then < step
        assert not terminated
        assert total - earned == pytest.approx(-0.01 * (step - then))
    assert returns > 200


@both
@pytest.mark.parametrize("record", WON_GAMES, ids=lambda record: record["suits"])
def test_a_won_game_terminates_at_its_last_move(new, record):
    env = new(record["suits"])
    env.reset(seed=record["seed"])
    steps = [env.step(to_action(move)) for move in record["moves"].split()]
    ends = [
        (terminated, truncated, info["is_success"]) for *_, terminated, truncated, info in steps
    ]
    assert ends == [(False, False, False)] * (len(steps) - 1) + [(True, False, True)]


@both
@pytest.mark.parametrize(
    ("text", "move"),
    [
        (filled("0: KH | 9S; 1: TH"), "0>1:1"),  # no legal move is left
        (filled("0: 2C | TD 9S; 1: KH | 4S; 2: 5H; 3: TH"), "1>2:1"),  # only to and fro
        (f"0: KS..2S; 1: AS; 2: 5H; stock: {A_DEAL}", "1>0:1"),  # too few cards to deal on
    ],
)
def test_a_hopeless_episode_terminates(new, text, move):
    env = new()
    env.reset(options=at(text))
    _, _, terminated, truncated, info = env.step(to_action(move))
    assert (terminated, truncated, info["is_success"]) == (True, False, False)


@both
@pytest.mark.parametrize(("options", "steps"), [({}, 100), ({"patience": 6}, 6)])
def test_patience_runs_out_and_progress_renews_it(new, options, steps):
    env = new(**options)
    env.reset(options=at("0: TS 9S; 1: TH; 2: 2C 3C | 5D"))
    to_and_fro = ["0>1:1", "1>0:1"]
    moves = [*to_and_fro * 2, "2>3:1", *to_and_fro * (steps // 2)]
    ends = [env.step(to_action(move))[2:4] for move in moves]
    assert ends == [(False, False)] * (len(moves) - 1) + [(False, True)]


@both
def test_an_illegal_action_moves_nothing_and_uses_up_patience(new):
    env = new(patience=2)
    start, _ = env.reset(seed=0)
    for last in (False, True):
        observation, reward, terminated, truncated, info = env.step(0)
        assert (reward, terminated, truncated, info["illegal"]) == (-0.1, False, last, True)
        assert_equal(observation, start)


@both
def test_a_position_may_be_text_and_lasts_for_one_episode(new):
    env, text = new(), "0: 4H | 9S \n 1: TS \n completed: D"
    observation, _ = env.reset(seed=3, options={"position": text})
    assert read(observation) == Game.from_position(text).view.to_dict()
    assert read(env.reset()[0])["deals_left"] == 5
    assert read(env.reset(seed=3, options={})[0]) == Game(1, 3).view.to_dict()


@both
@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ({"seed": -1}, ValueError, "seed must be 0 or more"),
        ({"seed": 1.5}, TypeError, "seed must be an integer"),
        ({"options": "0: 9S"}, TypeError, "options must be a dict"),
        ({"options": {"postion": "0: 9S"}}, ValueError, "no option 'postion'"),
        ({"options": {"position": Game().view}}, TypeError, r"view.sample\(\)"),
        ({"options": {"position": "0: 9X"}}, NotationError, "9X"),
        ({"options": at(filled("0: KS"))}, ValueError, "no legal move"),
        ({"options": {"position": expand("0: KS..AS 5H")}}, ValueError, "a whole run"),
        (1201, ValueError, "from 0 to 1200"),
        (-1, ValueError, "from 0 to 1200"),
        (2.0, TypeError, "integer"),
    ],
)
def test_a_bad_reset_or_action_changes_nothing(new, call, error, words):
    env, twin = new(), new()
    for each in (env, twin):
        each.reset(seed=0)
        each.step(1200)
    with pytest.raises(error, match=words):
        env.reset(**{"seed": 9} | call) if isinstance(call, dict) else env.step(call)
    assert_equal(env.step(1200), twin.step(1200))
    assert_equal(env.reset(), twin.reset())


@both
@pytest.mark.parametrize("patience", [0, 1.5, "long"])
def test_bad_patience_is_named(new, patience):
    with pytest.raises((ValueError, TypeError), match="patience must be"):
        new(patience=patience)


@pytest.mark.parametrize(
    "call", [lambda env: env.step(1201), lambda env: env.step(-1), lambda env: env.to_action("1>2")]
)
def test_what_is_not_an_action(call):
    with pytest.raises(ValueError, match="action"):
        call(spider_widget.SpiderEnv())


def test_the_exported_class_is_the_registered_one_at_a_public_address():
    env = gymnasium.make("spider_widget.gym:Spider1-v1")
    assert type(env.unwrapped) is spider_widget.SpiderEnv
    assert env.spec.entry_point == "spider_widget.gym:SpiderEnv"
    assert gymnasium.spec("Spider1-v1").vector_entry_point == "spider_widget.gym:SpiderVectorEnv"
