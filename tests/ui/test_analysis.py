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
    assert (page.shown["under_way"], page.shown["review"]["analysis"]["text"][-7:]) == (
        True,
        "0 of 2.",
    )
    clock.advance(1)
    shown = page.messages[-1]["state"]["_overlay"]["review"]["analysis"]
    found = analyze(page.widget.game, progress=False)
    assert repr(found).startswith(shown["text"])
    assert [(p["position"], p["verdict"]) for p in shown["points"][:-1]] == [
        (row["position"], row["verdict"]) for row in found.to_records()
    ]
    assert not page.shown["under_way"]


def test_the_chart_shows_before_the_explanations_which_come_worst_first(open_board, clock):
    page = open_board()
    page.press("review")
    while not page.shown["review"]["analysis"]["points"]:
        clock.fire_one()
    assert [each["text"] for each in page.shown["review"]["analysis"]["mistakes"]] == [
        "Finding the move…"
    ] * 2
    page.press("mistake", number=2)
    assert notice(page)["text"] == "Finding the move that did it…"
    clock.advance(1)
    rows = sorted(analyze(page.widget.game, progress=False).to_records(), key=lambda x: -x["loss"])
    assert [each["text"] for each in page.shown["review"]["analysis"]["mistakes"]] == [
        f"Move {row['key_move']}: Dealt too soon" for row in rows
    ]
    assert (notice(page)["text"], page.shown["review"]["analysis"]["here"]) == (
        rows[1]["reason"],
        2,
    )


def test_the_arrows_lead_through_the_better_plan_and_the_chart_stays(analysed):
    page, points = analysed, analysed.shown["review"]["analysis"]["points"]
    page.press("look", to=1)
    marks, explained = page.shown["marks"], notice(page)
    assert (explained["title"], marks[0]) == (
        "Move 2: Dealt too soon.",
        {"kind": "forbidden", "move": "deal"},
    )
    page.press("move", **marks[1]["move"])
    while page.shown["marks"]:
        assert page.press("hint", index=0)["hint"] == page.shown["marks"][0]["move"]
        page.press("move", **page.shown["marks"][0]["move"])
    assert notice(page)["title"].startswith("That is")
    assert (page.shown["review"]["analysis"]["points"], page.shown["review"]["parted"]) == (
        points,
        1,
    )
    page.press("seek", to=1)
    assert (page.shown["marks"], notice(page)) == (marks, explained)
    page.press("redo")
    assert page.shown["columns"] == page.widget.state["columns"]


def test_a_plan_is_played_step_by_step_and_leads_to_its_lesson(analysed, clock):
    page, row = analysed, analyze(analysed.widget.game, progress=False).to_records()[1]
    copy = page.widget._presenter.stack.overlay.screen.game
    page.press("look", to=1)
    for kind, moves in ("show_plan", row["better"]), ("whole_plan", row["best"]):
        page.press(kind)
        assert notice(page)["title"].startswith("Step 1 of")
        while "play_step" in notice(page)["actions"]:
            page.press("play_step")
            clock.advance(60)
        assert " ".join(map(str, copy.moves[1:])) == moves
    ending = notice(page)
    page.press("study", lesson=page.shown["review"]["lesson"])
    page.play("1>3:1 6>7:1 deal")
    assert page.shown["lesson"]["notice"]["actions"] == ("to_review",)
    page.press("leave")
    assert notice(page) == ending


def test_trying_again_hides_the_answer_and_judges_each_try(analysed, clock):
    page = analysed
    page.press("mistake", number=1)
    start = Game(2, 4)
    start.play(page.widget.game.moves[: page.shown["move_count"]])

    def notice_after(kind, moves=()):
        page.press(kind)
        page.play(moves)
        clock.advance(60)
        return notice(page)

    assert (notice_after("try_again")["title"], page.shown["marks"]) == ("Your turn", [])
    assert page.press("hint", index=0)["message"].startswith("The aim: ")
    assert "hint" in page.press("hint", index=1)
    assert notice_after("try_again", "deal")["title"] == "No better"
    found = notice_after("try_again", bots.expert(start.view))
    assert (found["title"], found["actions"]) == ("Well found", ("rejoin", "next_mistake"))
    assert (notice_after("next_mistake")["title"], page.shown["review"]["analysis"]["here"]) == (
        "Your turn",
        2,
    )


