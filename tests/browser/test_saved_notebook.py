"""A notebook that was saved with JupyterLab's default settings shows its boards as they stood."""

import base64
import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.notebook import PANEL
from tests.browser.sight import look
from tests.browser.windows import watched_page

ONE_MOVE = re.compile("1 move,")
CELLS = [
    "from spider_widget import *\nfrom ipywidgets import Tab, VBox, Label\n"
    "game = Game(2, 7)\nboard = SpiderWidget(game)\nboard",
    "boxed = SpiderWidget(suits=4, seed=7)\nVBox([Label('A box'), Tab([boxed])])",
    "display(SpiderWidget(suits=1, seed=7))",
]


def pictures(page):
    stills = page.locator(".sw-still img")
    expect(stills).to_have_count(3)
    for still in stills.all():
        still.scroll_into_view_if_needed()
        expect(still).to_be_visible()
        assert still.evaluate("image => image.naturalWidth") > 600
    return [base64.b64decode(x.get_attribute("src").split(",")[1]).decode() for x in stills.all()]


def assert_as_they_stood(page):
    first, boxed, displayed = pictures(page)
    assert all(text in first for text in ("3 moves", "What now?", "Try this"))
    assert ("1 move," in boxed, "0 moves" in displayed) == (True, True)
    assert not any(x in page.locator("body").inner_text() for x in ("model not found", "VBox(c"))


@pytest.mark.parametrize("reloads", [False, True], ids=["at once", "after a reload"])
def test_play_save_reopen_and_export(open_lab, browser, reloads):
    lab = open_lab(cells=CELLS, height=2400, reduced_motion="reduce")
    page = lab.page
    lab.command("notebook:run-all-cells")
    expect(page.locator(".sw-board")).to_have_count(3)
    path = lab.server.folder / page.evaluate(f"{PANEL}.context.path")
    lab.board(0).play("1>5")
    if reloads:
        lab.command("docmanager:save")
        lab.board(0).play("7>8")
        expect(lab.board(0).moves).to_have_text("2")
        lab.open(path.name)
        expect(page.locator(".sw-board")).to_have_count(3)
    else:
        lab.board(0).play("7>8")
    board = lab.board(0)
    board.root.evaluate("board => { window.original = board }")
    board.column(0).focus()
    page.keyboard.press("d")
    expect(board.moves).to_have_text("3")
    lab.run("board.marks = [Arrow('0>1', 'Try this')]; board.caption = 'What now?'")
    lab.run("boxed.replay('deal', delay=0.3)")
    expect(lab.board(1).moves).to_have_text("1")
    expect(page.locator(".sw-still img").nth(1)).to_have_attribute("alt", ONE_MOVE)
    assert board.root.evaluate("x => x === window.original && x.matches(':focus-within')")
    expect(page.locator(".sw-still:visible")).to_have_count(0)
    lab.command("docmanager:save")
    lab.shut_down()

    saved = nbformat.read(path, 4)
    assert "widgets" not in saved.metadata
    page.evaluate(f"{PANEL}.close()")
    lab.open(path.name)
    expect(page.locator(".sw-board")).to_have_count(0)
    assert_as_they_stood(page)
    look(page.locator("body"), "reopened")
    if reloads:
        return

    subprocess.run([sys.executable, "-m", "nbconvert", "--to=html", path], check=True)
    menus_link = f"{lab.server.url}/nbconvert/html/{path.name}?token={lab.server.token}"
    from_the_menu = page.request.get(menus_link).text()
    for text in (path.with_suffix(".html").read_text("utf-8"), from_the_menu):
        with watched_page(browser, java_script_enabled=False, offline=True) as reader:
            reader.set_content(text, wait_until="domcontentloaded")
            assert_as_they_stood(reader)

    # Someone else's notebook is not trusted, so its styles and scripts are taken out.
    saved.cells[0].source += "\n"
    nbformat.write(saved, path.with_name(f"other-{path.name}"))
    lab.open(f"other-{path.name}")
    look(page.locator("body"), "untrusted")
    assert_as_they_stood(page)


def test_notes_on_a_board_and_on_a_page(lab, browser, tmp_path):
    board = lab.show(
        "game = Game.from_position('0: 4H | 9S 5S\\n1: TS\\n2: 6S\\n3: 6H')\n"
        "game.annotate('<b>Which six?</b>', Arrow('0>2', 'Best'), line='0>2 0>1')\n"
        "game.play('0>3')\ngame.annotate('The wrong one.')\nSpiderWidget(game)"
    )
    expect(board.notice("note")).to_contain_text("The wrong one.")
    board.button("First note").click()
    expect(board.notice("note")).to_contain_text("<b>Which six?</b>")
    expect(board.root.locator(".sw-label")).to_have_text("Best")
    look(board, "note")
    board.button("Follow the side line").click()
    aside = lab.board(1)
    aside.button("Next move").click()
    expect(aside.notice("note")).to_contain_text("the side line stops here")
    assert (aside.picture()[2], aside.violations()) == (["6S", "5S"], [])
    look(aside, "side-line")
    aside.button("Back to the game").last.click()
    board.button("Next note").click()
    assert lab.value("len(game.moves)") == 1

    file = tmp_path / "game.html"
    file.write_text(lab.value("str(game.to_html('A study'))"))
    with watched_page(browser, 1366, 650) as page:
        page.goto(file.as_uri())
        replay = Board(page.locator(".sw-board"))
        expect(replay.root.locator(".sw-note")).to_have_text("<b>Which six?</b>")
        expect(replay.root.locator(".sw-label")).to_have_text("Best")
        look(replay, "page-note")
        replay.button("Follow the side line").click()
        page.keyboard.press("End")
        expect(replay.status).to_contain_text("the side line stops here")
        assert replay.picture()[:3] == [["##", "9S"], ["TS"], ["6S", "5S"]]
        replay.button("Back to the game").click()
        replay.button("Next note").click()
        expect(replay.root.locator(".sw-note")).to_have_text("The wrong one.")
        assert (replay.picture()[3], replay.violations()) == (["6H", "5S"], [])
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(file.as_uri())
        expect(page.get_by_role("heading")).to_have_text(["A study", "The start", "After move 1"])
        expect(page.get_by_role("img")).to_have_count(2)
        expect(page.get_by_role("listitem")).to_have_count(2)
