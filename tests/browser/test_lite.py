"""On a JupyterLite site, a pupil with only a browser learns, plays and writes a bot.

The kernel is slow to start, so the tests share one page and one kernel, until the last reloads it.
"""

import subprocess
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from spider_widget import Course, Game, bots, evaluate
from tests.browser import hosts
from tests.browser.notebook import PANEL, Notebook, write_notebook
from tests.browser.windows import watched_page
from tests.support import ROOT

KERNEL_SECONDS = 180
TUTORIAL_CELL, PUPILS_CELL = 1, 3
LESSONS = Course.builtin().lessons
TEACHERS_CELL = """
import helpers
from spider_widget import Course, Tutorial
Tutorial(Course.load("club.toml"), progress="club.json")
"""
KEPT_GAME = """
from spider_widget import *
SpiderWidget(suits=2, seed=7, autosave="kept.json", journal="kept.db")
"""
WAIT_FOR_FILES = """
import asyncio
async with asyncio.timeout(60):
    while not (Journal("kept.db").to_records() and Game.load("kept.json").moves):
        await asyncio.sleep(0.5)
"""


class Site(Notebook):
    """The first example, opened by its link."""

    def __init__(self, page, server):
        super().__init__(page, server)
        self.requests = []
        page.context.on("request", lambda request: self.requests.append(request.url))
        page.goto(f"{server.url}/site/lab/index.html?path=examples/00_learn.ipynb")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.sessionContext?.session?.kernel?.status === "idle";
            }""",
            polling=250,
            timeout=KERNEL_SECONDS * 1000,
        )

    def run_at(self, index, code=None):
        """Run a cell, as it is or with `code` typed in. Gives what it wrote, and its errors."""
        cell = f"{PANEL}.content.activeCell.model.sharedModel"
        self.page.evaluate(f"index => {{ {PANEL}.content.activeCellIndex = index }}", index)
        if code is not None:
            self.page.evaluate(f"code => {cell}.setSource(code)", code)
        self.command("notebook:run-cell")
        outputs = self.page.evaluate(f"{cell}.getOutputs()")
        return "".join(
            "".join(output.get("text", output.get("traceback", []))) for output in outputs
        )

    def output_of(self, code):
        return self.run_at(PUPILS_CELL, code)

    def error_names(self):
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        return [out["ename"] for cell in cells for out in cell.get("outputs", []) if "ename" in out]

    def run_notebook(self, path):
        """Run the code of another of the site's notebooks, in its own folder."""
        cells = nbformat.read(self.server.folder / "site" / "files" / path, 4).cells
        self.run(f"%reset -f\nimport os\nos.chdir(os.path.dirname('/drive/{path}'))")
        for cell in cells:
            if cell.cell_type == "code":
                self.run(  # with fewer games, for speed
                    cell.source.replace("range(20)", "range(1)").replace("games=10,", "games=1,")
                )


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    club = tmp_path_factory.mktemp("teacher") / "club"
    club.mkdir()
    Course(LESSONS[2:4], title="Club ♠").save(club / "club.toml")
    (club / "helpers.py").write_text("from spider_widget import Game\nGAME = Game(2, 7)\n")
    (club / write_notebook(club, [TEACHERS_CELL])).rename(club / "week 1.ipynb")
    # Served from a folder below the host's top, as most static hosts do.
    top = tmp_path_factory.mktemp("host")
    command = [sys.executable, "-m", "tools.site", club, "--output", top / "site"]
    subprocess.run(command, cwd=ROOT, check=True)
    with (
        hosts.serve(top, ["http.server", "--bind", "127.0.0.1", "{port}"]) as server,
        watched_page(browser) as page,
    ):
        site = Site(page, server)
        yield site
    # The kernel fetches the wheel, so its requests are among these.
    assert any("spider_widget-" in url for url in site.requests)
    addresses = [urlsplit(url) for url in site.requests]
    assert {url.hostname for url in addresses if url.scheme not in ("blob", "data")} == {
        "127.0.0.1"
    }


def test_a_game_by_mouse_and_from_a_cell(site):
    code = "from spider_widget import *\ngame = Game(2, 7)\nSpiderWidget(game)"
    assert site.output_of(code) == ""
    board, twin = site.board(-1), Game(2, 7)
    board.drag(1, 5)
    twin.move(1, 5)
    board.expect(twin)
    site.run("game.play('7>8 deal')")
    twin.play("7>8 deal")
    board.expect(twin)


