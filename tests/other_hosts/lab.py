"""Drives a notebook in JupyterLab through Selenium."""

import ast

from selenium.webdriver.common.by import By

from tests.other_hosts.board import Board
from tests.other_hosts.waiting import wait_for

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
RECORD_ERRORS = """
    window.pageErrors = [];
    const record = (error, file) => pageErrors.push(`${error} ${error?.stack} ${file}`);
    addEventListener("error", event => record(event.error ?? event.message, event.filename));
    addEventListener("unhandledrejection", event => record(event.reason));
"""


class Lab:
    def __init__(self, driver, server, notebook):
        self.driver = driver
        driver.get(f"{server.url}/lab/tree/{notebook}?token={server.token}")
        wait_for(
            lambda: driver.find_element(By.CSS_SELECTOR, ".jp-Cell").is_displayed(), seconds=120
        )
        wait_for(lambda: driver.find_elements(By.ID, "jupyterlab-splash"), [])
        state = f"return [{KERNEL}?.connectionStatus, {KERNEL}?.status]"
        wait_for(lambda: driver.execute_script(state), ["connected", "idle"], seconds=60)
        # With no window manager, WebKit's window has no focus until it is clicked. The cells
        # are made again as the notebook loads, so the click may need another try.
        wait_for(lambda: driver.find_element(By.CSS_SELECTOR, ".jp-Cell .cm-content").click(), None)
        driver.execute_script(f"jupyterapp.shell.collapseLeft(); {RECORD_ERRORS}")

    def show(self, code):
        """Run `code` in the first cell, and give the board that it displays."""
        self.driver.execute_script(
            f"""const notebook = {PANEL}.content;
            notebook.activeCellIndex = 0;
            notebook.activeCell.model.sharedModel.setSource(arguments[0]);
            return jupyterapp.commands.execute("notebook:run-cell").then(() => null);""",
            f"from spider_widget import *\n{code}",
        )
        wait_for(lambda: bool(self.driver.find_elements(By.CSS_SELECTOR, "[data-card]")))
        return Board(self.driver)

    def value(self, expression):
        """The value of a Python expression in the kernel. Its repr must be a literal."""
        reply = self.driver.execute_script(
            f"""const request = {{ code: "", user_expressions: {{ value: arguments[0] }} }};
            return {KERNEL}.requestExecute(request).done
                .then(reply => reply.content.user_expressions.value);""",
            f"repr(({expression}))",
        )
        assert reply["status"] == "ok", reply
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def cells(self):
        return self.driver.execute_script(
            f"return {PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        )

    def take_board_errors(self):
        """What the board's code has thrown since the last call. Hosts load it from a blob."""
        errors = self.driver.execute_script("return pageErrors.splice(0)")
        return [error for error in errors if "blob:" in error]
