"""Keyboard, touch and screen readers."""

import pytest
from playwright.sync_api import expect

from spider_widget import Move
from tests.support import WON_GAMES, filled

WON = WON_GAMES[0]["moves"].split()


def keys_for(game, move):
    """Digits for the columns, and arrows to take less than the whole group into a gap."""
    if move.source is None:
        return ["d"]
    counts = [
        m.count for m in game.legal_moves() if (m.source, m.target) == (move.source, move.target)
    ]
    return [str(move.source), *["ArrowDown"] * (max(counts) - move.count), str(move.target)]


def test_a_whole_game_by_keyboard_alone(open_lab):
    lab = open_lab(reduced_motion="reduce")
    board, twin = lab.show_deal(1, 0)
    for _ in range(30):
        if board.column(0).evaluate("column => column.matches(':focus')"):
            break
        lab.page.keyboard.press("Tab")
    expect(board.column(0)).to_be_focused()
    for move in map(Move.parse, WON):
        for key in keys_for(twin, move):
            lab.page.keyboard.press(key)
        twin.play(move)
        board.keep_up(twin)
    expect(board.banner).to_contain_text("You won!")


def test_arrows_show_the_focus_and_the_board_speaks(lab):
    board, twin = lab.show_position(filled("0: 2C | TH 9S 8S; 1: 9D; 9: TS"))
    press = lab.page.keyboard.press
    expect(board.column(0)).to_have_accessible_name(
        "Column 0: 1 face down, 10 of hearts, 9 of spades, 8 of spades"
    )
    board.column(1).focus()
    press("ArrowLeft")
    expect(board.column(0)).to_be_focused()
    assert board.card(0).evaluate("card => getComputedStyle(card).boxShadow").count("4px") == 1
    press("ArrowDown")
    press("Enter")
    expect(board.status).to_have_text("Picked up 8 of spades. It can go to column 1.")
    press("ArrowRight")
    press("Space")
    twin.move(0, 1)
    board.expect(twin)
    spoken = [card.get_attribute("aria-label") for card in board.status.get_by_role("img").all()]
    assert spoken == ["8 of spades", "9 of diamonds"]
    lab.page.keyboard.type("00")
    twin.move(0, 9)
    board.expect(twin)
    press("?")
    rules = board.root.get_by_role("tabpanel", name="Rules")
    expect(rules).to_contain_text("Take more cards, or fewer")
    expect(rules).to_contain_text("A card goes on a card one rank higher")
    press("Escape")
    expect(board.column(0)).to_be_focused()


def test_no_key_on_the_board_edits_the_notebook(open_lab):
    lab = open_lab(cells=["", "second = 2", "third = 3"])
    board, _ = lab.show_deal(1, 0)
    before = lab.cells(), lab.value("widget.model_id")
    bindings = lab.page.evaluate(
        """jupyterapp.commands.keyBindings
            .filter(binding => /^(notebook|editmenu):/.test(binding.command))
            .map(binding => [binding.command, binding.keys])"""
    )
    assert ["notebook:delete-cell", ["D", "D"]] in bindings
    for command, strokes in bindings:
        board.column(0).focus()
        for stroke in strokes:
            chord = stroke.replace("Accel", "Control").replace("Ctrl", "Control").split()
            last = chord.pop()
            lab.page.keyboard.press("+".join([*chord, f"Key{last}" if last.isupper() else last]))
        assert (lab.cells(), lab.value("widget.model_id")) == before, (command, strokes)
        assert lab.page.locator(".jp-Cell.jp-mod-multiSelected").count() == 0, command
        assert board.root.evaluate("board => board.matches(':focus-within')"), command
        lab.page.keyboard.press("Escape")

    board.column(0).focus()
    lab.page.keyboard.press("Control+s")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")


def test_a_whole_game_by_touch(open_lab):
    lab = open_lab(width=400, height=800, has_touch=True, reduced_motion="reduce")
    board, twin = lab.show_deal(1, 0)
    screen = lab.page.context.new_cdp_session(lab.page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    for move in map(Move.parse, WON[:-1]):
        if move.source is None:
            board.stock.tap()
        else:
            touch("touchStart", board.grip(move.source, move.count))
            touch("touchMove", board.spot(move.target))
            touch("touchEnd")
        twin.play(move)
        board.keep_up(twin)
    board.card(Move.parse(WON[-1]).source).tap()
    expect(board.banner).to_contain_text("You won!")


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 400)])
def test_axe_finds_no_violation(open_lab, theme, width):
    lab = open_lab(width=width)
    board, _ = lab.show_deal(4, 1, f"theme={theme!r}")
    assert board.violations() == []
    board.stock.click()
    board.button("Hint").click()
    expect(board.status).to_contain_text("Hint")
    assert board.violations() == []
    board.button("Menu").click()
    assert board.violations() == []
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("n")
    assert board.violations() == []
    lab.page.keyboard.press("Escape")
    for name in ("Help", "Learn", "My games", "Share or open", "Settings"):
        board.choose(name)
        expect(board.dialog).to_have_count(int(name == "Learn"))  # which waits for Python
        assert board.violations() == []
        lab.page.keyboard.press("Escape")
    lab.run("widget.show_code = True; widget.autoplay(bots.greedy, delay=600)")
    expect(board.button("Pause")).to_be_visible()
    assert board.violations() == []
    for text in ("0: KS..2S; 1: AS", filled("0: 5S; 1: 9C | 4H")):
        board, _ = lab.show_position(text, f"theme={theme!r}")
        board.drag(1, 0)
        expect(board.banner.locator("strong")).to_be_visible()
        assert board.violations() == []


def test_the_focus_stays_in_a_dialog(lab):
    board, _ = lab.show_deal(1, 0)
    board.column(0).focus()
    lab.page.keyboard.press("n")
    for key in ["Shift+Tab"] * 7 + ["Tab"] * 7:
        lab.page.keyboard.press(key)
        expect(board.dialog.locator(":focus")).to_have_count(1)
    lab.page.keyboard.press("Escape")
    expect(board.column(0)).to_be_focused()


def test_a_held_key_acts_once(lab):
    board, twin = lab.show_deal(2, 7)
    for place, key in [(board.column(0), "1"), (board.stock, "Enter"), (board.column(0), "d")]:
        place.focus()
        for _ in range(4):
            lab.page.keyboard.down(key)
        lab.page.keyboard.up(key)
    twin.play("deal deal")
    board.expect(twin)
