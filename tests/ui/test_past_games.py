"""The journal on a board."""

import sys
import threading
from types import SimpleNamespace

import pytest

from spider_widget import Game, Journal, SpiderWidget, Tutorial, autoplay, bots
from spider_widget.ui.widgets import notebook, reruns
from tests.support import game_at


def earlier(page):
    return page.widget.state["earlier"]


def test_show_me_leaves_the_players_later_moves_one_click_away(connect, clock):
    page = connect(game_at("0: KS..3S; 1: 2S; 2: AS"))
    game = page.widget.game
    for source in (1, 2):
        page.command("move", source=source, target=source + 4, count=1)
    page.command("seek", to=0)
    mine = game.to_json()
    page.command("ask", question="show")
    clock.advance(10)
    assert (game.status, page.widget.state["stats"]) == ("won", None)
    page.command("resume", key=earlier(page)["key"])
    assert game.to_json() == mine


def test_the_offer_goes_when_the_player_moves_or_declines(connect):
    page = connect(Game(2, 7))
    for decline in ("deal", "dismiss_earlier"):
        page.command("deal")
        page.command("restart")
        assert earlier(page)["seed"] == "7"
        page.command(decline)
        assert earlier(page) is None
    assert len(page.command("list_games", limit=9)["game_list"]["games"]) == 2
    assert page.command("resume", key="no such game")["error"] == "bad_command"


def listed(page):
    games = page.command("list_games", limit=9)["game_list"]["games"]
    return sorted((game["by_bot"], game["outcome"], game["length"]) for game in games)


@pytest.mark.parametrize("from_the_list", [True, False])
def test_taking_over_a_replay_changes_no_past_game(connect, clock, from_the_list):
    page = connect(Game(1, 0))
    for _ in range(4):
        page.command("deal")
    if from_the_list:
        page.command("replay", key=page.command("list_games", limit=1)["game_list"]["current"])
    else:
        page.widget.replay()
    clock.advance(0.6)
    assert listed(page) == [(False, "unfinished", 4)]
    page.command("move", **page.command("hint", index=0)["hint"])
    assert listed(page) == [(False, "unfinished", 4), (True, "unfinished", 2)]


def test_a_won_game_replays_its_win_whatever_was_played_afterwards(connect, clock):
    page = connect(game_at("0: KS..3S; 1: 2S; 2: AS"))
    page.widget.game.play("1>0 2>0")
    page.command("seek", to=0)
    page.command("move", source=1, target=5, count=1)
    page.command("restart")
    key = earlier(page)["key"]
    page.command("replay", key=key)
    clock.advance(5)
    assert (page.widget.status, listed(page)) == ("won", [(False, "won", 1)])
    page.command("resume", key=key)
    assert [str(move) for move in page.widget.game.moves] == ["1>5:1"]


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
    listed = page.command("list_games", limit=9)["game_list"]
    assert [(game["by_bot"], game["outcome"]) for game in listed["games"]] == [(True, "won")]
    assert [mode["played"] for mode in listed["stats"]] == [0, 0, 0]


def offered_after_a_game_is_left():
    SpiderWidget(suits=2, seed=7).game.deal()
    return SpiderWidget(suits=2, seed=7).state["earlier"]


def test_outside_a_kernel_no_board_is_offered_anothers_game():
    assert offered_after_a_game_is_left() is None


def test_each_visitor_of_a_marimo_app_has_a_memory_of_their_own(monkeypatch):
    monkeypatch.setitem(sys.modules, "marimo", SimpleNamespace(running_in_notebook=lambda: True))
    offers = []
    for visit in (offered_after_a_game_is_left, lambda: SpiderWidget().state["earlier"]):
        visitor = threading.Thread(target=lambda visit=visit: offers.append(visit()))
        visitor.start()
        visitor.join()
    assert [offer is not None for offer in offers] == [True, False]


def test_only_a_later_run_of_its_cell_with_another_game_outdates_a_board(monkeypatch):
    monkeypatch.setattr(reruns, "_made_in", {})

    def made_in(cell, run, game=None):
        monkeypatch.setattr(notebook, "running_cell", lambda: notebook.CellRun(cell, run))
        return SpiderWidget(game)

    boards = [made_in("a", "1"), made_in("a", "1"), made_in("b", "2")]
    boards[1].autoplay(bots.greedy, delay=600)
    made_in("a", "3", boards[0].game)
    assert [board.state["is_outdated"] for board in boards] == [False, True, False]
    assert boards[1].state["playback"] is None
