"""Agreement with other implementations; tests/data/README.md says which."""

import pytest

from spider_widget import Game, Position
from tests.support import PERFT, WON_GAMES


def sequences(position, depth):
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(sequences(position.after(move), depth - 1) for move in moves)


@pytest.mark.parametrize("row", [row for row in PERFT if "seed" in row])
def test_a_seed_always_gives_the_same_deal(row):
    assert Game(row["suits"], int(row["seed"])).position.to_text() == row["position"]


@pytest.mark.parametrize("row", PERFT)
def test_move_tree_counts(row):
    position = Position.from_text(row["position"])
    assert position.to_text() == row["position"]
    assert [sequences(position, n + 1) for n in range(len(row["counts"]))] == row["counts"]


@pytest.mark.parametrize("record", WON_GAMES)
def test_won_games_replay_to_a_win(record):
    game = Game(record["suits"], record["seed"])
    game.play(record["moves"])
    assert game.status == "won"
    assert " ".join(map(str, game.moves)) == record["moves"]
    assert game.score == 1300 - len(game.moves)
