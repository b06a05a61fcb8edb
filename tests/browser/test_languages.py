"""A tour of the board in other languages: no English is left, and nothing is clipped."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from spider_widget.i18n import languages
from tests import pseudo_language
from tests.browser.test_assistance import COMPILING, TRAP
from tests.support import ROOT, expand

WITH_PSEUDO_LANGUAGE = f"""
import runpy
from spider_widget.i18n import languages
pseudo = runpy.run_path({str(ROOT / "tests" / "pseudo_language.py")!r})["LANGUAGE"]
languages.known()[pseudo.tag] = pseudo
"""

# What is hidden counts too. Code stays as it is.
ALL_WORDS = r"""board => {
    const copy = board.cloneNode(true);
    const names = ["aria-label", "aria-valuetext", "title", "placeholder"];
    for (const e of copy.querySelectorAll("textarea, code, pre, style, .sw-settings [lang]"))
        e.remove();
    const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT), words = [];
    while (walker.nextNode()) words.push(walker.currentNode.data);
    for (const e of [copy, ...copy.querySelectorAll("*")])
        words.push(...names.map(name => e.getAttribute(name) ?? ""));
    return words.join(" ").replace(/Python|\S+spider\.db/g, "");
}"""

# Text that is cut off by a box around it, or spills out of its button.
CLIPPED = """board => {
    const walker = document.createTreeWalker(board, NodeFilter.SHOW_TEXT), faults = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, range = document.createRange(), own = node.parentElement;
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        if (!node.data.trim() || own.closest("svg, textarea, pre, select") || !text.width) continue;
        if (!own.checkVisibility({ visibilityProperty: true })) continue;
        let scrolls = false;
        for (let e = own; board.contains(e); e = e.parentElement) {
            const box = e.getBoundingClientRect(), style = getComputedStyle(e);
            if (box.width <= 1 && style.overflowX !== "visible") break;  // for screen readers
            scrolls ||= /auto|scroll/.test(style.overflowY);
            const isFrame = e === board || e.matches("button:not([data-stock])");
            if (style.overflowX === "visible" && !isFrame) continue;
            const wide = text.left < box.left - 1 || text.right > box.right + 1;
            const tall = !scrolls && (text.top < box.top - 3 || text.bottom > box.bottom + 3);
            if (wide || tall) faults.push(node.data);
        }
    }
    return [...new Set(faults)];
}"""

CRAMPED_WIDTHS = """async board => {
    const bar = board.querySelector(".sw-toolbar"), cramped = [];
    for (let width = 300; width < 1300; width += 20) {
        board.parentElement.style.width = `${width}px`;
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        const parts = [bar, ...bar.querySelectorAll(".sw-tools, .sw-timeline-slot, .sw-figures")];
        if (parts.some(part => part.scrollWidth > part.clientWidth + 1)) cramped.push(width);
    }
    return cramped;
}"""


class Tour:
    def __init__(self, notebook, language):
        self.notebook, self.language, self.faults = notebook, language, {}
        self.say = language.catalogue.gettext

    def show(self, code):
        self.board = self.notebook.show(f"set_language({self.language.tag!r})\n{code}")
        return self.board

    def press(self, *names):
        for name in names:
            button = self.board.root.get_by_role("button", name=self.say(name), exact=True)
            button.first.click(timeout=COMPILING)

    def wait_for(self, message):
        expect(self.board.root).to_contain_text(self.say(message), timeout=COMPILING)

    def look(self, scene):
        board = self.board
        expect(board.root).to_have_attribute("data-link", "live")
        board.rest()
        if folder := os.environ.get("SCREENSHOTS"):
            name = f"{self.language.tag}-{board.page.viewport_size['width']}-{scene}.png"
            board.root.screenshot(path=Path(folder) / name)
        faults = board.root.evaluate(CLIPPED)
        if self.language is pseudo_language.LANGUAGE:
            faults += pseudo_language.english_in(board.root.evaluate(ALL_WORDS))
        if faults:
            self.faults[scene] = faults

    def from_menu(self, item, then):
        self.press("Menu", item)
        self.look(item)
        self.press(then)

    def a_game(self):
        board = self.show("w = SpiderWidget(Game(2, 4), animate=False, coach=True)\nw")
        self.press("Hint")
        expect(board.status).to_contain_text("3♠")
        self.look("hint")
        board.drag(0, 9)
        self.look("refusal")
        board.column(1).press("Enter")
        self.look("picked")
        board.column(1).press("Escape")
        self.notebook.run("w.show_chance = True; w.game.deal()")
        expect(board.root.locator("[data-chance]")).to_contain_text("%", timeout=COMPILING)
        board.play("deal")
        self.wait_for("Take it back")
        self.look("blunder")
        self.press("Menu")
        self.look("menu")
        self.press("Review this game")
        self.board = self.notebook.board(1)
        self.press("Go to the worst mistake")
        self.wait_for("Try it again")
        self.look("analysis")
        self.press("Show a better plan")
        self.wait_for("Follow the arrow.")
        self.look("plan")
        self.press("Back to what I played", "Try it again")
        self.wait_for("Your turn")
        self.board.play("deal")
        self.wait_for("No better")
        self.look("retry")
        self.press("Undo", "Play on from here")
        self.look("play on")
        self.press("Stay in the review", "Back to my game")
        self.board = board
        expect(board.root).to_be_visible()  # a key, unlike a click, does not wait for that
        board.column(0).press("n")
        self.look("new game")
        self.press("Start game")
        self.wait_for("My earlier game")
        self.look("earlier")
        for item in "My games", "Share or open":
            self.from_menu(item, "Close panel")
        self.press("Menu", "Learn")
        for page in "Puzzles", "Practice", "Rules and keys":
            self.press(page)
            self.look(page)
        self.from_menu("Settings", "Close panel")

    def an_ending(self):
        board = self.show(f"SpiderWidget(Game.from_position({expand(TRAP)!r}), animate=False)")
        for move in "2>3:1", "1>0":
            board.play(move)
        self.wait_for("Dead end")
        self.look("dead end")
        self.press("Menu", "Help")
        self.look("assistance")
        self.press("Menu", "Review this game")
        self.board = board = self.notebook.board(1)
        self.press("Where did it go wrong?")
        self.wait_for("Go back there")
        self.look("review")
        self.press("Go back there")
        self.press("Show me", "Pause")
        self.look("playback")
        board.root.get_by_role("combobox").select_option("16")
        self.press("Resume")
        self.wait_for("The solver won")
        self.look("won")

    def lessons(self):
        board = self.show("tutorial = Tutorial(animate=False)\ntutorial")
        self.look("lesson")
        board.play("6>3")
        self.wait_for("Next lesson")
        self.look("passed")
        self.press("Next lesson", "Course map")
        self.look("map")
        self.press("Close")
        for course in "builtin", "puzzles":
            self.notebook.run(f"tutorial.go_to(Course.{course}().lessons[-1].id)")
            self.press("Hint")
            self.look(f"last of {course}")


@pytest.mark.parametrize(("tag", "width"), [("ru", 1400), ("de", 390)])
def test_a_tour(lab, tag, width):
    lab.page.set_viewport_size({"width": width, "height": 844})
    lab.run(WITH_PSEUDO_LANGUAGE)
    tour = Tour(lab, languages.known().get(tag, pseudo_language.LANGUAGE))
    tour.a_game()
    tour.an_ending()
    tour.lessons()
    assert not tour.faults, str(tour.faults)


def test_the_fullest_toolbar_fits_at_every_width_in_every_language(lab):
    lab.page.set_viewport_size({"width": 1600, "height": 900})
    board = lab.show("widget = SpiderWidget(Game(4, 999_999), show_chance=True)\nwidget")
    faults = {}
    for tag in languages.known():
        lab.run(f"widget.language = {tag!r}")
        expect(board.root).to_have_attribute("lang", tag)
        faults[tag] = board.root.evaluate(CRAMPED_WIDTHS)
    assert not any(faults.values()), str(faults)


def test_another_language_keeps_the_full_screen_the_panel_and_the_focus(lab):
    lab.page.set_viewport_size({"width": 1400, "height": 900})
    board = lab.show("SpiderWidget(Game(2, 7), language='en')")
    board.drag(1, 5)
    for item in "Full screen", "Settings":
        board.choose(item)
    board.button("Deutsch").click()
    expect(lab.page.locator(":fullscreen > .sw-board:focus-within")).to_have_attribute("lang", "de")
    expect(board.button("Español")).to_be_visible()
    lab.page.evaluate("document.exitFullscreen()")


def test_the_menu_changes_one_board_and_its_game_goes_on(lab):
    lab.page.set_viewport_size({"width": 1400, "height": 900})
    board = lab.show(
        "set_language('en')\ngame = Game(2, 7)\n"
        "first, second = SpiderWidget(game), SpiderWidget(game)\ndisplay(first, second)"
    )
    twin = Game(2, 7)
    board.drag(1, 5)
    twin.move(1, 5)
    board.choose("Settings")
    board.button("Deutsch").click()
    expect(board.root).to_have_attribute("lang", "de")
    expect(board.status).to_contain_text("aus Spalte 1")
    board.expect(twin)
    assert lab.value("first.language, second.language") == ("de", "en")
    assert board.violations() == []
    board.button("Zurück").click()
    board.expect(Game(2, 7))
    expect(lab.board(1).button("Undo")).to_be_visible()
