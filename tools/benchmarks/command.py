"""`spider-widget play`: the time from the command to the first card, and its memory."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

from tests import command_line
from tests.browser import hosts
from tests.browser.board import Board

ROUNDS = 9


def visit(page: Page, home: Path) -> tuple[float, float]:
    """The browser is running already, and follows the link that the command gives it."""
    browser, next_link = command_line.fake_browser(home)
    page.goto("about:blank")
    start = time.perf_counter()
    with command_line.started(home, "play", "--port=0", BROWSER=browser) as (process, _):
        page.goto(next_link(), wait_until="commit")
        page.wait_for_function("() => document.querySelector('.sw-column .sw-card')")
        seconds = time.perf_counter() - start
        board = Board(page.locator(".sw-board"))
        for key in "dhu":
            page.keyboard.press(key)
            board.rest()
        everything = [process, *process.children(recursive=True)]
        megabytes = sum(each.memory_info().rss for each in everything) / 1e6
        while not (home / "spider-widget" / "compiled.txt").exists():
            time.sleep(0.1)
    return seconds, megabytes


def main() -> None:
    with hosts.chromium() as browser, tempfile.TemporaryDirectory() as home:
        page = browser.new_page(viewport={"width": 1366, "height": 650})
        first, *rounds = (visit(page, Path(home)) for _ in range(1 + ROUNDS))
    seconds, megabytes = zip(*rounds, strict=True)
    print(f"a newcomer's first card: {first[0]:.2f} s")
    print(f"later: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")
    print(f"memory of all its processes, after a deal, a hint and an undo: {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main()
