import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import DEAL, Game, Move, NotationError
from spider_widget.engine.formats import saves
from spider_widget.engine.game.game import store_of
from tests.support import DATA, game_at, games

SAMPLE = (DATA / "save_v2.json").read_text(encoding="utf-8")


def edited(**changes):
    return json.dumps(json.loads(SAMPLE) | changes)


@pytest.mark.parametrize(("version", "by"), [(1, ["hand 3"]), (2, ["hand 1", "cell 1", "bot 1"])])
def test_a_stored_save_still_opens_whole(version, by):
    game = Game.load(DATA / f"save_v{version}.json")
    assert json.loads(game.to_json())["by"] == by
    assert (game.suits, game.seed, game.start) == (2, 7, Game(2, 7).position)
    assert game.moves == (Move(1, 5, 1), Move(7, 8, 1))
    assert game.redo()
    assert game.moves[-1] == DEAL


@given(games(), st.integers(0, 5))
def test_round_trip(game, undone):
    for original in (game, Game.from_position(game.position)):
        for _ in range(undone):
            original.undo()
        again = Game.from_json(original.to_json())
        assert store_of(again).history == store_of(original).history
        again.restart()
        assert again.position == original.start


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_save_that_went_through_windows(tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_bytes(SAMPLE.replace("\n", "\r\n").replace(">", "\\u003e").encode(encoding))
    assert Game.load(str(path)).to_json() == SAMPLE
    assert Game.from_json("\ufeff" + SAMPLE).to_json() == SAMPLE


BAD_SAVES = [
    ("", "not valid JSON"),
    (SAMPLE[:-40], "cut short or damaged.*line"),
    ("[" * 200_000, "nested too deeply"),
    ("9" * 5000, "not valid JSON"),
    ("[]", "not a saved game"),
    ('{"cells": []}', "not a saved game"),
    (edited(version=3, extra=1), "newer format version 3.*Upgrade"),
    (edited(version=1), "unknown key, 'by'"),
    (edited(by=["hand 2"]), "'by' does not fit its moves. It counts 2 moves, but there are 3"),
    (edited(by=["hand 3", "bot 0"]), "'bot 0' is not a mover and a count"),
    (edited(by=["ada 3"]), "'ada 3' is not a mover"),
    (edited(version=True), "'version' must be a whole number"),
    (edited(move=[]), "unknown key, 'move'"),
    (SAMPLE.replace('"redo"', '"moves"'), "gives 'moves' more than once"),
    (SAMPLE.replace('"suits": 2,', ""), "has no 'suits'"),
    (edited(suits=4), "'suits' is 4; its cards make 2"),
    (edited(seed="8"), "'seed' does not deal its 'start'"),
    (edited(seed=7.5), "'seed' must be digits"),
    (edited(start=["0: XX"]), "'start' is not a position. Line 1: 'XX'"),
    (edited(moves=[["1>5"]]), "'moves' must be a list of strings"),
    (edited(moves=["1>5", "oops"]), "'oops' is not a move"),
    (edited(moves=["1>5", "0>1"]), r"Move 2 of 3 \(0>1\): The K♠ cannot go"),
    (edited(redo=["0>0"]), "Move 3 of 3"),
    (edited(moves=["1>5"]), "'moves' do not lead to its 'position'"),
    (edited(moves=["deal"] * 1_000_001), "at most 1,000,000 moves"),
]


@pytest.mark.parametrize(("text", "message"), BAD_SAVES, ids=[case[1] for case in BAD_SAVES])
def test_a_bad_save_names_the_file_and_the_cause(tmp_path, text, message):
    path = tmp_path / "game.json"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(NotationError, match=f"game.json: .*{message}"):
        Game.load(path)


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(50 * saves.MAX_SIZE)
    with pytest.raises(NotationError, match="too large"):
        Game.load(tmp_path / "huge.json")


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@given(
    st.text(st.characters())
    | st.binary()
    | st.integers(0, len(SAMPLE) - 1).map(lambda n: SAMPLE[:n] + SAMPLE[n + 1 :])
    | st.dictionaries(st.sampled_from(list(json.loads(SAMPLE))), VALUES).map(lambda d: edited(**d))
)
def test_any_text_loads_or_raises_a_notation_error(text):
    try:
        game = Game.from_json(text)
    except NotationError:
        return
    assert game.position == Game.from_json(SAMPLE).position


def test_a_failed_save_leaves_the_old_file_and_no_temporary_file(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text(SAMPLE)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left on device: .*game\.json"):
        Game().save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], SAMPLE)


@pytest.mark.fails_under_wine("it has neither links nor these permissions")
def test_saving_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    game = game_at("0: KS")
    game.save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert Game.load(real).position == game.position
