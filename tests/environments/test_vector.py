"""The compiled batch, against Gymnasium's own batch of the Python environments."""

import pickle
import random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_equal

from spider_widget import Game, Position
from spider_widget.compiled import loading
from spider_widget.environments.batch import shuffle, stepping
from spider_widget.environments.batch.games import Games
from tests.environments.support import at, make, make_vec, positions_of, random_actions, to_action
from tests.support import RANKS, WON_GAMES, filled


class Pair:
    """Both batches. Each call goes to both, and must give the same."""

    def __init__(self, count, suits=1, mode=AutoresetMode.NEXT_STEP, **options):
        self.compiled = make_vec(count, suits, autoreset_mode=mode, **options)
        sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
        self.python = make_vec(count, suits, **sync, **options)

    def reset(self, seed=None, **options):
        # Gymnasium leaves zeros in the info of the games that it does not reset.
        compared = 1 if "reset_mask" in options else 2
        results = self.compiled.reset(seed=seed, options=dict(options))
        assert_equal(results[:compared], self.python.reset(seed=seed, options=options)[:compared])
        return results

    def step(self, actions):
        results, expected = self.compiled.step(actions), self.python.step(actions)
        for each in (results, expected):
            each[-1]["final_obs"] = list(each[-1].get("final_obs", ()))
        assert_equal(results, expected)
        assert [array.dtype for array in results[:4]] == [array.dtype for array in expected[:4]]
        return results


@pytest.mark.parametrize(("suits", "mode"), list(zip([1, 2, 4], AutoresetMode, strict=True)))
def test_random_play_agrees_through_every_kind_of_reset(suits, mode):
    pair, rng = Pair(6, suits, mode, patience=12, max_episode_steps=60), np.random.default_rng(0)
    assert pair.compiled.metadata["autoreset_mode"] is mode
    assert pair.compiled.observation_space == pair.python.observation_space
    assert pair.compiled.action_space == pair.python.action_space
    _, info = pair.reset(seed=3)
    ends = np.zeros(2, int)
    for _ in range(200):
        actions = random_actions(info["action_mask"], rng)
        actions[rng.integers(6)] = rng.integers(1201)
        _, _, terminated, truncated, info = pair.step(actions)
        ends += terminated.sum(), truncated.sum()
        if mode is AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            _, info = pair.reset(reset_mask=ended)
    assert ends.min() > 0


@pytest.mark.parametrize("record", WON_GAMES, ids=lambda record: record["suits"])
def test_a_won_game_agrees(record):
    pair = Pair(1, record["suits"])
    pair.reset(record["seed"])
    for move in record["moves"].split():
        *_, info = pair.step([to_action(move)])
    assert info["is_success"].all()


def small_position(rng):
    """A few cards, most of them in sequence, so that runs, gaps and dead ends are common."""
    suits = rng.choice(["S", "SH", "DC"])
    lines = []
    for column in rng.sample(range(10), rng.choice([3, 9, 10, 10])):
        cards = []
        for _ in range(rng.randint(1, 2)):
            high, suit = rng.choice([13, rng.randint(1, 13)]), rng.choice(suits)
            cards += [rank + suit for rank in RANKS[:high][::-1][: rng.choice([1, 1, 2, 4, 7])]]
        down = rng.randrange(len(cards)) * (rng.random() < 0.3)
        lines.append(f"{column}: {' '.join(cards[:down])} | {' '.join(cards[down:])}")
    if rng.random() < 0.2:
        lines.append("stock: " + " ".join(rng.choice("A2") + suits[0] for _ in range(10)))
    return Position.from_text("\n".join(lines))


def test_play_from_odd_positions_and_endgames_agrees():
    rng, choices, pair = random.Random(0), np.random.default_rng(0), Pair(1)
    positions = [small_position(rng) for _ in range(150)]
    positions += [each for record in WON_GAMES for each in list(positions_of(record))[-60::6]]
    hopeless = 0
    for position in filter(Position.legal_moves, positions):
        _, info = pair.reset(0, position=position)
        for _ in range(8):
            _, _, terminated, _, info = pair.step(random_actions(info["action_mask"], choices))
            if terminated[0]:
                hopeless += info["action_mask"].any()
                break
    assert hopeless > 10


