"""No game is lost to a button, a re-run, a reload or a restart, and no old board passes as live."""

import pytest
from playwright.sync_api import expect

from spider_widget import Game, Journal
from tests.browser.notebook import KERNEL, Notebook
from tests.browser.sight import assert_in_sight, look, words_of


def play(board, twin, moves):
    for move in moves.split():
        board.play(move)
        twin.play(move)
        board.expect(twin)


def test_restart_new_game_and_a_rerun_offer_the_earlier_game(open_lab):
    lab = open_lab()
    board, twin = lab.show_deal(2, 7)
    lab.remembers = True
    play(board, twin, "1>5 deal")

    def deal_of_the_day():
        board.button("New game").click()
        board.button("Deal of the day").click()
        board.expect(Game.daily(2))

    for discard in (board.button("Restart").click, deal_of_the_day, lambda: lab.show_deal(2, 7)):
        discard()
        expect(board.notice("earlier")).to_contain_text("2 suits, seed 7, with 2 moves")
        board.button("My earlier game").click()
        board.expect(twin)
    assert lab.value("game.to_text()") == twin.to_text()
    board, twin = lab.show_deal(2, 7, "toolbar=False")
    board.expect(twin)
    expect(board.notice("earlier")).to_have_count(0)


def test_the_journal_outlasts_the_kernel(open_lab, tmp_path):
    lab, path = open_lab(reduced_motion="reduce"), tmp_path / "spider.db"
    option = f"journal={str(path)!r}"
    board, first = lab.show_deal(2, 7, option)
    play(board, first, "1>5 deal")
    expect(board.root.get_by_role("timer")).not_to_have_text("0:00")
    board.button("Hint").click()
    board, second = lab.show_position("0: KS..2S; 1: AS", option)
    play(board, second, "1>0")
    expect(board.banner).to_contain_text("you have won 1 of 1")
    lab.start("import os; os.kill(os.getpid(), 9)")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.wait_for_kernel()
    assert [row["outcome"] for row in Journal(path).to_records()] == ["unfinished", "won"]

    board, _ = lab.show_deal(1, 0, option)
    board.choose("My games")
    board.root.get_by_text("Statistics").click()
    expect(board.root.get_by_role("row", name="Win rate")).to_have_text("Win rate100%0%–")
    assert board.violations() == []
    board.button("Resume").click()
    board.expect(first)
    expect(board.root.get_by_role("timer")).not_to_have_text("0:00")
    board.root.locator("li", has_text="Won unaided").get_by_role("button", name="Replay").click()
    lab.board(1).expect(second)
    lab.board(1).button("Back to my game").click()
    board.expect(first)
    rows = Journal(path).to_records()
    board.button("Forget this game").click()
    expect(board.root.locator(".sw-games li").last).to_contain_text("Forgotten")
    assert len(lab.value(f"Journal({str(path)!r}).to_records()")) == 1
    board.button("Bring it back").click()
    expect(board.root.locator(".sw-games li").last).to_contain_text("Won unaided")
    assert lab.value(f"Journal({str(path)!r}).to_records()")[1] == rows[1]


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (400, 800)])
def test_a_damaged_journal_is_set_aside_and_a_learner_goes_on(open_lab, tmp_path, width, height):
    lab, path = open_lab(width=width, height=height), tmp_path / "spider.db"
    lab.remembers = True
    path.write_text("This is no database. " * 50)
    lab.run(f"import os; os.environ['SPIDER_WIDGET_JOURNAL'] = {str(path)!r}")
    board, twin = lab.show_deal(2, 7)
    play(board, twin, "1>5")
    warning = board.notice("warning")
    expect(warning).to_contain_text("spider.db")
    assert_in_sight(board, warning.get_by_role("button", name="Set it aside"))
    board.button("Set it aside").click()
    expect(warning).to_have_count(0)
    play(board, twin, "deal")
    assert [row["move_count"] for row in Journal(path).to_records()] == [2]
    board.choose("My games")
    expect(board.root).to_contain_text(f"Your games are kept in {path}")
    look(board.root, f"my-games-{width}")
    board.choose("Learn")
    board.button("Next lesson").click()
    lab.board(1).play("6>3")
    expect(lab.board(1).banner).to_contain_text("Passed")
    board = lab.show("SpiderWidget()")
    expect(board.notice("welcome")).to_contain_text("No other rank will do")
    assert_in_sight(board, words_of(board.notice("welcome")), board.button("Next lesson"))


def test_a_board_from_an_earlier_run_says_so_after_a_reload(open_lab):
    lab = open_lab()
    lab.show_deal(2, 7)
    lab.command("docmanager:save")
    board, twin = lab.show_deal(1, 0)
    play(board, twin, "deal")
    expect(board.banner).to_have_count(0)
    lab.page.on("dialog", lambda dialog: dialog.accept())
    lab.page.reload()
    expect(lab.board().banner).to_contain_text("Out of date")


def test_a_second_tab_shares_the_clock_and_learns_of_a_restart(open_lab):
    lab = open_lab()
    board, twin = lab.show_deal(2, 7)
    lab.command("docmanager:save")
    play(board, twin, "deal")
    lab.page.wait_for_timeout(3000)
    name = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    other = Notebook(lab.page.context.new_page(), lab.server).open(name).board()
    other.expect(twin)

    def seconds(each):
        minutes, rest = each.root.get_by_role("timer").inner_text().split(":")
        return 60 * int(minutes) + int(rest)

    other.button("Hint").click()
    expect(other.status).to_contain_text("Hint")
    assert seconds(other) >= 3
    assert seconds(other) - 1 <= seconds(board) <= seconds(other) + 1
    lab.page.evaluate(f"{KERNEL}.restart()")
    expect(other.banner).to_contain_text("Run its cell again", timeout=60_000)
