"""Size, themes and options."""

import pytest
from playwright.sync_api import expect

from tests.support import RANKS

LONG_COLUMN = " ".join(rank + suit for suit in "HDS" for rank in reversed(RANKS[1:]))[3:]


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (800, 700), (400, 800)])
def test_the_table_fits_and_a_35_card_column_can_be_read_and_picked(open_lab, width, height):
    lab = open_lab(width=width, height=height)
    board, twin = lab.show_position("0: 2C")
    short = board.root.bounding_box()
    board, twin = lab.show_position(f"0: {LONG_COLUMN}; 1: 2C | 4H")
    assert len(twin.view.columns[0]) == 35

    box = board.root.bounding_box()
    area = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert box["height"] == short["height"] <= area["height"]
    assert box["x"] + box["width"] <= area["x"] + area["width"]
    assert board.root.evaluate(
        """board => [board.closest(".jp-OutputArea-output"), board, ...board.children].every(
            box => box.scrollWidth <= box.clientWidth
                && (box.scrollHeight <= box.clientHeight || box.matches(".sw-table")))"""
    )

    last_tool = board.button("Menu").bounding_box()
    assert last_tool["x"] + last_tool["width"] <= box["x"] + box["width"]

    table = board.root.locator(".sw-table").bounding_box()
    tops = [card.bounding_box()["y"] for card in board.column(0).locator(".sw-card").all()]
    marks = [index.bounding_box() for index in board.column(0).locator(".sw-index").all()]
    for mark, covered_from in zip(marks, [*tops[1:], table["y"] + table["height"]], strict=True):
        assert mark["height"] >= 7.5
        assert mark["y"] + mark["height"] <= covered_from + 1
    for count in range(1, 13):
        board.lift(0, count)
        expect(board.root.locator(".sw-held")).to_have_count(count)
        lab.page.mouse.up()
    board.expect(twin)


def test_the_board_fits_a_short_phone(open_lab):
    lab = open_lab(width=400, height=700)
    board, _ = lab.show_deal(1, 0)
    area = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert board.root.bounding_box()["height"] <= area["height"]


def test_the_theme_follows_the_host_unless_it_is_set(lab):
    board, _ = lab.show_deal(1, 0)
    expect(board.root).to_have_css("color-scheme", "light")
    lab.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    try:
        expect(board.root).to_have_css("color-scheme", "dark")
        lab.run("widget.theme = 'light'")
        expect(board.root).to_have_css("color-scheme", "light")
    finally:
        lab.command("apputils:change-theme", {"theme": "JupyterLab Light"})


def test_the_four_colour_deck_is_a_button_and_a_trait(lab):
    board, _ = lab.show_position("0: 5S; 1: 5H; 2: 5D; 3: 5C")

    def colours():
        return {board.card(n).evaluate("card => getComputedStyle(card).color") for n in range(4)}

    assert len(colours()) == 2
    board.tick("four_color")
    assert len(colours()) == 4
    assert lab.value("widget.four_color") is True
    lab.run("widget.four_color = False")
    expect(board.option("four_color")).not_to_be_checked()
    assert len(colours()) == 2


def test_full_screen_fills_the_screen_and_still_plays(lab):
    board, twin = lab.show_deal(2, 7)
    before = board.root.bounding_box()
    board.choose("Full screen")
    expect(board.root).to_have_css("height", "900px")
    board.rest()
    bottom = board.root.locator(".sw-table").bounding_box()
    assert (bottom["width"], bottom["y"] + bottom["height"]) == (1400, 900)
    board.drag(1, 5)
    twin.move(1, 5)
    board.expect(twin)
    board.choose("Full screen")
    expect(board.root).to_have_css("height", f"{before['height']:.0f}px")


def test_it_sits_in_boxes_and_links_to_other_widgets(lab):
    board = lab.show(
        "import ipywidgets as w\n"
        "widget, label = SpiderWidget(suits=2, seed=7), w.Label()\n"
        "w.dlink((widget, 'score'), (label, 'value'), 'linked {}'.format)\n"
        "w.VBox([w.HBox([widget, w.Button()]), label])"
    )
    assert board.root.bounding_box()["width"] > 900
    board.stock.click()
    expect(lab.page.get_by_text("linked 499")).to_be_visible()
