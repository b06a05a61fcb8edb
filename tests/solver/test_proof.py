"""Proofs, against a brute force that plays through the engine."""

import math
from collections import Counter

import numba
import numpy as np
import pytest

from spider_widget import Game, Position, solve
from spider_widget.compiled import state
from spider_widget.solver.proof import exhaustive
from spider_widget.solver.search import search
from tests.solver.brute_force import brute_force, small_position
from tests.support import A_DEAL, expand, filled


@numba.njit
def same(first, second, faces):
    return exhaustive.is_equal(first[0], second[0], faces)


def prove(position, capacity=1 << 12, stop=False, find_deadlocks=True):
    return exhaustive.run_proof(
        *state.pack(position._layout), capacity, np.array([stop]), find_deadlocks
    )


def is_deadlocked(position):
    """With room for no child, a proof can end only by the test for a deadlock."""
    return position.status == "playing" and prove(position, capacity=1).lost


@pytest.mark.parametrize(("deals", "seeds"), [(0, 60), (1, 30), (2, 16)])
def test_verdicts_agree_with_brute_force(deals, seeds):
    outcomes = Counter()
    for seed in range(seeds):
        position = small_position(seed, deals)
        winnable, size = brute_force(position, max_positions=300 if seed % 2 else 60)
        outcomes[winnable] += 1
        if winnable:
            assert not prove(position).lost
            game = Game.from_position(position)
            game.play(solve(position, threads=1).moves)
            assert game.status == "won"
        elif winnable is not None:
            # The very same count shows that nothing was left out, and nothing wrongly merged.
            assert prove(position, find_deadlocks=False) == (True, None, size)
            assert solve(position, threads=1).status == "unsolvable"
    assert min(outcomes[True], outcomes[False]) >= seeds // 8


def test_no_deadlock_is_seen_on_the_way_to_a_win():
    """Dealing early makes for endings that are only just winnable."""
    checked = 0
    for seed in range(30):
        game = Game(1 + seed % 2, seed)
        game.play("deal " * 5)
        for move in search(game.position, range(2), 1, math.inf).moves:
            assert not is_deadlocked(game.position)
            game.play(move)
            checked += 1
    assert checked > 500


def test_a_deadlock_is_confirmed_by_visiting_every_state():
    confirmed = 0
    for seed in range(150):
        game = Game(4, seed)
        game.play("deal " * 5)
        if is_deadlocked(game.position):
            full = prove(game.position, find_deadlocks=False)
            assert full.line is None
            confirmed += full.lost
    assert confirmed > 20


def test_a_search_that_is_cut_short_proves_nothing():
    position = Position.shuffled(4, 0)
    assert prove(position, capacity=64)[:2] == (False, None)
    assert prove(position, stop=True)[:2] == (False, None)


def test_its_wins_are_the_shortest():
    assert len(prove(Position.from_text(expand("0: KS..9S; 1: 4S..AS 8S..5S"))).line) == 2


def test_states_are_compared_card_by_card():
    """States are equal only if they differ just by swapping duplicate cards or whole columns."""

    def equal(text, *lines):
        position = Position.from_text(expand(filled(text)))
        start, faces = state.pack(position._layout)
        ends = [start.copy(), start.copy()]
        for end, line in zip(ends, lines, strict=True):
            for source, target in line:
                card = int(end["top"][0, source])
                end["top"][0, source] = end["under"][0, card] & state.CARD_MASK
                end["under"][0, card], end["top"][0, target] = end["top"][0, target], card
        return same(*ends, faces)

    duplicates, gaps = "0: 2H 5S; 1: 3H 5S; 2: 6S; 3: 6H", "0: 2H 5S; 1:; 2:"
    assert equal(duplicates, [(0, 2), (1, 3)], [(0, 3), (1, 2)])
    assert not equal(duplicates, [(0, 2)], [(0, 3)])
    assert equal(gaps, [(0, 1)], [(0, 2)])
    assert not equal(f"{gaps}; stock: {A_DEAL}", [(0, 1)], [(0, 2)])
    assert not equal("0: 6S | 5S; 1: 6H", [], [(0, 1), (1, 0)])
