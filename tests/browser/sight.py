"""Checks what a person can see: that a thing is in the window, uncovered, and covers no card."""

import os
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

FAULTS = """element => {
    const board = element.closest(".sw-board"), box = element.getBoundingClientRect(), faults = [];
    const scroller = board.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    if (box.height < 10) faults.push("collapsed");
    if (box.top < scroller.top - 1 || box.bottom > scroller.bottom + 1) faults.push("out of view");
    if (element.scrollWidth > element.clientWidth + 1) faults.push("too wide");
    if (element.scrollHeight > element.clientHeight + 3) faults.push("too tall");
    for (const x of [box.left + 4, box.right - 4])
        for (const y of [box.top + 4, box.bottom - 4])
            if (!element.contains(document.elementFromPoint(x, y))) faults.push("covered");
    const table = board.querySelector(".sw-table").getBoundingClientRect();
    for (const card of board.querySelectorAll(".sw-column .sw-card, .sw-stock .sw-card")) {
        const c = card.getBoundingClientRect(), bottom = Math.min(c.bottom, table.bottom);
        if (c.left < box.right && c.right > box.left && c.top < box.bottom && bottom > box.top)
            faults.push("covers a card");
    }
    return [...new Set(faults)];
}"""


def look(part, name):
    """Keeps a picture of the window that `part` is in, if $SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        part.page.wait_for_timeout(1000)
        part.page.screenshot(path=Path(folder) / f"{name}.png")


def assert_in_sight(board, *parts):
    for part in parts:
        expect(part).to_be_visible()
        board.rest()
        board.rest()
        size = "{width}x{height}".format(**board.page.viewport_size)
        look(board, f"{size}-{''.join(filter(str.isalnum, part.inner_text()))[:24]}")
        assert part.evaluate(FAULTS) == [], part.inner_text()


def words_of(notice):
    return notice.locator(".sw-words")


@contextmanager
def cards_keep_still(board):
    def place():
        board.rest()
        box = board.column(0).bounding_box()
        return box["x"], box["y"], box["width"]

    before = place()
    yield
    assert place() == before
