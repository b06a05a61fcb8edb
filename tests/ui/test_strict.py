"""Strict games: no help on the board, and a record of their own."""

import pytest

from spider_widget import Game, Journal, SpiderWidget, Tutorial, bots
from tests.journal.boards import WIN
from tests.support import LOST_GAME


@pytest.fixture
def path(tmp_path):
    return tmp_path / "spider.db"


@pytest.fixture
def open_board(connect, clock, path):
    return lambda seed=0, **options: connect(
        SpiderWidget(seed=seed, journal=path, **{"strict": True} | options)
    )


def record(page, path):
    """Strict games played and won, and all games played and won."""
    page.listed()
    strict, plain = Journal(path).stats(1, strict=True), Journal(path).stats(1)
    shown = page.command("list_games", limit=1)["data"]["stats"][0]
    assert (shown["strict_played"], shown["strict_won"]) == (strict.played, strict.won)
    return strict.played, strict.won, plain.played, plain.won


def test_no_board_of_the_game_gives_undo_or_help(open_board, connect):
    page = open_board(coach=True, show_chance=True)
    other = connect(page.widget.game)
    assert "strict game" in page.shown["message"]
    for _ in range(2):
        for each in (page, other):
            assert (each.shown["play"]["is_strict"], each.shown["meter"]) == (True, None)
            asked = [("undo", {}), ("seek", {"to": 0}), ("hint", {"index": 0}), ("review", {})]
            asked += [("can_win", {}), ("review", {"opening": "show"})]
            assert all("strict game" in each.command(x, **more)["message"] for x, more in asked)
        page.command("move", source=0, target=1, count=2)
        assert page.shown["play"]["coach"] is None
        page.play("deal")


def test_a_win_counts_and_stands(open_board, path):
    page = open_board()
    page.play(WIN)
    page.widget.game.undo()
    page.widget.game.redo()
    page.press("new_game", suits=1, seed="1")
    assert record(page, path) == (1, 1, 1, 1)
    assert [row["strict"] for row in Journal(path).to_records()] == [True]


def test_an_undo_from_a_cell_ends_it_as_not_won_and_brings_the_help_back(open_board, path):
    page = open_board(show_chance=True)
    page.play("deal")
    assert page.widget.game.undo()
    assert (page.shown["play"]["is_strict"], page.shown["meter"] is None) == (False, False)
    page.widget.show_chance = False
    page.play(WIN)
    assert record(page, path) == (1, 0, 1, 1)


@pytest.mark.parametrize("way", ["restart", "new_game", "bot"])
def test_a_game_that_was_left_is_not_won_even_if_it_is_taken_up_again(open_board, path, clock, way):
    page = open_board()
    page.play(WIN[:3])
    key = page.key(0)
    if way == "bot":
        page.widget.autoplay(bots.greedy, max_moves=1)
        clock.advance(2)
    else:
        page.press(way, **({"suits": 1, "seed": "5"} if way == "new_game" else {}))
    assert "no longer counts as a strict game" in page.press("resume", key=key)["message"]
    page.play(WIN[3:])
    assert record(page, path) == (1, 0, 1, 1)


@pytest.mark.parametrize("was_strict", [False, True])
def test_a_deal_that_was_seen_does_not_count_again(open_board, path, was_strict):
    first = open_board(strict=was_strict)
    first.play("deal")
    first.widget.close()
    page = open_board()
    assert "seen this deal before" in page.shown["message"]
    page.play(WIN)
    assert record(page, path) == (was_strict, 0, 2, 1)


def test_it_goes_on_in_a_new_kernel_whatever_the_option_says(open_board, path):
    first = open_board()
    first.play(WIN[:3])
    first.widget.close()
    page = open_board(seed=None, strict=False)
    page.press("resume", key=page.shown["notices"].get("earlier")["key"])
    assert page.shown["play"]["is_strict"]
    page.play(WIN[3:])
    assert record(page, path) == (1, 1, 1, 1)


def test_the_option_is_for_games_not_yet_begun_and_not_for_lessons(open_board, connect):
    page = open_board(strict=False)
    page.play("deal")
    page.deliver({"method": "update", "state": {"strict": True}})
    assert not page.shown["play"]["is_strict"]
    page.press("new_game", suits=1, seed="")
    page.play("deal")
    page.widget.strict = False
    assert page.shown["play"]["is_strict"]
    page.press("lesson", lesson="king")
    page.press("hint", index=0)
    connect(Tutorial(strict=True)).press("hint", index=0)
    assert not SpiderWidget(Game()).state["play"]["is_strict"]


@pytest.mark.parametrize("moves", ["", "deal"])
def test_after_a_restart_no_game_of_the_deal_can_be_reviewed(open_board, moves):
    page = open_board()
    page.play("deal deal")
    key = page.key(0)
    page.press("restart")
    page.play(moves)
    assert page.shown["play"]["is_strict"]
    for which in (None, key):
        assert "once it is over" in page.command("review", key=which)["message"]
    page.press("new_game", suits=1, seed="1")
    page.press("review", key=key)


def test_play_on_from_here_says_that_it_ends_the_strict_game(open_board, path):
    page = open_board(seed=5, strict=False)
    page.play("deal")
    page.widget.strict = True
    page.press("new_game", suits=1, seed="0")
    page.play(WIN[:3])
    page.press("review", key=page.key(1))
    assert page.shown["review"]["play_on"].endswith("that you leave counts as not won.")
    page.press("play_on")
    page.press("resume", key=page.key(1))
    page.play(WIN[3:])
    assert record(page, path) == (1, 0, 2, 1)


@pytest.mark.parametrize("way", ["on the board", "from a cell"])
def test_forgetting_a_game_changes_neither_the_record_nor_that_its_deal_was_seen(
    open_board, path, way
):
    page = open_board()
    page.play("deal")
    page.press("new_game", suits=1, seed="1")
    page.press("forget", key=page.key(0), limit=1) if way == "on the board" else Journal(
        path
    ).delete(1)
    page.press("new_game", suits=1, seed="0")
    assert "seen this deal before" in page.shown["message"]
    page.play(WIN)
    assert record(page, path) == (1, 0, 1, 1)


@pytest.mark.parametrize("opening", [None, "show", "watch"])
def test_a_deal_that_was_only_watched_does_not_count(open_board, path, opening):
    first = open_board(strict=False)
    first.press("review", opening=opening)
    if not opening:
        first.play("deal")
    first.widget.close()
    page = open_board()
    assert "seen this deal before" in page.shown["message"]
    page.play(WIN)
    assert record(page, path) == (0, 0, 1, 1)


def test_a_game_that_another_board_ended_is_no_strict_win(open_board, path):
    first, second = open_board(), open_board(seed=9, strict=False)
    first.play(WIN[:3])
    key = first.key(0)
    second.press("resume", key=key)
    second.press("new_game", suits=1, seed="9")
    assert first.command("deal")["error"] == "outdated"
    first.press("resume", key=key)
    first.play(WIN[3:])
    assert (first.shown["play"]["is_strict"], record(first, path)) == (False, (1, 0, 1, 1))


def test_playing_on_in_a_strict_game_that_was_lost_is_no_strict_game(connect, clock, path):
    page = connect(SpiderWidget(suits=2, seed=21, journal=path, strict=True))
    page.play(LOST_GAME)
    page.press("review")
    page.press("look", to=2)
    page.press("play_on")
    assert not page.shown["play"]["is_strict"]
    page.press("hint", index=0)
    page.play("deal")
    assert Journal(path).stats(2, strict=True).played == 1