def test_a_deal_that_completes_two_runs_agrees():
    pair, stock = Pair(1), "AH 2C AS 2C 2C 2C 2C 2C 2C 2C"
    pair.reset(0, **at(filled(f"0: 5D | KH..2H; 2: KS..2S; stock: {stock}")))
    observations, *_ = pair.step([1200])
    assert (observations[0, 226:229] * 4).tolist() == [2, 1, 0]


def test_every_action_is_judged_as_the_engine_judges_it():
    options = at("0: 4H | QS..AS; 1: KH; 2: 9D 8S 7S; 3: 8H; 4: 3C | 2D")
    batch, env = make_vec(1201), make().unwrapped
    _, info = batch.reset(options=options)
    env.reset(options=options)
    legal = [env.game.why_not(env.to_move(action)) is None for action in range(1201)]
    assert_equal(info["action_mask"][0], legal)
    assert_equal(~batch.step(np.arange(1201))[-1]["illegal"], legal)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_compiled_shuffle_deals_what_a_game_does(suits):
    seeds = [0, 1, 2**32 - 1, 2**32, 2**63, 2**64 - 1, *range(2**40, 2**40 + 13)]
    dealt, stored = Games(len(seeds), suits, 9, 9), Games(len(seeds), suits, 9, 9)
    dealt.order_deals(np.arange(len(seeds)), np.array(seeds, np.uint64))
    for row, seed in enumerate(seeds):
        stored.order_start(row, Game(suits, seed).position)
    assert_equal(dealt.run(), stored.run())
    for column in range(10):  # the face-down cards and the stock, from the top of each pile
        assert_equal(hidden_cards(dealt, column), hidden_cards(stored, column))


def hidden_cards(games, column):
    cards = []
    for state, faces in zip(games._states, games._faces, strict=True):
        card = state["top"][column]
        while (card := state["under"][card & 127]) != 127:
            cards.append(faces[card])
        cards += list(faces[column:50:10])
    return cards


@pytest.mark.parametrize(("seed", "seeds"), [(7, [7, 8]), ([10**30, 2], [10**30, 2])])
def test_each_game_gets_its_seed(seed, seeds):
    observations, _ = make_vec(2, 4).reset(seed=seed)
    assert_equal(observations, [make(4).reset(seed=each)[0] for each in seeds])


def test_deals_go_on_following_from_the_seed():
    pair = Pair(2)
    pair.reset(5)
    assert len({pair.reset()[0].tobytes() for _ in range(140)}) == 140


def test_without_a_seed_every_game_differs():
    observations = [row.tobytes() for _ in range(2) for row in make_vec(8, 4).reset()[0]]
    assert len(set(observations)) == 16


def test_each_game_may_have_its_own_position():
    position = Game(2, 1).position.after("deal")
    observations, _ = make_vec(2).reset(seed=0, options={"position": [position, None]})
    expected = make().reset(options={"position": position}), make().reset(seed=1)
    assert_equal(observations, [observation for observation, _ in expected])


def test_results_are_the_callers_own_and_a_batch_pickles():
    batch = make_vec(3, patience=1)
    first = batch.reset(seed=0)
    twin, kept = pickle.loads(pickle.dumps((batch, first)))
    for action in (1200, 0, 0, 1200):
        results = batch.step([action] * 3)
        assert_equal(batch.action_masks(), results[-1]["action_mask"] == 1)
        assert_equal(results, twin.step([action] * 3))
        for array in (*results[:4], *results[4].values()):
            array[:] = 0
    assert_equal(first, kept)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda batch: batch.step([1200]), r"shape \(2,\)"),
        (lambda batch: batch.step([1200, 1201]), "game 1 has 1201"),
        (lambda batch: batch.reset(seed=[1]), "seed must have 2 entries"),
        (lambda batch: batch.reset(seed=[1, -1]), "seed must be 0 or more"),
        (lambda batch: batch.reset(options={"position": ["0: 9S", "0: X"]}), "X"),
        (lambda batch: batch.reset(options={"reset_mask": [0, 1]}), "2 booleans"),
    ],
)
def test_bad_input_for_one_game_changes_none(call, words):
    pair = Pair(2)
    pair.reset(0)
    with pytest.raises(ValueError, match=words):
        call(pair.compiled)
    pair.step([1200, 1200])
    pair.reset()


