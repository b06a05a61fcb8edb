"""The journal on a board."""

import pickle
import sys
import threading
from types import SimpleNamespace

import gymnasium
import pytest

from spider_widget import Game, Journal, SpiderWidget, Tutorial, autoplay, bots
from spider_widget.engine.rules.moves import as_moves
from spider_widget.ui.widgets import notebook, reruns
from tests.support import WON_GAMES


def earlier(page):
    return page.widget.state["notices"].get("earlier")


def test_no_offer_follows_a_playback(connect, clock):
    page = connect(Game(2, 7))
    page.play("deal")
    page.press("restart")
    page.widget.autoplay(bots.greedy, max_moves=2)
    assert earlier(page) is None
    clock.advance(5)
    assert (earlier(page), bool(page.shown["remark"])) == (None, True)


def test_the_offer_goes_when_the_player_moves_or_declines(connect):
    page = connect(Game(2, 7))
    for decline in ("deal", "dismiss_earlier"):
        page.command("deal")
        page.command("restart")
        assert "seed 7" in earlier(page)["text"]
        page.command(decline)
        assert earlier(page) is None
    assert len(page.command("list_games", limit=9)["data"]["games"]) == 2
    assert page.command("resume", key="no such game")["error"] == "bad_command"


WIN = WON_GAMES[0]["moves"].split()


