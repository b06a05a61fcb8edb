"""A board that a notebook draws on, listens to, disables and sizes."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.board import picture_of
from tests.browser.sight import look

MARKUP = "<img src=x onerror=alert(1)>"
CROSSING = f"""widget.marks = [
    Arrow("1>5", "mixed", "tomato"), Arrow("1>9", "same suit"), Arrow("3>7", "three", "navy"),
    Arrow("7>2", "two", "green"), Arrow("7>8", {MARKUP!r}), Arrow(DEAL, "or deal"),
    Highlight(0, 2, "stuck", "skyblue"), Highlight(9, label="best"),
]
widget.caption = "Which is best for the 9♥? " + {MARKUP!r}"""
BOXES = "elements => elements.map(element => element.getBoundingClientRect().toJSON())"


def is_within(inner, outer):
    starts = all(inner[side] >= outer[side] - 1 for side in ("left", "top"))
    return starts and all(inner[side] <= outer[side] + 1 for side in ("right", "bottom"))


def test_marks_are_legible_at_each_width_and_go_with_the_next_move(lab):
    board, twin = lab.show_deal(2, 7)
    lab.run(CROSSING)
    expect(board.root.locator(".sw-drawn")).to_contain_text(MARKUP)
    expect(board.root.locator("[aria-live=polite]").last).to_contain_text(
        "An arrow from 9♥ in column 1 to column 5. It says: mixed"
    )
    for width in (900, 300):
        lab.run(f"widget.layout.width = '{width}px'")
        expect(board.root).to_have_css("width", f"{width}px")
        board.rest()
        look(board, f"marks-{width}")
        labels = board.root.locator(".sw-label").evaluate_all(BOXES)
        [table] = board.root.locator(".sw-table").evaluate_all(BOXES)
        assert len(labels) == 8
        assert all(is_within(label, table) for label in labels)
        for a, b in combinations(labels, 2):
            assert (
                a["right"] <= b["left"] + 1
                or b["right"] <= a["left"] + 1
                or abs(a["y"] - b["y"]) >= 18
            )
        light = board.root.locator(".sw-light").last.evaluate_all(BOXES)[0]
        assert is_within(board.card(9).evaluate_all(BOXES)[0], light)
        assert light["width"] < table["width"] / 9
    expect(board.root.locator("img")).to_have_count(0)
    assert board.violations() == []
    board.drag(1, 5)
    twin.play("1>5")
    board.expect(twin)
    expect(board.root.locator(".sw-arrow, .sw-light, .sw-label")).to_have_count(0)
    expect(board.root.locator(".sw-drawn")).to_be_hidden()


@pytest.mark.parametrize("disabled", [True, False])
def test_clicks_and_keys_are_heard_and_drags_are_not(lab, disabled):
    board, twin = lab.show_position("0: 4H | 9S 8S; 1: TS; 3: KD 2C", f"disabled={disabled}")
    lab.run("heard = []\nwidget.on_click(lambda *click: heard.append((*click[:2], str(click[2]))))")
    expect(board.root).to_have_class(re.compile("sw-hears-clicks"))
    board.click(0, 3)
    board.column(2).locator(".sw-slot").click()
    board.stock.click()
    board.drag(3, 4)
    board.click(0, 2)
    board.column(3).press("Enter")
    board.page.keyboard.press("Escape")
    if disabled:
        board.page.keyboard.type("nhz?")
        expect(board.dialog).to_be_hidden()
        expect(board.root.get_by_role("button")).to_have_count(1)  # the stock
    else:
        twin.play("3>4 0>1")
    board.expect(twin)
    last = (3, 1, "2C" if disabled else "KD")
    assert lab.value("heard") == [
        (0, 3, "None"),
        (2, 0, "None"),
        (None, 0, "None"),
        (0, 2, "9S"),
        last,
    ]


def test_an_error_in_a_callback_shows_on_the_board(lab):
    board, _ = lab.show_deal(2, 7)
    lab.run(
        "import logging\nlogging.disable()\n"
        "def clicked(column, count, card):\n    print(crad)\nwidget.on_click(clicked)"
    )
    board.click(0)
    expect(board.notice("failure")).to_contain_text("NameError: name 'crad' is not defined")
    expect(board.notice("failure").locator("small")).to_have_text("In clicked, line 4: print(crad)")
    expect(board.notice("failure").locator("small")).to_be_in_viewport(ratio=1)
    look(board, "failure")
    lab.run("logging.disable(logging.NOTSET)")


def test_boards_side_by_side_keep_to_their_sizes_and_take_the_users_colours(lab):
    lab.show("""
import ipywidgets as W
game = Game(2, 7)
game.play("deal deal deal")
def sized(width, height, **options):
    return SpiderWidget(game, layout={"width": f"{width}px", "height": f"{height}px"}, **options)
boards = [
    sized(300, 300, disabled=True, toolbar=False), sized(300, 300, toolbar=False), sized(300, 300),
    sized(560, 320, disabled=True), sized(560, 320),
]
style = W.HTML("<style>.mine { --sw-felt: rgb(80, 20, 60); --sw-back: rgb(150, 0, 0) }</style>")
W.VBox([W.HBox(boards[:3]), W.HBox(boards[3:]).add_class("mine"), style])""")
    twin = Game(2, 7)
    twin.play("deal deal deal")
    boards = [lab.board(n) for n in range(5)]
    boards[1].stock.click()
    twin.deal()
    look(boards[0], "side-by-side")
    for board, size in zip(boards, [(300, 300)] * 3 + [(560, 320)] * 2, strict=True):
        board.expect(twin)
        board.rest()
        [box] = board.root.evaluate_all(BOXES)
        assert (box["width"], box["height"]) == size
        assert board.root.evaluate("b => b.scrollHeight <= b.clientHeight + 1")
        assert board.root.evaluate("b => b.scrollWidth <= b.clientWidth")
        assert board.picture() == picture_of(twin)
    expect(boards[1].button("Undo")).to_be_hidden()
    style = "(element, [part, name]) => getComputedStyle(element, part)[name]"
    table = boards[3].root.locator(".sw-table")
    assert "rgb(80, 20, 60)" in table.evaluate(style, [None, "backgroundImage"])
    assert boards[3].card(0, 10).evaluate(style, ["::after", "backgroundColor"]) == "rgb(150, 0, 0)"
    assert boards[0].violations() == []


def test_a_long_caption_stays_in_the_bar_and_hides_no_notice(lab):
    board, _ = lab.show_position("0: KS..2S; 1: AS", "layout={'height': '420px', 'width': '600px'}")
    lab.run("game.play('1>0')\nwidget.caption = 'A long explanation, for my students. ' * 13")
    expect(board.root.locator(".sw-drawn")).to_be_visible()
    expect(board.button("Play another")).to_be_visible()
    board.rest()
    bar, table = board.root.locator(".sw-messages, .sw-table").evaluate_all(BOXES)
    assert is_within(board.root.locator(".sw-drawn").evaluate_all(BOXES)[0], bar)
    assert bar["bottom"] <= table["top"] + 1
