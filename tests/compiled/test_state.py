"""The compiled rules and scores, against the engine and against working them out afresh."""

import random

import numba
import numpy as np
import pytest

from spider_widget import Game, Position
from spider_widget.compiled import state
from spider_widget.solver.beam import scoring, variations
from tests.solver.brute_force import small_position
from tests.support import WON_GAMES, expand, filled

BURIED_RUN = "0: 4H | KS..AS 5D; 1: 6D"
DEALT_RUNS = filled("0: 4H | KS..2S; 1: KH..2H; stock: AS AH 2C 2C 2C 2C 2C 2C 2C 2C")


@numba.njit
def legal(states, faces, moves):
    count = state.list_column_moves(states[0], faces, moves, np.bool_(True))
    moves[count] = state.PACKED_DEAL
    return count + state.can_deal(states[0])


@numba.njit
def play(states, faces, move):
    state.play(states[0], faces, move)


@numba.njit
def prediction_error(nodes, faces, table, move):
    """How far the score and key predicted for a column move are from the true ones."""
    node = nodes[0]
    scoring.set_key_and_score(node, faces, table)
    score = scoring.score_after(node, faces, table, move)
    key = scoring.key_after(node, faces, table, move)
    completed = state.move_cards(node.state, faces, move)
    scoring.set_key_and_score(node, faces, table)
    return (0, 0) if completed else (node.score - score, node.key - key)


def piles(states, faces):
    columns = []
    for card in states["top"][0]:
        columns.append([])
        while card != state.FLOOR:
            columns[-1].insert(0, faces[card])
            card = states["under"][0, card & state.CARD_MASK]
    return columns, states["deals_left"][0]


def walk(position, choose, steps, round_number=0):
    """Plays the engine and the compiled state side by side. Returns the position reached."""
    states, faces = state.pack(position._layout)
    tables = scoring.with_deal_scores(
        variations.tables_for(4, round_number, 0), faces, position.view.deals_left
    )
    buffer, nodes = np.empty(state.MAX_LEGAL_MOVES, np.int64), np.zeros(1, scoring.BEAM_NODE)
    for _ in range(steps):
        listed = buffer[: legal(states, faces, buffer)].tolist()
        moves = {state.to_engine_move(move, faces, position._visible.up): move for move in listed}
        assert len(moves) == len(listed)
        assert set(moves) == set(position.legal_moves())
        if not moves:
            break
        move = choose(position.legal_moves())
        if moves[move] != state.PACKED_DEAL:
            nodes["state"] = states
            assert prediction_error(
                nodes, faces, tables[position.view.deals_left], moves[move]
            ) == (0, 0)
        play(states, faces, moves[move])
        position = position.after(move)
        assert piles(states, faces) == piles(*state.pack(position._layout))
    return position


@pytest.mark.parametrize("record", WON_GAMES[:6], ids=lambda record: str(record["seed"]))
def test_won_games_go_as_in_the_engine(record):
    game = Game(record["suits"], record["seed"])
    game.play(record["moves"])
    script = iter(game.moves)
    assert walk(game.start, lambda _: next(script), len(game.moves)).status == "won"


@pytest.mark.parametrize("seed", range(12))
def test_random_play_goes_as_in_the_engine(seed):
    choose = random.Random(seed).choice
    walk(Position.shuffled((1, 2, 4)[seed % 3], seed), choose, 60)
    walk(small_position(seed, seed % 2), choose, 40, round_number=2)
    for text in (BURIED_RUN, DEALT_RUNS):
        walk(Position.from_text(expand(text)), choose, 8)