def tally(page, suits=1):
    mode = page.command("list_games", limit=0)["data"]["stats"][suits // 2]
    return mode["played"], mode["won"]


def test_taking_over_a_replay_leaves_the_game_whole(connect, clock):
    page = connect(Game(1, 0))
    page.play("deal " * 4)
    page.widget.replay()
    clock.advance(0.6)
    page.press("redo")
    assert page.listed() == [("person", "unfinished", 4)]
    page.press("move", **page.press("hint", index=0)["hint"])
    assert page.listed() == [("person", "unfinished", 3), ("person", "unfinished", 4)]


@pytest.mark.parametrize("way", ["whole", "from the list"])
def test_a_win_after_a_replay_of_ones_own_moves_is_ones_own(connect, clock, way):
    page = connect(Game(1, 0))
    page.play(WIN[:6])
    page.widget.game.undo()
    if way == "whole":
        page.widget.replay()
    else:
        page.press("review", key=page.key(0), opening="replay")
    clock.advance(10)
    if way == "from the list":
        page.press("play_on")
    page.play(WIN[5:])
    assert (page.widget.state["play"]["winner"], tally(page)[1]) == ("player", 1)


def test_a_replay_of_anothers_moves_is_not_ones_own(connect, clock):
    page = connect(Game(1, 0))
    page.play(WIN[:5])
    page.widget.replay(WIN[5:7])
    clock.advance(10)
    page.play(WIN[7:])
    assert (page.widget.state["play"]["winner"], tally(page)) == ("helped", (1, 0))


def test_an_agents_win_on_a_watching_board_is_not_the_players(connect):
    env = gymnasium.make("spider_widget.gym:Spider1-v1").unwrapped
    env.reset(seed=0)
    page = connect(env.game)
    for move in as_moves(WIN):
        env.step(env.to_action(move))
    assert (page.listed(), tally(page)) == ([("bot", "won", len(WIN))], (0, 0))


def test_a_bots_game_is_still_a_bots_after_pickling(connect):
    game = Game(1, 0)
    autoplay(game, bots.greedy)
    assert connect(pickle.loads(pickle.dumps(game))).listed()[0][:2] == ("bot", "won")


def test_a_game_goes_to_the_journal_that_its_boards_named_last(connect, clock, tmp_path):
    game, paths = Game(1, 0), [tmp_path / "first.db", tmp_path / "second.db"]
    first = connect(SpiderWidget(game, journal=paths[0]))
    first.play("deal")
    first.press("hint", index=0)
    pages = [first, connect(SpiderWidget(game, journal=paths[1])), connect(game)]
    first.play("deal")
    rows = [(x["move_count"], x["hints"]) for path in paths for x in Journal(path).to_records()]
    assert rows == [(1, 1), (2, 1)]
    assert {x.press("list_games", limit=1)["data"]["where"] for x in pages} == {
        "Your games are kept in second.db."
    }


@pytest.mark.parametrize("has_file", [True, False])
def test_a_forgotten_game_can_be_brought_back(connect, clock, tmp_path, has_file):
    path = tmp_path / "spider.db"
    page = connect(SpiderWidget(suits=1, seed=0, journal=path if has_file else None))
    page.play(WIN)
    page.press("restart")
    page.play("deal")
    clock.advance(1)
    rows = Journal(path).to_records()
    assert page.command("forget", key=page.key(0), limit=9)["error"] == "bad_command"
    before, key = page.press("list_games", limit=9)["data"], page.key(1)
    after = page.press("forget", key=key, limit=9)["data"]
    assert (after["forgotten"], after["games"]) == ([key], before["games"])
    clock.advance(1)
    assert (tally(page), Journal(path).to_records()) == ((1, 0), rows[1:])
    assert page.press("bring_back", key=key, limit=9)["data"]["forgotten"] == []
    clock.advance(1)
    assert (tally(page), Journal(path).to_records()) == ((2, 1), rows)


def test_a_game_deleted_from_a_cell_leaves_the_list(connect, clock, tmp_path):
    page = connect(SpiderWidget(suits=1, seed=0, journal=tmp_path / "spider.db"))
    page.play("deal")
    page.press("restart")
    clock.advance(1)
    key = earlier(page)["key"]
    Journal(tmp_path / "spider.db").delete(1)
    page.widget._after_cell()
    assert (earlier(page), page.listed()) == (None, [])
    assert page.command("resume", key=key)["message"] == "That game is no longer kept."


def test_moves_hints_and_the_clock_reach_the_file_unasked(connect, clock, tmp_path):
    path = tmp_path / "spider.db"
    page = connect(SpiderWidget(suits=2, seed=7, journal=path))
    page.command("deal")
    page.command("hint", index=0, clock=12)
    page.widget.replay()
    clock.advance(5)
    (row,) = Journal(path).to_records()
    assert [row[key] for key in ("move_count", "hints", "undos", "seconds")] == [1, 1, 0, 12]


def test_a_tutorial_records_its_real_games_alone(connect, tmp_path):
    page = connect(Tutorial(journal=tmp_path / "spider.db"))
    tutorial = page.widget
    tutorial.game.play(tutorial.lesson.solution)
    page.command("real_game")
    page.command("deal")
    mine = tutorial.game.to_json()
    tutorial.go_to("king")
    tutorial.game.play(tutorial.lesson.solution)
    tutorial._after_cell()
    page.command("resume", key=earlier(page)["key"])
    assert (tutorial.lesson, tutorial.game.to_json()) == (None, mine)
    tutorial.close()
    assert [row["suits"] for row in Journal(tmp_path / "spider.db").to_records()] == [1]


def test_a_file_that_is_no_journal_changes_nothing(tmp_path):
    notes, game = tmp_path / "notes.db", Game(1, 0)
    notes.write_text("my notes")
    with pytest.raises(ValueError, match="not a"):
        SpiderWidget(game, journal=notes, autosave=tmp_path / "game.json")
    assert ([path.name for path in tmp_path.iterdir()], notes.read_text()) == (
        ["notes.db"],
        "my notes",
    )


def test_a_bots_win_is_not_the_players(connect):
    page = connect(Game(1, 0))
    autoplay(page.widget.game, bots.greedy)
    listed = page.command("list_games", limit=9)["data"]
    assert [(game["player"], game["outcome"]) for game in listed["games"]] == [("bot", "won")]
    assert [mode["played"] for mode in listed["stats"]] == [0, 0, 0]


def offered_after_a_game_is_left():
    SpiderWidget(suits=2, seed=7).game.deal()
    return SpiderWidget(suits=2, seed=7).state["notices"].get("earlier")


def test_outside_a_kernel_no_board_is_offered_anothers_game():
    assert offered_after_a_game_is_left() is None


def test_each_visitor_of_a_marimo_app_has_a_memory_of_their_own(monkeypatch):
    app = SimpleNamespace(mode="run")
    marimo = SimpleNamespace(running_in_notebook=lambda: True, app_meta=lambda: app)
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    offers = []
    for visit in (
        offered_after_a_game_is_left,
        lambda: SpiderWidget().state["notices"].get("earlier"),
    ):
        visitor = threading.Thread(target=lambda visit=visit: offers.append(visit()))
        visitor.start()
        visitor.join()
    assert [offer is not None for offer in offers] == [True, False]


def test_only_a_later_run_of_its_cell_with_another_game_outdates_a_board(monkeypatch, connect):
    monkeypatch.setattr(reruns, "_made_in", {})

    def made_in(cell, run, game=None):
        monkeypatch.setattr(notebook, "running_cell", lambda: notebook.CellRun(cell, run))
        return SpiderWidget(game)

    boards = [made_in("a", "1"), made_in("a", "1"), made_in("b", "2")]
    boards[1].autoplay(bots.greedy, delay=600)
    made_in("a", "3", boards[0].game)
    assert [board.state["is_outdated"] for board in boards] == [False, True, False]
    assert boards[1].state["playback"] is None
    boards[1].game.deal()
    for kind in ("undo", "deal", "restart", "review"):
        assert connect(boards[1]).command(kind, clock=99)["error"] == "outdated"
    assert (boards[1].move_count, boards[1].state["play"]["seconds"]) == (1, 0)