def test_a_game_that_has_not_begun_or_has_ended_needs_a_reset():
    batch = make_vec(2, patience=1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded, match="every game"):
        batch.step([0, 0])
    with pytest.raises(ResetNeeded, match="every game"):
        batch.reset(options={"reset_mask": np.array([True, False])})
    batch.reset()
    batch.step([1200, 0])
    with pytest.raises(ResetNeeded, match="Game 1 has ended"):
        batch.step([0, 0])


@pytest.mark.parametrize(
    ("count", "options", "words"),
    [
        (0, {}, "num_envs"),
        (1, {"max_episode_steps": 0}, "max_episode_steps"),
        (1, {"autoreset_mode": "often"}, "autoreset_mode"),
        (1, {"render_mode": "human"}, "render_mode"),
    ],
)
def test_a_bad_argument_is_named(count, options, words):
    with pytest.raises(ValueError, match=f"{words} must be"):
        make_vec(count, **options)


def test_without_numba_only_the_compiled_batch_is_missing(monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    with pytest.raises(ImportError, match=r"\[solver\]"):
        make_vec(2)
    assert make_vec(2, vectorization_mode="sync").reset()[0].shape == (2, 235)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_lists_of_frames_agree(mode):
    pair = Pair(2, mode=mode, patience=2, render_mode="rgb_array_list", disable_env_checker=True)
    pair.reset(0)
    lengths = set()
    for actions in ([0, 1200], [0, 0], None, [0, 1200], [0, 0], None, None):
        if actions:
            pair.step(actions)
        else:
            frames = pair.compiled.render()
            assert_equal(frames, pair.python.render())
            lengths |= set(map(len, frames))
    assert {0, 3} < lengths


def test_minus_one_is_no_limit_on_steps():
    pair = Pair(2, max_episode_steps=-1)
    pair.reset(0)
    pair.step([1200, 1200])
    assert not pair.compiled.step([1200, 1200])[3].any()


def test_an_unknown_render_mode_is_told_the_list_modes_too():
    with pytest.raises(ValueError, match="'ansi_list' or 'rgb_array_list', not 'none'"):
        make_vec(2, render_mode="none")


def test_call_and_get_attr_agree():
    pair = Pair(2, render_mode="rgb_array")
    pair.reset([7, 10**30])
    for name in ("action_masks", "render", "observation_space", "action_space", "render_mode"):
        assert_equal(pair.compiled.get_attr(name), pair.python.get_attr(name))
    assert pair.compiled.call("to_move", 120) == pair.python.call("to_move", 120)
    assert pair.compiled.np_random_seed == pair.python.np_random_seed == (7, 10**30)
    with pytest.raises(AttributeError, match="no 'game', only action_masks"):
        pair.compiled.get_attr("game")


def test_unseeded_games_follow_from_their_own_seeds():
    first, second = make_vec(3), make_vec(3)
    second.reset(seed=first.np_random_seed)
    assert_equal(first.reset(), second.reset())


def test_a_sync_batch_is_told_where_its_autoreset_mode_goes():
    with pytest.raises(TypeError, match=r"vector_kwargs=\{'autoreset_mode'"):
        make_vec(2, vectorization_mode="sync", autoreset_mode="SameStep")


def test_info_counts_the_episodes_own_runs_and_cards():
    record, pair = WON_GAMES[0], Pair(1, WON_GAMES[0]["suits"])
    moves, positions = record["moves"].split(), list(positions_of(record))
    for skipped in (0, len(moves) - 1):
        view = positions[skipped].view
        pair.reset(0, position=positions[skipped])
        for move in moves[skipped:]:
            *_, info = pair.step([to_action(move)])
        expected = (1, sum(view.face_down)) if skipped else (8, 44)
        assert (info["runs"][0], info["turned_up"][0]) == expected


def test_no_step_compiles():
    batch = make_vec(2, patience=1, autoreset_mode="SameStep")
    batch.reset(options={"position": Game(1, 0).position})
    assert batch.step([0, 0])[3].all()
    assert [len(each.signatures) for each in (stepping.step_games, shuffle.deal_games)] == [1, 1]
