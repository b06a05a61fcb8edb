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
    page.command("analyse")
    clock.advance(1)
    return page


def play(page, moves, **extra):
    for move in moves:
        fields = {"source": move.source, "target": move.target, "count": move.count}
        kind = ("deal", {}) if move.source is None else ("move", fields)
        assert "error" not in command(page, kind[0], **kind[1], **extra)


def command(page, kind, board=None, **fields):
    state = page.widget._coach_lesson if board else page.widget.state
    return page.send({"type": kind, "revision": state["revision"], "board": board, **fields})


def test_the_chart_comes_in_the_background_and_is_that_of_analyze(open_board, clock):
    page = open_board()
    page.command("analyse")
    state = page.widget.state
    assert (state["under_way"], state["analysis"]["text"][-7:]) == (True, "0 of 2.")
    clock.advance(1)
    shown, found = page.snapshots[-1]["analysis"], analyze(page.widget.game, progress=False)
    assert repr(found).startswith(shown["text"])
    assert [(p["position"], p["verdict"]) for p in shown["points"][:-1]] == [
        (row["position"], row["verdict"]) for row in found.to_records()
    ]
    assert not page.widget.state["under_way"]


def test_looking_back_is_no_undo_and_a_move_from_there_loses_no_game(analysed):
    page, game = analysed, analysed.widget.game
    page.command("look", to=1)
    here = page.widget.state["analysis"]["here"]
    assert ("at move 2" in here["heading"], here["text"][:13]) == (True, "A better plan")
    assert here["arrow"]["source"] == bots.expert(game.view)[0].source
    assert not page.widget._presenter.recorder.used_undo
    assert page.command("list_games", limit=1)["game_list"]["games"][0]["moves"] == 2
    play(page, bots.expert(game.view)[:1])
    assert page.widget.state["analysis"] is None
    page.command("resume", key=page.widget.state["earlier"]["key"])
    assert list(map(str, game.moves)) == ["deal", "deal"]


def test_later_moves_leave_it_behind_and_a_new_game_drops_it(analysed, clock):
    analysed.command("deal")
    assert analysed.widget.state["analysis"]["is_behind"]
    analysed.command("analyse")
    analysed.command("restart")
    clock.advance(1)
    assert analysed.widget.state["analysis"] is None


def test_trying_again_judges_each_try_and_leaves_the_game_alone(analysed, clock):
    page, game = analysed, analysed.widget.game
    before = game.position, game.moves, page.widget.state["revision"]
    worst = max(analyze(game, progress=False).to_records(), key=lambda row: row["loss"])
    twin = game.copy()
    twin.seek(worst["position"])

    def notice_after(kind, moves=()):
        command(page, kind, "coach_lesson")
        play(page, moves, board="coach_lesson")
        clock.advance(60)
        return page.widget._coach_lesson["lesson"]["notice"]

    page.command("try_again", number=1)
    retried = page.widget._presenter.coach_lesson.game
    assert retried.view == twin.view
    assert retried.position != twin.position
    assert "hint" not in command(page, "hint", "coach_lesson", index=0)
    assert "hint" in command(page, "hint", "coach_lesson", index=1)
    assert notice_after("deal")["title"] == "No better"
    assert notice_after("show_plan")["title"] == "The expert's plan"
    assert retried.moves == bots.expert(twin.view)
    found = notice_after("restart", bots.expert(twin.view))
    assert (found["title"], found["actions"]) == ("Well found", ("next_fault",))
    page.command("try_again", number=2)
    assert notice_after("show_plan")["actions"][-1] == "leave"
    assert page.command("try_again", number=3)["error"] == "bad_command"
    page.command("coach_lesson", lesson=None)
    assert (game.position, game.moves, page.widget.state["revision"]) == before
    assert len(page.command("list_games", limit=9)["game_list"]["games"]) <= 2


def test_a_game_that_ends_by_hand_is_analysed_unasked(connect, clock):
    game = Game(4, 7)
    game.play("deal " * 5)
    while not game.dead_end and game.status == "playing":
        game.play(bots.greedy(game.view)[0])
    last = game.moves[-1]
    game.undo()
    page = connect(game)
    play(page, [last])
    clock.advance(1)
    assert "to a loss. Play cost" in page.widget.state["analysis"]["text"]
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
    play(page, bots.expert(page.widget.game.view))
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
    page.command("undo")
    analyze(page.widget.game, progress=False)
    assert kept() == [loss]
    listed = page.command("list_games", limit=1)["game_list"]
    assert (listed["games"][0]["loss"], listed["stats"][1]["losses"]) == (round(100 * loss), [])
    page.command("redo")
    page.command("deal")
    assert kept() == [None]
    page.command("analyse")
    assert kept()[0] > loss


def test_without_numba_it_says_what_to_install(open_board, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    page = open_board(show_chance=True, coach=True)
    page.command("analyse")
    page.command("deal")
    state = page.widget.state
    assert "'solver' extra" in state["analysis"]["text"]
    assert "'solver' extra" in state["meter"]["missing"]
    assert not state["under_way"]
