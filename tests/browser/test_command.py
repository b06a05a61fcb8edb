"""`spider-widget play`. The command alone is run in test_install.py."""

from playwright.sync_api import expect

from spider_widget import Journal
from tests import command_line
from tests.browser.board import Board
from tests.browser.sight import look


def test_play_welcomes_fills_the_window_and_comes_back_to_the_game(page, tmp_path):
    page.set_viewport_size({"width": 1366, "height": 650})
    with command_line.running(tmp_path, "play") as address:
        stranger = page.request.get(address.partition("?")[0], max_redirects=0)
        assert stranger.status in (302, 403)
        page.goto(address)
        board = Board(page.locator(".sw-board").first)
        assert board.root.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 650}
        look(board, "play")
        board.button("Start the lessons").click()
        lesson = Board(page.locator(".sw-board").nth(1))
        page.set_viewport_size({"width": 1000, "height": 560})
        expect(lesson.root.locator(".sw-lesson strong").first).to_have_css("height", "22px")
        lesson.play("6>3")
        expect(lesson.banner).to_contain_text("Passed")
        look(board, "play-lesson")
        lesson.button("Back to my game").click()
        expect(page.get_by_text("New to Spider?")).to_have_count(0)
        page.set_viewport_size({"width": 390, "height": 720})
        board.choose("Settings")
        expect(board.button("English")).to_be_in_viewport(ratio=1)
        look(board, "play-phone")
        board.button("Close panel").click()
        board.rest()
        board.stock.click()
        expect(board.root).to_have_attribute("data-link", "live")
        expect(board.status).to_contain_text("Dealt")
    with command_line.running(tmp_path, "play") as address:
        game = Journal(tmp_path / "spider-widget" / "spider.db").load(1)
        page.goto(address)
        Board(page.locator(".sw-board")).expect(game)
        assert len(game.moves) == 1
        expect(page.get_by_text("New to Spider?")).to_have_count(0)
    assert '"rank"' in (tmp_path / "spider-widget" / "spider_progress.json").read_text()
