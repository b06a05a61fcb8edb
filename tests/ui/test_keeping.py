"""Autosave, the record of finished games, and the Python for moves made by hand."""

import os
import subprocess
import sys

import pytest
from traitlets import TraitError

from spider_widget import DEAL, Game, NotationError, SpiderWidget
from spider_widget.ui.board.features import autosave
from tests.support import WON_GAMES, filled, game_at, warning_in


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_a_killed_process_loses_no_move(path):
    code = (
        "import os, sys; from spider_widget import SpiderWidget;"
        "game = SpiderWidget(suits=2, autosave=sys.argv[1]).game;"
        "game.deal(); game.deal(); game.deal(); game.undo(); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == -9
    game = SpiderWidget(autosave=path).game
    assert (game.suits, game.moves, game.redo()) == (2, (DEAL, DEAL), True)


def test_past_its_allowance_it_still_saves_whatever_is_shown(path, monkeypatch):
    monkeypatch.setattr(autosave, "_ALLOWANCE_SECONDS", 0)
    widget = SpiderWidget(game_at("0: KS"), autosave=path)
    behind = []
    widget.comm.send = lambda data, buffers: behind.append(
        data["state"]["state"]["move_count"] - len(Game.load(path).moves)
    )
    for _ in range(200):
        widget.game.play("0>1 1>0")
    widget.close()
    assert (set(behind), len(Game.load(path).moves)) == ({0}, 400)


def test_a_given_game_is_resumed_in_place_unless_moves_would_be_lost(path):
    SpiderWidget(suits=2, seed=7, autosave=path).game.play("deal deal")
    fresh, partway, other = Game(4), Game(2, 7), Game(2, 7)
    partway.deal()
    other.move(1, 5)
    for game in (fresh, partway):
        assert SpiderWidget(game, autosave=path).game is game
        assert (game.seed, game.moves) == (7, (DEAL, DEAL))
    with pytest.raises(ValueError, match="holds another game"):
        SpiderWidget(other, autosave=path)
    assert (len(other.moves), len(Game.load(path).moves)) == (1, 2)


@pytest.mark.parametrize("asked", [{"game": Game(4, 99)}, {"suits": 2, "seed": 8}])
def test_a_deal_that_is_asked_for_is_dealt_and_the_files_game_is_kept(connect, path, asked):
    SpiderWidget(suits=2, seed=7, autosave=path).game.play("deal deal")
    path.with_name("game.1.json").write_text("my notes")
    page, aside = connect(SpiderWidget(**asked, autosave=path)), path.with_name("game.2.json")
    game = page.widget.game
    assert (game.seed in (8, 99), Game.load(path).seed) == (True, game.seed)
    assert Game.load(aside).moves == (DEAL, DEAL)
    assert (
        page.shown["notices"]
        .get("set_aside")["text"]
        .endswith("another game, which is now in game.2.json.")
    )
    page.press("reopen")
    assert (game.seed, Game.load(path).moves, aside.exists()) == (7, (DEAL, DEAL), False)
    assert (page.shown["notices"].get("set_aside"), path.with_name("game.1.json").read_text()) == (
        None,
        "my notes",
    )


def test_cells_with_two_deals_on_one_file_each_resume_their_own(path):
    for played in (0, 1):
        for seed in (7, 8):
            board = SpiderWidget(seed=seed, autosave=path)
            assert (board.game.seed, board.move_count) == (seed, played)
            board.game.deal()
            board.close()
    assert len(list(path.parent.iterdir())) == 2


def test_an_unreadable_file_is_never_overwritten(path, logged):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)
    path.write_text("my notes")
    with pytest.raises(NotationError, match="not valid JSON"):
        SpiderWidget(autosave=path)
    widget.game.deal()
    assert path.read_text() == "my notes"
    assert warning_in(widget.state).startswith("This game is not being saved to game.json")
    assert "cannot be read" in "".join(logged())

    path.unlink()
    widget.game.deal()
    assert (len(Game.load(path).moves), warning_in(widget.state)) == (2, None)


def test_another_game_put_in_its_place_is_not_overwritten(path, logged):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)
    Game(4, 1).save(path)
    widget.game.deal()
    assert (Game.load(path).seed, "holds another game" in warning_in(widget.state)) == (1, True)
    path.unlink()
    widget.close()
    assert Game.load(path).moves == (DEAL,)
    assert logged() == ["This game is not being saved to game.json: it now holds another game."]


