import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from spider_widget import Game, Position, SolveStatus, solve, winnable_seed
from spider_widget.compiled import state
from spider_widget.engine.rules import shuffle
from spider_widget.solver import search, shortening
from spider_widget.solver.beam import beam_search
from tests.support import RANKS, WON_GAMES, expand, filled, game_at


def wins(position, moves):
    game = Game.from_position(position)
    game.play(moves)
    return game.status == "won" and game.moves == tuple(moves)


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_new_deals_are_won(suits, threads):
    for seed in range(3):
        game = Game(suits, seed)
        solution = solve(game, time_limit=math.inf, threads=threads)
        assert solution.status == "solved"
        assert wins(game.start, solution.moves)
        assert solution.states > len(solution.moves)


def test_n_jobs_counts_threads():
    game = Game(2, 0)
    assert (
        solve(game, n_jobs=1).moves == solve(game, n_jobs=-99).moves == solve(game, threads=1).moves
    )
    assert solve(game, n_jobs=-1).status is SolveStatus.SOLVED


def test_a_game_is_solved_from_where_it_stands_and_left_alone():
    record = WON_GAMES[0]
    game = Game(record["suits"], record["seed"])
    game.play(record["moves"])
    for played in range(0, len(game.moves), 17):
        game.seek(played)
        before = game.to_json()
        assert wins(game.position, solve(game).moves)
        assert game.to_json() == before


def test_one_thread_always_gives_the_same_even_beside_other_searches():
    def outcome(seed):
        solution = solve(Game(4, seed), time_limit=math.inf, threads=1)
        return solution.moves, solution.states

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, [0, 1, 0, 1])) == [outcome(0), outcome(1)] * 2


ONE_COLUMN = "0: " + " ".join(f"{rank}S" for rank in RANKS * 8)


@pytest.mark.parametrize(
    "text",
    [
        ONE_COLUMN,
        "0: KS..2S; 1: AS",
        "0: KS | QS..2S; 1: AS",
        "0: KS..AS AH; 1: KH..2H",  # a run that is uncovered leaves only once it is moved
        "0: KS..6S; 1: KS..6S; stock: 5S..AS 5S..AS",  # the groups must be split, to deal
        "0: KS..2S; 1: AS; 2: KH..JH; stock: TH..AH",  # a run must wait, or nothing can be dealt
    ],
)
def test_odd_positions_are_won(text):
    assert wins(expand(text), solve(expand(text), threads=1).moves)


@pytest.mark.parametrize(
    "text",
    [
        filled("0: KS"),
        "0: KS..2S",
        "0: KS..2S; 1: AH",
        "0: " + "5S " * 104,
        "0: KS QS JS; stock: TS..AS",
        "stock: KS..AS KS..AS KS..AS KS",
    ],
)
def test_odd_positions_are_lost(text):
    solution = solve(expand(text))
    assert (solution.status, solution.moves) == ("unsolvable", ())
    assert repr(solution).startswith("Unsolvable: ")


def test_a_won_game_needs_no_moves():
    game = game_at("0: KS..2S; 1: AS")
    game.move(1, 0)
    assert repr(solve(game, time_limit=0)) == "Solved: the game is already won."


def test_without_time_the_answer_is_unknown():
    solution = solve(Game(4, 0), time_limit=0)
    assert (solution.status, solution.moves) == ("unknown", ())
    assert repr(solution).startswith("Unknown: ")


def test_a_solution_is_a_readable_value():
    solution = solve(expand("0: KS..2S; 1: AS"), np.float32(5), np.int8(1))
    assert repr(solution).startswith("Solved in 1 move (")
    assert repr(solution).endswith("): 1>0:1")
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_line_that_does_not_win_is_never_returned(monkeypatch):
    monkeypatch.setattr(search, "shorten", lambda start, faces, line, stop: line[:-1])
    with pytest.raises(RuntimeError, match="does not win"):
        solve(Game(1, 0))


def test_an_error_in_a_thread_reaches_the_caller(monkeypatch):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(beam_search, "run_beam", fail)
    with pytest.raises(MemoryError):
        solve(Game(4, 0), threads=2)


def test_shortening_removes_needless_moves():
    position = Position.from_text(expand("0: KS..3S; 1: 2S; 2: AS"))
    start, faces = state.pack(position._layout)
    two, ace = 11, 12
    moves = [(ace, 2, 5), (two, 1, 6), (ace, 5, 7), (two, 6, 1), (two, 1, 0), (ace, 7, 0)]
    line = np.array([state.pack_move.py_func(*move) for move in moves])
    shortened = shortening.shorten(start, faces, line, np.zeros(1, bool))
    assert len(search._replay(position, faces, shortened)) == 2


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"time_limit": math.nan}, ValueError),
        ({"time_limit": -1}, ValueError),
        ({"time_limit": True}, TypeError),
        ({"time_limit": "5"}, TypeError),
        ({"time_limit": None}, TypeError),
        ({"threads": 0}, ValueError),
        ({"threads": True}, TypeError),
        ({"threads": 1.5}, TypeError),
        ({"n_jobs": 0}, ValueError),
        ({"n_jobs": 1, "threads": 1}, TypeError),
    ],
)
def test_bad_limits_are_named(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        solve(Game(), **arguments)


def test_a_view_cannot_be_solved():
    with pytest.raises(TypeError, match="not a View"):
        solve(Game().view)


def test_huge_limits_do_no_harm():
    assert solve(Game(1, 0), time_limit=10**400, threads=10**400).status == "solved"


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_winnable_seed_is_winnable(suits, monkeypatch):
    rng = random.Random(suits)
    monkeypatch.setattr(shuffle, "short_seed", lambda: rng.randrange(1000))
    game = Game(suits, winnable_seed(suits, threads=1))
    assert wins(game.start, solve(game, threads=1).moves)


def test_a_seed_that_was_not_won_is_passed_over(monkeypatch):
    lost = Position.from_text("0: KS")
    shuffled = Position.shuffled
    monkeypatch.setattr(shuffle, "short_seed", iter([5, 6]).__next__)
    monkeypatch.setattr(Position, "shuffled", lambda s, n: lost if n == 5 else shuffled(s, n))
    assert winnable_seed() == 6


def test_winnable_seed_checks_its_suits():
    with pytest.raises(ValueError, match="1, 2 or 4"):
        winnable_seed(3)
