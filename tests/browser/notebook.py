"""Drives a notebook that is open in JupyterLab or Notebook."""

import ast
import uuid

import nbformat

from spider_widget import Game
from tests.browser.board import Board
from tests.support import expand, game_at

PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
FORGET_SETTINGS = "localStorage.removeItem('spider-widget-settings')"
IMPORTS = "import time\nfrom spider_widget import *\n"
NEW_PLAYER = """
import os, tempfile
from spider_widget.i18n import languages
os.environ["SPIDER_WIDGET_JOURNAL"] = tempfile.mkdtemp(dir=".") + "/spider.db"
languages.follow(languages.ENGLISH)
"""


def write_notebook(folder, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    name = f"{uuid.uuid4().hex[:8]}.ipynb"
    nbformat.write(notebook, folder / name)
    return name


def until(gate):
    """Code that keeps a cell running until the file `gate` exists."""
    return f"import os\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)"


class Notebook:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.remembers = False
        """If not, each board that is shown is a new player's."""

    def open(self, name, route="lab/workspaces/{name}/tree"):
        path = route.format(name=uuid.uuid4().hex[:8])
        self.page.goto(f"{self.server.url}/{path}/{name}?token={self.server.token}")
        self.wait_for_kernel()
        self.page.evaluate("jupyterapp.shell.collapseLeft?.()")
        return self

    def open_in_place(self, path):
        """Open a notebook in the JupyterLab that the page has already loaded."""
        self.command("docmanager:open", {"path": path})
        self.wait_for_kernel()
        return self

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            timeout=60_000,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, arguments=None):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments or {}],
        )

    def run_cell(self, code):
        """Type `code` into the notebook's first cell, run it, and wait for it to end."""
        self.page.evaluate(
            f"""code => {{
                {PANEL}.content.activeCellIndex = 0;
                {PANEL}.content.activeCell.model.sharedModel.setSource(code);
            }}""",
            code,
        )
        self.command("notebook:run-cell")

    def show(self, code):
        """Run a cell that displays a board, and give that board."""
        if not self.remembers:
            self.page.evaluate(FORGET_SETTINGS)
        self.run_cell(IMPORTS + ("" if self.remembers else NEW_PLAYER) + code)
        return self.board()

    def show_position(self, text, options=""):
        """Display a position as `widget` on `game`. Gives the board, and a twin of the game."""
        return self._show_game(f"Game.from_position({expand(text)!r})", options), game_at(text)

    def show_deal(self, suits, seed, options=""):
        """The same, for a fresh deal."""
        return self._show_game(f"Game({suits}, {seed})", options), Game(suits, seed)

    def _show_game(self, game, options):
        return self.show(f"game = {game}\nwidget = SpiderWidget(game, {options})\nwidget")

    def board(self, index=0):
        board = Board(self.page.locator(".sw-board").nth(index))
        board.root.evaluate("board => board.scrollIntoView({ block: 'center' })")
        return board

    def start(self, code):
        """Run `code` in the kernel as a cell would, without waiting for it to end."""
        self.page.evaluate(
            f"code => {{ window.running = {KERNEL}.requestExecute({{ code }}).done }}", code
        )

    def finish(self):
        reply = self.page.evaluate("async () => (await window.running).content")
        assert reply["status"] == "ok", reply

    def run(self, code):
        self.start(code)
        self.finish()

    def value(self, expression):
        """The value of a Python expression in the kernel. Its repr must be a literal."""
        reply = self.page.evaluate(
            f"""async value => {{
                const request = {{ code: "", user_expressions: {{ value }} }};
                return (await {KERNEL}.requestExecute(request).done).content.user_expressions.value;
            }}""",
            expression,
        )
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["data"]["text/plain"])

    def use_subshells(self, setting):
        """Change JupyterLab's own setting for this page's connection to the kernel."""
        self.page.evaluate(f"setting => {{ {KERNEL}.commsOverSubshells = setting }}", setting)

    def cells(self):
        return self.page.evaluate(
            f"{PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        )

    def shut_down(self):
        self.page.evaluate(
            "async () => { await window.jupyterapp?.shell.currentWidget.sessionContext.shutdown() }"
        )
