"""Plays on a board as a person does: by pointer, and by what can be seen."""

import time

from playwright.sync_api import expect

from spider_widget import Move
from tests.support import ROOT

AXE = ROOT / "js" / "node_modules" / "axe-core" / "axe.min.js"


def picture_of(game):
    """What a board should show for `game`: for each column, a face or "##" a card."""
    view = game.view
    return [
        ["##"] * down + [str(card) for card in cards]
        for down, cards in zip(view.face_down, view.columns, strict=True)
    ]


class Board:
    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.status = root.get_by_role("status")
        self.stock = root.locator("[data-stock]")
        self.banner = self.notice("game", "lesson", "link")
        self.dialog = root.get_by_role("dialog")
        self.moves = root.locator("[data-moves]")
        self.score = root.locator("[data-score]")
        root.locator(".sw-column").first.wait_for(timeout=60_000)

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def notice(self, *sources):
        return self.root.locator(", ".join(f'.sw-notice[data-source="{s}"]' for s in sources))

    def choose(self, name):
        """Press an item in the menu."""
        self.button("Menu").click()
        self.button(name).click()

    def tick(self, name):
        """Change one of the settings, and close their panel."""
        self.choose("Settings")
        self.option(name).click()
        self.button("Close panel").click()

    def option(self, name):
        return self.root.locator(f'[data-option="{name}"]')

    def column(self, number):
        return self.root.locator(f'[data-column="{number}"]')

    def card(self, column, count=1):
        """The first of the last `count` cards of a column."""
        return self.column(column).locator(".sw-card").nth(-count)

    def picture(self):
        return self.root.evaluate(
            """board => [...board.querySelectorAll("[data-column]")].map(column =>
                [...column.querySelectorAll(".sw-card")].map(card => card.dataset.card ?? "##"))"""
        )

    def expect(self, game, seconds=15):
        """Wait until the board shows `game`, with nothing left for Python to confirm."""
        expect(self.moves).to_have_text(str(len(game.moves)), timeout=seconds * 1000)
        expect(self.root).to_have_attribute("data-link", "live", timeout=seconds * 1000)
        deadline = time.monotonic() + seconds
        while self.picture() != picture_of(game) and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        assert self.picture() == picture_of(game)
        expect(self.score).to_have_text(str(game.score))

    def keep_up(self, game):
        """Like `expect`, for each move of a long game. It compares the cards every tenth move."""
        if len(game.moves) % 10:
            self.root.locator(f'[data-moves]:text-is("{len(game.moves)}")').wait_for()
        else:
            self.expect(game)

    def rest(self):
        """Wait for every card to land."""
        self.root.evaluate(
            """async board => {
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                const moving = board.getAnimations({ subtree: true });
                await Promise.allSettled(moving.map(animation => animation.finished));
            }"""
        )

    def violations(self):
        """What axe-core finds wrong with the board's accessibility."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        self.rest()
        found = self.root.evaluate("async board => (await axe.run(board)).violations")
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in found]

    def grip(self, column, count=1):
        """A point on the strip of a card that shows even when it is covered."""
        self.rest()
        box = self.card(column, count).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 5

    def spot(self, column):
        box = self.column(column).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 3

    def lift(self, source, count=1, towards=None):
        x, y = self.grip(source, count)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(*(towards or (x + 4, y + 25)), steps=3)

    def drag(self, source, target, count=1):
        self.lift(source, count, towards=self.spot(target))
        self.page.mouse.up()

    def click(self, column, count=1):
        self.page.mouse.click(*self.grip(column, count))

    def play(self, move):
        move = Move.parse(str(move))
        if move.source is None:
            self.stock.click()
        else:
            self.drag(move.source, move.target, move.count or 1)