def test_a_longer_game_of_the_same_deal_is_not_overwritten(path, logged):
    widget = SpiderWidget(suits=1, seed=0, autosave=path)
    longer = Game(1, 0)
    longer.play(WON_GAMES[0]["moves"].split()[:90])
    longer.save(path)
    for change in (widget.game.deal, widget.game.restart, widget.game.reset):
        change()
        assert "holds other moves of this deal" in warning_in(widget.state)
    assert Game.load(path).moves == longer.moves
    assert ["other moves of this deal" in each for each in logged()] == [True]


def test_a_file_that_holds_only_moves_of_this_game_is_overwritten(path):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)
    widget.game.deal()
    widget.game.save(path)
    widget.game.reset(4, 1)
    assert (Game.load(path).seed, warning_in(widget.state)) == (1, None)


def test_a_script_that_ends_normally_saves_all_its_moves(path):
    code = """
import sys
from spider_widget import Game, SpiderWidget
from spider_widget.ui.runtime import publisher
from spider_widget.ui.board.features import autosave
autosave._ALLOWANCE_SECONDS, publisher.INTERVAL = 0, 1000
game = SpiderWidget(Game.from_position("0: KS"), autosave=sys.argv[1]).game
closed = SpiderWidget(suits=1, autosave=sys.argv[1] + "2")
closed.close()
closed.game.deal()
for _ in range(100):
    game.play("0>1 1>0")
"""
    subprocess.run([sys.executable, "-c", code, path], check=True)
    assert (len(Game.load(path).moves), Game.load(f"{path}2").moves) == (200, ())


def test_the_newest_widget_takes_the_file_over(path):
    old = SpiderWidget(suits=2, seed=7, autosave=path)
    old.game.deal()
    new = SpiderWidget(autosave=path)
    twin = SpiderWidget(new.game, autosave=path)
    new.game.deal()
    old.game.undo()
    assert Game.load(path).moves == (DEAL, DEAL)
    assert "a newer board has taken it over" in warning_in(old.state)
    assert warning_in(new.state) is warning_in(twin.state) is None


def test_a_game_that_is_ahead_of_its_file_carries_on(path):
    game = Game(2, 7)
    game.deal()
    game.save(path)
    game.deal()
    SpiderWidget(game, autosave=path)
    assert game.moves == Game.load(path).moves == (DEAL, DEAL)


def test_a_bad_option_leaves_the_game_unresumed(path):
    Game(2, 7).save(path)
    game = Game(4, 5)
    with pytest.raises(TraitError):
        SpiderWidget(game, autosave=path, layout=5)
    assert game.seed == 5


def test_an_interrupted_save_is_made_again(path, monkeypatch):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)

    def interrupt(_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        widget.game.deal()
    widget.close()
    assert Game.load(path).moves == (DEAL,)


def test_a_missing_folder_is_an_error_at_once(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        SpiderWidget(autosave=tmp_path / "nowhere" / "game.json")


def test_the_record_counts_each_game_once():
    widget = SpiderWidget(suits=1, seed=0)
    game = widget.game
    game.play(WON_GAMES[0]["moves"])
    game.undo()
    game.redo()
    game.restart()
    game.play(WON_GAMES[0]["moves"])
    game.reset(2, 0)
    game.play(WON_GAMES[1]["moves"])
    game.reset()
    assert [(row["suits"], row["won"]) for row in widget.to_records()] == [(1, True)] * 2 + [
        (2, True)
    ]


def test_a_loss_is_recorded():
    widget = SpiderWidget(game_at(filled("0: 9C | 4S; 1: 5H")))
    widget.game.move(0, 1)
    row = {"suits": 4, "seed": None, "won": False, "score": 499, "runs": 0, "move_count": 1}
    assert (widget.to_records(), widget.state["play"]["stats"]) == ([row], None)


def test_a_script_that_ends_with_an_unsaved_game_says_so_in_one_line(path):
    code = """
import sys
from pathlib import Path
from spider_widget import SpiderWidget
from spider_widget.ui.board.features import autosave
from spider_widget.ui.runtime import publisher
autosave._ALLOWANCE_SECONDS, publisher.INTERVAL = 0, 1000
game = SpiderWidget(autosave=sys.argv[1]).game
Path(sys.argv[1]).write_text("my notes")
game.deal()
"""
    said = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True).stderr
    assert (
        said == "This game is not being saved to game.json: it was changed, and cannot be read.\n"
    )