def test_a_try_that_is_worse_is_called_worse(open_board, clock):
    page = open_board(bots.expert(Game(2, 4).view))
    page.press("review")
    page.press("look", to=0)
    page.play("deal")
    clock.advance(1)
    assert (notice(page)["title"], notice(page)["text"][:15]) == (
        "Worse than your move",
        "You dealt while",
    )


def test_a_blunder_that_was_taken_back_costs_nothing(open_board, clock, tmp_path):
    page = open_board(journal=tmp_path / "games.db")
    page.press("undo")
    page.press("review")
    clock.advance(1)
    (row,) = Journal(tmp_path / "games.db").to_records()
    assert repr(found := analyze(page.widget.game, progress=False)).startswith(
        page.shown["review"]["analysis"]["text"]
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
    assert len(page.command("list_games", limit=1)["data"]["stats"][2]["losses"]) == 1
    page.widget.close()


def test_the_meter_follows_the_game_after_each_answer(open_board, clock):
    page = open_board("", show_chance=True)
    clock.advance(1)
    assert page.shown["meter"]["chance"] == advise(page.widget.game).win_chance
    page.command("deal")
    meter = page.widget.state["meter"]
    assert (meter["chance"], meter["is_working"]) == (None, True)
    clock.advance(1)
    assert page.snapshots[-1]["meter"]["chance"] == advise(page.widget.game).win_chance
    page.widget.show_chance = False
    assert page.widget.state["meter"] is None


def test_the_coach_offers_to_take_a_blunder_back(open_board, clock):
    page = open_board("deal", coach=True)
    page.command("deal")
    page.command("undo")
    clock.advance(1)
    assert page.widget.state["play"]["coach"] is None
    page.command("deal")
    clock.advance(1)
    remark = page.widget.state["play"]["coach"]
    assert (remark["text"][:23], remark["take_back_to"]) == ("Move 2: Dealt too soon.", 1)
    page.command("seek", to=1)
    advice = page.shown["play"]["coach"]
    assert (advice["text"][:15], advice["lesson"], len(page.shown["marks"])) == (
        "You dealt while",
        "deal-last",
        1,
    )
    page.play(bots.expert(page.widget.game.view))
    clock.advance(1)
    assert "take_back_to" not in (page.widget.state["play"]["coach"] or {})


def test_a_blunder_is_told_though_more_cards_have_shown_since(open_board, clock):
    page = open_board("deal", coach=True)
    page.play("deal")
    page.play(bots.expert(page.widget.game.view))
    clock.advance(1)
    assert page.shown["play"]["coach"]["take_back_to"] == 1


def test_a_blunder_is_told_though_it_leaves_no_card_to_show(connect, clock):
    game = Game(4, 11)
    game.play("""
        1>5:1 2>4:1 7>2:1 3>1:1 9>3:1 5>0:2 9>0:1 6>0:1 2>6:2 deal 2>4:1 2>7:1 5>2:1 5>6:1 5>2:1
        5>2:1 7>2:1 7>3:1 2>3:1 7>2:1 7>3:1 6>3:1 7>6:1 6>2:2 5>6:1 3>5:1 1>3:1 1>3:1 7>1:1 4>7:2
        4>0:1 7>0:2 4>7:1 4>9:1 5>4:1 3>5:3 4>3:2 1>3:1 deal 2>3:1 4>2:1 5>0:1 5>1:3 2>5:5 2>0:1
        4>0:1 2>8:1 4>0:1 2>4:1 3>0:2 deal 9>8:1 0>9:1 8>0:1 8>3:1 deal 4>1:1 2>4:1 2>5:1 2>8:1
        3>5:1 3>1:2 3>8:1 8>3:1 0>1:1 0>4:5 1>0:5 1>5:1 deal 5>6:1
    """)
    page = connect(SpiderWidget(game, coach=True))
    page.play("0>6:1")
    clock.advance(1)
    remark = page.shown["play"]["coach"]
    assert (remark["take_back_to"], "showed" in remark["text"]) == (70, False)


def test_the_journal_keeps_the_loss_until_the_moves_change(open_board, clock, tmp_path):
    page = open_board(journal=tmp_path / "games.db")

    def kept():
        clock.advance(1)
        return [row["loss"] for row in Journal(tmp_path / "games.db").to_records()]

    assert kept() == [None]
    loss = analyze(page.widget.game, progress=False).loss
    assert kept() == [loss]
    assert page.command("list_games", limit=1)["data"]["stats"][1]["losses"] == []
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
    assert "'solver' extra" in state["review"]["analysis"]["text"]
    assert "'solver' extra" in state["meter"]["missing"]
    assert not state["under_way"]
