"""The other hosts: Notebook, Voila, marimo, Panel, and pages with no kernel at all."""

import subprocess
import sys
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser import hosts
from tests.browser.board import Board
from tests.browser.notebook import Notebook, write_notebook
from tests.browser.sight import look

CELL = "from spider_widget import SpiderWidget\nSpiderWidget(suits=2, seed=7)"
MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from spider_widget import Game, SpiderWidget
    game = Game(suits=2, seed=7)
    board = mo.ui.anywidget(SpiderWidget(game))
    board
    return board, game, mo

@app.cell
def _(board, mo):
    mo.md(f"Python counts {board.move_count} moves")

@app.cell
def _(game, mo):
    scripted = mo.ui.button(label="Scripted deal", on_click=lambda _: game.deal())
    scripted
"""
PANEL_APP = """
import panel as pn
from spider_widget import SpiderWidget

pn.extension("ipywidgets")
board = SpiderWidget(suits=2, seed=7)
count = pn.pane.Str("")
board.observe(lambda c: count.param.update(object=f"Python counts {c.new} moves"), "move_count")
pn.Column(count, pn.pane.IPyWidget(board, width=900)).servable()
"""


def play_a_little(board):
    """A drag, a refusal, a deal, an undo and a move by keyboard, on two suits with seed 7."""
    twin = Game(2, 7)
    board.expect(twin)
    board.root.scroll_into_view_if_needed()
    board.drag(0, 1)
    expect(board.status).to_have_text(twin.why_not("0>1").message)
    board.drag(1, 5)
    board.stock.click()
    board.button("Undo").click()
    board.page.keyboard.type("78")
    twin.play("1>5 7>8")
    board.expect(twin)
    return twin


def test_notebook(page, tmp_path):
    with hosts.jupyter(tmp_path, "notebook") as server:
        notebook = Notebook(page, server).open(write_notebook(tmp_path, [""]), route="notebooks")
        twin = play_a_little(notebook.show("game = Game(2, 7)\nSpiderWidget(game)"))
        notebook.run("game.deal()")
        twin.deal()
        notebook.board().expect(twin)
        expect(page.locator(".jp-mod-outputsScrolled")).to_have_count(0)


def test_voila(page, tmp_path):
    name = write_notebook(tmp_path, [CELL])
    options = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}", "--theme=dark"]
    with hosts.serve(tmp_path, ["voila", name, *options]) as server:
        page.goto(server.url)
        board = Board(page.locator(".sw-board"))
        play_a_little(board)
        expect(board.root).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("mode", ["run", "edit"])
def test_marimo_reruns_dependent_cells(page, tmp_path, mode):
    settings = "[runtime]\nauto_instantiate = true\n[display]\ntheme = 'dark'"
    (tmp_path / ".marimo.toml").write_text(settings)
    (tmp_path / "app.py").write_text(MARIMO_APP)
    options = ["--headless", "--host=127.0.0.1", "--port={port}", "--token-password={token}"]
    with hosts.serve(tmp_path, ["marimo", mode, "app.py", "--token", *options]) as server:
        page.goto(f"{server.url}?access_token={server.token}")
        board = Board(page.locator(".sw-board"))
        twin = play_a_little(board)
        expect(page.get_by_text("Python counts 2 moves")).to_be_visible()
        page.get_by_role("button", name="Scripted deal").click()
        twin.deal()
        board.expect(twin)
        expect(page.get_by_text("Python counts 3 moves")).to_be_visible()
        expect(board.root).to_have_css("color-scheme", "dark")
        area = page.locator(".output-area", has=board.root)
        assert area.evaluate("area => area.scrollHeight <= area.clientHeight")


def test_panel(page, tmp_path):
    (tmp_path / "app.py").write_text(PANEL_APP)
    options = ["--address=127.0.0.1", "--port={port}", "--allow-websocket-origin=127.0.0.1:{port}"]
    with hosts.serve(tmp_path, ["panel", "serve", "app.py", *options]) as server:
        page.route(lambda url: not url.startswith(("blob:", server.url)), lambda r: r.abort())
        # Panel fetches anywidget's own script from the internet.
        script = files("anywidget") / "nbextension" / "index.js"
        page.route("https://unpkg.com/anywidget@*/**", lambda route: route.fulfill(path=script))
        page.goto(f"{server.url}/app")
        board = Board(page.locator(".sw-board"))
        play_a_little(board)
        expect(page.get_by_text("Python counts 2 moves")).to_be_visible()
        look(board, "panel")


def test_nbconvert_shows_a_picture(page, tmp_path):
    name = write_notebook(tmp_path, [CELL])
    options = ["--to=html", "--execute"]
    command = [sys.executable, "-m", "nbconvert", name, "--output=page", *options]
    subprocess.run(command, cwd=tmp_path, check=True)
    page.route(lambda url: url.startswith("http"), lambda request: request.abort())
    page.goto((tmp_path / "page.html").as_uri())
    picture = page.locator(".sw-still img")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 600
