"""The analysis on a board: the chart, Try it again, the meter and the coach's blunders."""

import pytest

from spider_widget import Game, Journal, SpiderWidget, advise, analyze, bots
from spider_widget.compiled import loading


@pytest.fixture
def open_board(connect, clock):
    pages = []

    def opened(moves="deal deal", **options):
        game = Game(2, 4)
        game.play(moves)
        pages.append(connect(SpiderWidget(game, **options)))
        return pages[-1]

    yield opened
    for page in pages:
        page.widget.close()


@pytest.fixture
def analysed(open_board, clock):
    page = open_board()
    page.press("review")
    clock.advance(1)
    return page


def notice(page):
    return page.shown["review"]["notice"]


def test_the_chart_comes_in_the_background_and_is_that_of_analyze(open_board, clock):
    page = open_board()
    page.press("review")
    assert (page.shown["under_way"], page.shown["analysis"]["text"][-7:]) == (True, "0 of 2.")
    clock.advance(1)
    shown = page.messages[-1]["state"]["_overlay"]["analysis"]
    found = analyze(page.widget.game, progress=False)
    assert repr(found).startswith(shown["text"])
    assert [(p["position"], p["verdict"]) for p in shown["points"][:-1]] == [
        (row["position"], row["verdict"]) for row in found.to_records()
    ]
    assert not page.shown["under_way"]


def test_the_arrow_can_be_followed_and_the_chart_stays(analysed, clock):
    page, points = analysed, analysed.shown["analysis"]["points"]
    page.press("look", to=1)
    assert ("at move 2" in notice(page)["title"], notice(page)["text"][:13]) == (
        True,
        "A better plan",
    )
    (mark,) = page.shown["marks"]
    page.press("move", **mark["move"])
    assert (notice(page)["text"], page.shown["marks"]) == ("Judging your idea…", [])
    clock.advance(1)
    assert notice(page)["title"] in ("Good so far", "Well found")
    assert (page.shown["analysis"]["points"], page.shown["review"]["parted"]) == (points, 1)
    page.press("undo")
    assert page.shown["marks"] == [mark]
    page.press("redo")
    assert (page.shown["columns"], notice(page)["actions"]) == (
        page.widget.state["columns"],
        ("first_fault",),
    )


def test_trying_again_hides_the_answer_and_judges_each_try(analysed, clock):
    page, best = analysed, bots.expert(Game(2, 4).view)

    def notice_after(kind, moves=()):
        page.press(kind)
        page.play(moves)
        clock.advance(60)
        return notice(page)

    page.press("next_fault", from_start=True)
    assert (notice_after("try_again")["title"], page.shown["marks"]) == ("Your turn", [])
    assert "hint" not in page.press("hint", index=0)
    assert page.press("hint", index=1)["hint"]["source"] == best[0].source
    assert notice_after("try_again", "deal")["title"] == "No better"
    assert notice_after("show_plan")["title"] == "The expert's plan"
    assert page.widget._presenter.overlay.game.moves == best
    found = notice_after("try_again", best)
    assert (found["title"], found["actions"]) == ("Well found", ("rejoin", "next_fault"))
    assert (notice_after("next_fault")["title"], page.shown["move_count"]) == ("Your turn", 1)
    assert notice_after("show_plan")["actions"] == ("rejoin",)
    page.press("look", to=1)
    assert notice(page)["title"].startswith("Blunder")


def test_a_blunder_that_was_taken_back_costs_nothing(open_board, clock, tmp_path):
    page = open_board(journal=tmp_path / "games.db")
    page.press("undo")
    page.press("review")
    clock.advance(1)
    (row,) = Journal(tmp_path / "games.db").to_records()
    assert repr(found := analyze(page.widget.game, progress=False)).startswith(
        page.shown["analysis"]["text"]
    )
    assert row["loss"] == found.loss


def test_a_game_that_ends_by_hand_is_analysed_unasked(connect, clock):
    game = Game(4, 7)
    game.play("deal " * 5)
    while not game.dead_end and game.status == "playing":
        game.play(bots.greedy(game.view)[0])
    last = game.moves[-1]
    game.undo()
    page = connect(game)
    page.play([last])
    clock.advance(1)
    assert page.widget._overlay is None
    assert len(page.command("list_games", limit=1)["game_list"]["stats"][2]["losses"]) == 1
    page.widget.close()


def test_the_meter_follows_the_game_after_each_answer(open_board, clock):
    page = open_board("", show_chance=True)
    clock.advance(1)
    first = advise(page.widget.game).win_chance
    page.command("deal")
    meter = page.widget.state["meter"]
    assert (meter["chance"], meter["is_working"]) == (first, True)
    clock.advance(1)
    assert page.snapshots[-1]["meter"]["chance"] == advise(page.widget.game).win_chance
    page.widget.show_chance = False
    assert page.widget.state["meter"] is None


def test_the_coach_offers_to_take_a_blunder_back(open_board, clock):
    page = open_board("deal", coach=True)
    page.command("deal")
    page.command("undo")
    clock.advance(1)
    assert page.widget.state["coach"] is None
    page.command("deal")
    clock.advance(1)
    remark = page.widget.state["coach"]
    assert (remark["text"][:18], remark["take_back_to"]) == ("Blunder at move 2:", 1)
    page.command("seek", to=1)
    page.play(bots.expert(page.widget.game.view))
    clock.advance(1)
    assert "take_back_to" not in (page.widget.state["coach"] or {})


def test_the_journal_keeps_the_loss_until_the_moves_change(open_board, clock, tmp_path):
    page = open_board(journal=tmp_path / "games.db")

    def kept():
        clock.advance(1)
        return [row["loss"] for row in Journal(tmp_path / "games.db").to_records()]

    assert kept() == [None]
    loss = analyze(page.widget.game, progress=False).loss
    assert kept() == [loss]
    listed = page.command("list_games", limit=1)["game_list"]
    assert (listed["games"][0]["loss"], listed["stats"][1]["losses"]) == (round(100 * loss), [])
    page.command("undo")
    assert kept() == [None]
    page.command("redo")
    page.command("deal")
    page.command("review")
    assert kept()[0] > loss


def test_without_numba_it_says_what_to_install(open_board, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    page = open_board(show_chance=True, coach=True)
    page.press("review")
    page.press("deal")
    state = page.shown
    assert "'solver' extra" in state["analysis"]["text"]
    assert "'solver' extra" in state["meter"]["missing"]
    assert not state["under_way"]
