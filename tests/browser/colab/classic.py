"""Drives Notebook 6, which stands in for Colab's own page."""

import ast
import shutil
from pathlib import Path

from tests.browser import hosts
from tests.browser.board import Board

OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port={port}",
    "--NotebookApp.port_retries=0",
    "--NotebookApp.token={token}",
]
IS_READY = """() => window.Jupyter?.notebook?.kernel?.info_reply.status === "ok"
    && "jupyter.widget" in Jupyter.notebook.kernel.comm_manager.targets"""
RUN_CELLS = """sources => {
    const notebook = Jupyter.notebook;
    const cells = sources.map(() => notebook.insert_cell_at_bottom("code"));
    const ended = new Promise(done => notebook.events.on(
        "finished_execute.CodeCell", (_, { cell }) => cell === cells.at(-1) && done()));
    cells.forEach((cell, index) => {
        cell.set_text(sources[index]);
        cell.output_area.scroll_state = false;
        cell.execute();
    });
    return ended;
}"""
EVALUATE = """value => new Promise(done => Jupyter.notebook.kernel.execute(
    "",
    { shell: { reply: reply => done(reply.content.user_expressions.value) } },
    { user_expressions: { value } },
))"""


def serve(folder, python):
    startup = folder / ".IPYTHONDIR" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("kernel_startup.py"), startup)
    return hosts.serve(folder, ["notebook", *OPTIONS], python)


class ClassicNotebook:
    def __init__(self, page, server, name):
        self.page = page
        page.goto(f"{server.url}/notebooks/{name}?token={server.token}")
        page.wait_for_function(IS_READY, timeout=60_000)

    def clear(self):
        self.page.evaluate("Jupyter.notebook.clear_all_output()")

    def run(self, *sources):
        """Queue a new cell for each source, and wait for the last to end."""
        self.page.evaluate(RUN_CELLS, sources)
        assert self.problems() == []

    def show(self, *sources):
        """Run cells that display one board, and give that board."""
        self.run(*sources)
        board = Board(self.page.locator(".sw-board"))
        board.root.evaluate("board => board.scrollIntoView({ block: 'center' })")
        return board

    def outputs(self):
        """Those of every cell, as they would be saved."""
        cells = self.page.evaluate("Jupyter.notebook.toJSON().cells")
        return [output for cell in cells for output in cell["outputs"]]

    def problems(self):
        return [each for each in self.outputs() if "ename" in each or each.get("name") == "stderr"]

    def value(self, expression):
        """The value of a Python expression in the kernel. Its repr must be a literal."""
        reply = self.page.evaluate(EVALUATE, expression)
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["data"]["text/plain"])