def test_a_pupils_bot_is_watched_and_cells_print_afterwards(site):
    site.output_of(
        "from spider_widget import *\nwidget = SpiderWidget(suits=2, seed=7)\n"
        "widget.autoplay(lambda view: DEAL if view.deals_left > 3 else None)\nwidget"
    )
    twin = Game(2, 7)
    twin.play("deal deal")
    site.board(-1).expect(twin)
    assert [site.output_of("print('after')") for _ in range(2)] == ["after\n"] * 2


@pytest.mark.parametrize("n_jobs", [1, 2, -1])
def test_a_pupils_bot_is_evaluated(site, n_jobs):
    output = site.output_of(
        "import random\nfrom spider_widget import evaluate\n"
        "def mine(view): return random.choice(view.legal_moves())\n"
        f"report = evaluate(mine, seeds=range(3), n_jobs={n_jobs}, max_moves=20)\n"
        "print([row['move_count'] for row in report.to_records()], report)"
    )
    expected = evaluate(bots.random_bot, seeds=range(3), max_moves=20, progress=False)
    assert f"{[row['move_count'] for row in expected.to_records()]} {expected}" in output
    assert "Warning" not in output


@pytest.mark.parametrize("call", ["solve(Game())", "bots.expert(Game().view)", "SpiderEnv()"])
def test_what_cannot_run_here_says_so(site, call):
    output = site.output_of(
        f"from spider_widget import *\ntry: {call}\nexcept ImportError as error: print(error)"
    )
    assert "cannot run in the browser's Python" in output
    assert "pip install" not in output


@pytest.mark.parametrize("call", ["tournament({'a': print})", "evaluate(print, move_seconds=1)"])
def test_what_needs_a_process_says_so(site, call):
    output = site.output_of(
        f"from spider_widget import *\ntry: {call}\nexcept RuntimeError as error: print(error)"
    )
    assert "cannot start a process" in output


def test_every_example_on_the_site_runs_and_so_does_the_teachers_notebook(site):
    examples = sorted((site.server.folder / "site" / "files" / "examples").iterdir())
    assert len(examples) >= 5
    try:
        # The first example's own test is below. It must find no progress file.
        for path in examples[1:]:
            site.run_notebook(f"examples/{path.name}")
        site.run_notebook("club/week 1.ipynb")
        assert site.output_of("print(helpers.GAME.seed, Course.load('club.toml').title)") == (
            "7 Club ♠\n"
        )
    finally:
        site.run("import os\nos.chdir('/drive/examples')")


def test_over_plain_http_a_pupil_is_told_that_nothing_is_kept(site, page):
    words = "Your progress will not be kept"
    expect(site.page.get_by_text(words)).to_be_hidden()
    # Browsers trust loopback, so the page is handed over under another name.
    html = site.server.folder / "site" / "lab" / "index.html"
    page.route("**/*", lambda route: route.abort())
    page.route("**/index.html", lambda route: route.fulfill(path=html))
    page.goto("http://school.test/site/lab/index.html")
    expect(page.get_by_text(words)).to_be_visible()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text(words)).to_be_hidden()


def test_a_lesson_a_game_and_the_journal_outlast_a_reload(site):
    site.output_of("")
    site.command("notebook:run-all-cells")
    assert site.error_names() == []
    board = site.board()
    for move in LESSONS[0].solution:
        board.play(move)
    expect(board.root.get_by_role("img", name="3 of 3 stars").first).to_be_visible()
    board.button("Next lesson").last.click()
    board.expect(Game.from_position(LESSONS[1].position))
    assert site.output_of(KEPT_GAME) == ""
    board, twin = site.board(-1), Game(2, 7)
    board.drag(1, 5)
    twin.move(1, 5)
    board.expect(twin)
    # Both files are written a moment after the move, without being asked.
    site.run(WAIT_FOR_FILES)
    site.command("docmanager:save")

    site.page.reload()
    site.wait_for_kernel()
    assert site.run_at(TUTORIAL_CELL) == ""
    site.board().expect(Game.from_position(LESSONS[1].position))
    assert site.output_of("print(*tutorial.passed)") == f"{LESSONS[0].id}\n"
    assert site.output_of(KEPT_GAME) == ""
    site.board(-1).expect(twin)
    assert site.output_of("print(*Journal('kept.db').load(1).moves)") == f"{twin.moves[0]}\n"
