"""A double click is one action, and no control is silent."""

from playwright.sync_api import expect

from tests.browser.notebook import until


def settle(board, twin):
    """A hint's answer comes after that of any stray command."""
    board.column(0).press("h")
    expect(board.status).to_contain_text("Hint")
    board.expect(twin)


def test_a_double_click_is_one_action_on_every_control(lab):
    board, twin = lab.show_deal(2, 7, "animate=False")
    for control, act in [
        (board.stock, twin.deal),
        (board.stock, twin.deal),
        (board.button("Undo"), twin.undo),
        (board.button("Redo"), twin.redo),
    ]:
        control.dblclick(delay=40)
        act()
        settle(board, twin)
    board.button("Menu").dblclick(delay=40)
    board.button("Settings").dblclick(delay=40)
    board.option("four_color").dblclick(delay=40)
    expect(board.option("four_color")).to_be_checked()
    board.button("Close panel").click()
    settle(board, twin)

    lab.run("widget.autoplay(bots.greedy, delay=600)")
    board.button("Take over").dblclick(delay=100)
    settle(board, twin)
    board.button("Undo").click(click_count=3)
    twin.seek(0)
    settle(board, twin)


def test_a_double_tap_deals_once(open_lab):
    lab = open_lab(width=390, height=720, has_touch=True)
    board, twin = lab.show_deal(2, 7, "animate=False")
    box = board.stock.bounding_box()
    screen = lab.page.context.new_cdp_session(lab.page)
    now = lab.page.evaluate("Date.now() / 1000")
    point = {"x": box["x"] + 20, "y": box["y"] + 20}
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touches = [point] * (kind == "touchStart")
        event = {"type": kind, "touchPoints": touches, "timestamp": now + 0.06 * step}
        screen.send("Input.dispatchTouchEvent", event)
    twin.deal()
    settle(board, twin)


def test_shift_enter_runs_no_cell_and_moves_no_card(lab):
    board, twin = lab.show_deal(2, 7)
    board.column(1).press("Shift+Enter")
    expect(board.status).to_contain_text("click that cell first")
    for key in ("Control+Enter", "Shift+Enter", "Control+a", "1", "5", "d", "d"):
        lab.page.keyboard.press(key)
    twin.play("1>5 deal deal")
    board.expect(twin)
    assert lab.page.evaluate("getSelection().toString()") == ""


def test_pause_says_that_it_waits_for_a_cell(open_lab, tmp_path):
    lab = open_lab()
    lab.use_subshells("disabled")
    board, _ = lab.show_deal(1, 0)
    lab.run("widget.autoplay(bots.greedy, delay=600)")
    lab.start(until(tmp_path / "gate"))
    board.button("Pause").click()
    expect(board.status).to_contain_text("Waiting for Python")
    (tmp_path / "gate").touch()
    expect(board.button("Resume")).to_be_visible()
    expect(board.status).not_to_contain_text("Waiting")


def test_a_plainly_won_game_is_finished_by_one_button(lab):
    board, _ = lab.show_position("0: 2S | AS; 1: KS..3S")
    board.drag(0, 2)
    board.button("Finish the game").click()
    expect(board.banner).to_contain_text("You won!")
    board.button("Undo").click()
    expect(board.moves).to_have_text("1")
