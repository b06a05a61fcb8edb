"""A review is of a copy. Only Play on from here reaches the game, and it says how."""

import pytest

from spider_widget import Game, Journal, SpiderWidget, Tutorial
from spider_widget.compiled import loading
from tests.support import LOST_GAME, WON_GAMES, game_at

WIN = WON_GAMES[0]["moves"].split()


@pytest.fixture(autouse=True)
def _no_analysis(monkeypatch):
    """It takes time, and test_analysis.py covers it."""
    monkeypatch.setattr(loading, "is_installed", lambda: False)


@pytest.fixture
def open_board(connect, clock, tmp_path):
    pages = []

    def opened(game, moves):
        files = {"journal": tmp_path / "spider.db", "autosave": tmp_path / "game.json"}
        pages.append(connect(SpiderWidget(game, **files)))
        pages[-1].play(moves)
        clock.advance(1)
        return pages[-1]

    yield opened
    for page in pages:
        page.widget.close()


@pytest.fixture
def rows(clock, tmp_path):
    def read(*names):
        clock.advance(1)
        return [tuple(map(row.get, names)) for row in Journal(tmp_path / "spider.db").to_records()]

    return read


def test_nothing_done_in_a_review_reaches_the_game_the_traits_or_the_files(
    open_board, clock, tmp_path
):
    page, heard = open_board(Game(2, 21), LOST_GAME), []
    page.widget.observe(heard.append, ["status", "score", "move_count", "state"])
    page.widget.game.subscribe(heard.append)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    page.press("review", opening="replay")
    clock.advance(2)
    for kind, fields in [("look", {"to": 1}), ("redo", {}), ("deal", {}), ("hint", {"index": 0})]:
        page.press(kind, clock=50, **fields)
    page.press("restart")
    assert (page.shown["mode"], page.shown["history_length"]) == ("review", 43)
    assert page.command(
        "new_game", board="overlay", revision=page.shown["revision"], suits=1, seed=""
    )["error"]
    page.press("leave")
    clock.advance(5)
    assert (heard, {path: path.read_bytes() for path in before}) == ([], before)
    assert (page.shown["mode"], page.listed()) == ("game", [("person", "lost", 43)])


def test_only_an_unseen_card_of_a_game_that_is_still_going_counts_as_help(open_board, rows):
    page = open_board(Game(1, 0), "deal deal")
    page.press("undo")
    page.press("review")
    page.play("deal")
    assert rows("hints") == [(0,)]
    page.play("deal deal")
    assert (rows("hints"), "has counted as help" in page.shown["review"]["about"]) == ([(1,)], True)
    page.press("leave")
    page.press("new_game", suits=1, seed="5")
    page.play("deal")
    page.press("review", key=page.key(1))
    page.play("deal deal")
    assert (rows("seed", "hints"), page.widget.game.seed) == ([(0, 2), (5, 0)], 5)


def test_playing_on_from_earlier_keeps_the_game_whole(open_board, rows):
    page = open_board(Game(2, 21), LOST_GAME)
    page.press("review")
    assert page.shown["review"]["play_on"] is None
    page.press("look", to=2)
    assert "is another game, and counts as using Undo" in page.shown["review"]["play_on"]
    page.press("play_on")
    page.press("redo")
    assert (page.shown["mode"], page.widget.move_count) == ("game", 3)
    assert rows("outcome", "move_count") == [("lost", 43)]
    page.play("deal")
    assert rows("outcome", "move_count", "undos") == [("lost", 43, 0), ("unfinished", 4, 1)]


def test_moves_tried_at_the_end_go_on_with_the_game(open_board, rows):
    page = open_board(Game(1, 0), WIN[:5])
    page.press("review")
    page.play(WIN[5:])
    assert "counts as help" in page.shown["review"]["play_on"]
    page.press("play_on")
    assert (page.widget.status, rows("player", "outcome", "hints")) == (
        "won",
        [("person", "won", 1)],
    )


def test_help_in_the_review_of_a_lost_game_counts_against_the_game_that_goes_on(open_board, rows):
    page = open_board(Game(2, 21), LOST_GAME)
    page.press("review")
    page.press("look", to=0)
    page.press("hint", index=0)
    assert rows("hints") == [(0,)]
    page.press("play_on")
    page.play("1>3:1")
    assert rows("outcome", "hints")[1] == ("unfinished", 1)


def test_off_the_games_moves_there_is_always_a_way_back(open_board):
    page = open_board(Game(1, 0), "deal")
    page.press("review")
    page.play("deal")
    assert page.shown["review"]["notice"]["actions"] == ("rejoin",)


def test_a_won_game_stays_one_win(open_board, rows):
    page = open_board(game_at("0: KS..3S; 1: 2S; 2: AS"), "1>5 5>0 2>0")
    page.press("review")
    page.press("look", to=0)
    page.play("1>0")
    assert page.shown["review"]["play_on"].startswith("Your win stays.")
    page.press("play_on")
    assert rows("outcome", "move_count") == [("won", 3)]
    page.play("2>0")
    assert rows("outcome", "move_count") == [("won", 2)]


def test_a_past_game_displaces_the_one_in_play_only_when_it_is_played_on(open_board, rows):
    page = open_board(Game(1, 0), WIN[:5])
    page.press("new_game", suits=2, seed="7")
    page.play("deal")
    page.press("review", key=page.key(1))
    assert (page.shown["seed"], page.widget.game.seed) == ("0", 7)
    assert page.shown["review"]["play_on"].endswith("you have now stays in My games.")
    page.press("play_on")
    page.play(WIN[5:])
    assert rows("seed", "outcome", "undos", "hints") == [(0, "won", 0, 0), (7, "unfinished", 0, 0)]
    assert page.widget.state["notices"].get("earlier") is None


def test_a_cell_plays_the_game_behind_a_review_and_a_replay_brings_it_forward(open_board):
    page = open_board(Game(1, 0), "deal")
    page.press("review")
    page.widget.game.deal()
    assert (page.shown["move_count"], page.widget.move_count) == (1, 2)
    assert page.shown["review"]["about"].startswith("Your game has moved on")
    assert "is another game" in page.shown["review"]["play_on"]
    page.widget.game.undo()
    assert "moved on" not in page.shown["review"]["about"]
    page.widget.replay()
    assert page.shown["mode"] == "game"


def test_a_lesson_is_not_reviewed_but_a_past_game_is_from_one(connect):
    page = connect(Tutorial())
    assert page.command("review")["error"] == "bad_command"
    page.press("real_game")
    page.play("deal")
    page.widget.go_to("king")
    page.press("review", key=page.key(0))
    assert (page.shown["lesson"], page.widget.lesson.id) == (None, "king")
    page.press("play_on")
    assert (page.widget.lesson, page.widget.move_count) == (None, 1)
