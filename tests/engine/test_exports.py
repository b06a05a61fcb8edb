import copy
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given

from spider_widget import DEAL, Card, Game, Move, Position
from tests.support import DATA, WON_GAMES, game_at, games


def test_a_view_as_data():
    view = game_at("0: 2C | 9D 8H 7H; 2: KC; completed: S").view
    assert view.to_dict() == {
        "columns": [["9D", "8H", "7H"], [], ["KC"], *[[]] * 7],
        "face_down": [1, *[0] * 9],
        "deals_left": 0,
        "completed": ["S"],
        "unseen": ["2C"],
    }
    assert list(view.to_records()[0]) == [
        "column",
        "row",
        "face_up",
        "card",
        "rank",
        "suit",
        "movable",
    ]
    assert [tuple(row.values()) for row in view.to_records()] == [
        (0, 0, False, None, None, None, False),
        (0, 1, True, "9D", 9, "D", False),
        (0, 2, True, "8H", 8, "H", True),
        (0, 3, True, "7H", 7, "H", True),
        (2, 0, True, "KC", 13, "C", True),
    ]
    array = view.to_numpy()
    assert (array.shape, array.dtype, array.flags.writeable) == ((10, 104), np.int8, True)
    assert array[:3, :5].tolist() == [[-1, 35, 21, 20, 0], [0] * 5, [52, 0, 0, 0, 0]]


def test_the_longest_column_fits_the_array():
    assert game_at("9: " + "AS " * 104).view.to_numpy().sum(axis=1).tolist() == [0] * 9 + [104]


def test_a_game_as_rows():
    game = game_at("0: 4H | KS..3S; 1: 2S AS")
    game.play("1>0 0>5")
    game.undo()
    assert game.to_records() == [
        {
            "number": 1,
            "move": "1>0:2",
            "source": 1,
            "target": 0,
            "count": 2,
            "card": "2S",
            "score": 599,
            "in_suit": True,
            "turned_up": True,
            **game.view.features(),
        }
    ]


def test_features_count_what_players_talk_about():
    view = Position.from_text(
        "0: 2C 2C | KS QS JH 4D\n1: 9S 8S 7S\n2: KH\n3: 5C | 6H 5H\ncompleted: S"
    ).view
    assert view.features() == {
        "face_down": 3,
        "empty_columns": 6,
        "runs": 1,
        "deals_left": 0,
        "joined_in_suit": 4,
        "joined_out_of_suit": 1,
        "out_of_order": 1,
        "buried_kings": 1,
        "open_columns": 8,
        "tidy_columns": 2,
        "longest_group": 3,
        "movable_cards": 7,
    }


@pytest.mark.fails_under_wine("Polars does not load there")
def test_rows_are_plain_and_go_straight_into_tables():
    game = Game(4, 0)
    game.play(WON_GAMES[2]["moves"].split()[:150])
    for rows in (game.to_records(), game.view.to_records()):
        assert {type(value) for row in rows for value in row.values()} <= {
            int,
            str,
            bool,
            type(None),
        }
        assert json.loads(json.dumps(rows)) == rows == pl.DataFrame(rows).to_dicts()
        assert pd.DataFrame(rows).shape == (len(rows), len(rows[0]))


@given(games())
def test_a_script_replays_the_game(game):
    midway = Game.from_position(game.position)
    midway.play(midway.legal_moves()[:1])
    for original in (game, midway):
        names = {}
        exec(original.to_script(), names)
        assert names["game"].to_json() == original.to_json()


def test_a_script_reads_as_a_person_would_write_it():
    game = Game(2, 7)
    game.play("1>5 deal")
    assert game.to_script().endswith(
        "game = Game(suits=2, seed=7)\ngame.move(1, 5, 1)\ngame.deal()\n"
    )


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_everything_pickles_and_copies(clone):
    game = Game(2, 7)
    game.subscribe(lambda _: None)
    step = game.move(1, 5)
    game.deal()
    game.undo()
    for value in (game.position, game.view, Move(1, 5), Card(1, "S"), step, game.hint()):
        assert clone(value) == value
    assert clone(DEAL) is DEAL
    twin = clone(game)
    assert twin.to_json() == game.to_json()
    assert twin.redo()
    assert len(game.moves) == 1


@pytest.mark.parametrize("deal", json.loads((DATA / "pysol_deals.json").read_bytes()))
def test_pysol_deals(deal):
    lines = [
        f"{n}: {' '.join(cards[:-1])} | {cards[-1]}" for n, cards in enumerate(deal["columns"])
    ]
    text = "\n".join([*lines, f"stock: {' '.join(deal['stock'])}"])
    assert Position.from_pysol(int(deal["number"]), deal["suits"]) == Position.from_text(text)


def test_pysol_numbers_start_at_one():
    with pytest.raises(ValueError, match="number must be 1 or more"):
        Position.from_pysol(0, 4)
