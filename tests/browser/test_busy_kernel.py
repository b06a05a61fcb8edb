"""Inputs that pile up behind a running cell mean what they meant when they were made."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.notebook import until
from tests.support import filled


@pytest.fixture
def busy(lab, tmp_path):
    lab.use_subshells("disabled")

    @contextmanager
    def busy(then=""):
        lab.start(f"{until(tmp_path / 'gate')}\n{then}")
        try:
            yield
        finally:
            (tmp_path / "gate").touch()
            lab.finish()

    return busy


def test_drags_that_the_cell_overtakes_are_not_played(lab, busy):
    board, twin = lab.show_position("0: 7S; 1: 8S; 2: 7H")
    with busy(then="game.play('0>5 2>0')"):
        board.drag(0, 1)
        board.drag(2, 3)
    twin.play("0>5 2>0")
    board.expect(twin)
    expect(board.status).to_contain_text("The game changed")


def test_a_drag_of_a_card_yet_to_turn_up_goes_where_it_was_dragged(lab, busy):
    board, twin = lab.show_position(filled("0: 4H | 9S; 2: TS; 4: 5H; 7: 5S"))
    with busy():
        board.drag(0, 2)
        board.drag(0, 7)
    twin.play("0>2 0>7")
    board.expect(twin)


def test_a_late_refusal_is_told_and_stops_what_was_built_on_it(lab, busy):
    board, twin = lab.show_position(filled("0: 9S; 1: TS; 2: 5H"))
    with busy():
        board.drag(0, 1)
        board.drag(2, 3)
        board.button("Undo").click()
    twin.move(0, 1)
    board.expect(twin)
    expect(board.status).to_contain_text(twin.why_not("2>3").message)
    expect(board.status).to_contain_text("What you did after that was not played.")


def test_a_waiting_click_is_marked_and_counts_once_and_hints_start_from_the_best(lab, busy):
    board, twin = lab.show_deal(2, 7)
    board.button("Hint").click()
    with busy():
        board.click(1)
        board.click(3)
        expect(board.column(3).locator(".sw-awaited")).to_be_visible()
        lab.page.wait_for_timeout(400)
        board.click(3)
        board.button("Hint").click()
    twin.play("1>9 3>7")
    board.expect(twin)
    expect(board.status).to_contain_text(twin.hint().reason)


def test_a_click_on_the_old_table_is_not_played_on_a_new_deal(lab, busy):
    board, _ = lab.show_deal(2, 7)
    with busy():
        board.button("New game").click()
        board.dialog.get_by_label("Seed").fill("7")
        board.button("Start game").click()
        board.click(1)
    expect(board.status).to_contain_text("The game changed")
    board.expect(Game(2, 7))
