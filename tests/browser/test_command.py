"""`spider-widget play`. The command alone is run in test_install.py."""

import re

from playwright.sync_api import expect

from spider_widget import Game, Journal
from tests import command_line
from tests.browser.board import Board
from tests.browser.notebook import FORGET_SETTINGS
from tests.browser.sight import look
from tests.browser.windows import watched_page
from tests.support import ROOT

ICON_WIDTH = """async () => {
    const icon = Object.assign(new Image(), { src: document.querySelector("[rel=icon]").href });
    await icon.decode();
    return icon.naturalWidth;
}"""


def test_play_welcomes_fills_the_window_and_comes_back_to_the_game(page, tmp_path):
    page.set_viewport_size({"width": 1366, "height": 650})
    with command_line.running(tmp_path, "play") as address:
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
        expect(page.get_by_text("Your next lesson is")).to_be_visible()


def test_every_tab_shows_one_board_which_comes_back_after_a_restart(page, tmp_path):
    other, asked = page.context.new_page(), []
    page.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    page.on("console", lambda line: "Content Security" in line.text and asked.append(line.text))
    with command_line.started(tmp_path, "play", *command_line.QUIETLY) as (process, address):
        page.goto(address)
        other.goto(address)
        first, second = Board(page.locator(".sw-board")), Board(other.locator(".sw-board"))
        page.keyboard.press("d")
        expect(second.moves).to_have_text("1")
        second.tick("four_color")
        expect(first.root).to_have_class(re.compile("sw-four-colours"))
        first.choose("Share or open")
        with page.expect_download() as download:
            first.button("Download a replay").click()
        assert "<svg" in download.value.path().read_text("utf-8")
        page.reload()
        second.stock.click()
        expect(first.moves).to_have_text("2")
        assert first.picture() == second.picture()
        assert {x.raddr.ip for x in process.net_connections() if x.raddr} == {"127.0.0.1"}
    for board in (first, second):
        expect(board.banner).to_contain_text("Spider Widget has stopped", timeout=2000)
    look(first, "stopped")
    with command_line.started(tmp_path, "play", "--no-browser"):
        for board in (first, second):
            expect(board.root).to_have_attribute("data-link", "live")
        page.keyboard.press("u")
        expect(second.moves).to_have_text("1")
    assert {url.partition("?")[0].rpartition("/")[0] for url in asked} == {
        address.partition("/?")[0]
    }


def test_the_page_follows_the_browser_until_the_player_chooses(browser, tmp_path):
    with watched_page(browser, locale="de-AT", color_scheme="dark") as page:
        with command_line.running(tmp_path, "play") as address:
            page.goto(address)
            board = Board(page.locator(".sw-board"))
            expect(page).to_have_title("Spider Solitär")
            expect(board.notice("welcome")).to_contain_text("Neu bei Spider?")
            expect(board.root).to_have_attribute("data-theme", "dark")
            look(board, "play-german")
            assert page.evaluate(ICON_WIDTH) > 0
            page.emulate_media(color_scheme="light")
            expect(board.root).to_have_attribute("data-theme", "light")
            board.button("Menü").click()
            board.button("Einstellungen").click()
            board.button("English").click()
            expect(page).to_have_title("Spider Solitaire")
            expect(board.root).to_have_attribute("data-link", "live")
        with command_line.running(tmp_path, "play") as address:
            page.goto(address)
            expect(page).to_have_title("Spider Solitaire")


def test_what_was_played_in_a_killed_notebook_is_all_there(open_lab, page, tmp_path):
    lab, journal = open_lab(reduced_motion="reduce"), tmp_path / "spider-widget" / "spider.db"
    lab.remembers = True
    lab.run(f"import os; os.environ['SPIDER_WIDGET_JOURNAL'] = {str(journal)!r}")
    lab.page.evaluate("localStorage['spider-widget-settings'] = '{\"four_color\": true}'")
    readme = (ROOT / "README.md").read_text("utf-8")
    board, twin = lab.show(readme.split("```python\n")[1].split("```")[0]), Game(2, 7)
    for move in ("deal", "deal"):
        board.play(move)
        twin.play(move)
        board.expect(twin)
    board.choose("Review this game")
    expect(lab.board(1).button("Go to the worst mistake")).to_be_visible(timeout=120_000)
    expect(lab.board(1).root.get_by_text("Finding the move")).to_have_count(0, timeout=60_000)
    lab.board(1).button("Back to my game").click()
    board.choose("Learn")
    board.button("Lessons").click()
    board.button("Next lesson").click()
    lab.board(1).play("6>3")
    expect(lab.board(1).banner).to_contain_text("Passed")
    lab.start("import os; os.kill(os.getpid(), 9)")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.wait_for_kernel()
    lab.page.evaluate(FORGET_SETTINGS)

    with command_line.running(tmp_path, "play") as address:
        page.goto(address)
        first = Board(page.locator(".sw-board"))
        first.expect(twin)
        expect(first.root).to_have_class(re.compile("sw-four-colours"))
        first.choose("Learn")
        expect(first.dialog).to_contain_text("of your own mistakes")
        first.button("Lessons").click()
        expect(first.dialog.get_by_role("img", name="3 of 3 stars")).to_have_count(1)
        expect(first.dialog.locator("[aria-current] small")).to_have_text("2")
        first.dialog.get_by_role("button", name="Close").click()

        lab.remembers = True
        lab.run(f"import os; os.environ['SPIDER_WIDGET_JOURNAL'] = {str(journal)!r}")
        second = lab.show("from spider_widget import SpiderWidget\nSpiderWidget()")
        second.button("Dismiss").click()  # the offer of the next lesson
        second.button("My earlier game").click()
        second.expect(twin)
        second.play("deal")
        twin.deal()
        second.expect(twin)
        expect(first.banner).to_contain_text("in another tab or notebook")
        look(first, "taken")
        first.button("Play it here").click()
        first.expect(twin)
        expect(second.banner).to_contain_text("Out of date")
    assert [row["move_count"] for row in Journal(journal).to_records()] == [3]
