"""Learn and strict games, on an ordinary board."""

import pytest
from playwright.sync_api import expect

from spider_widget import Course
from tests.browser.sight import look

COMPILING = 120_000


@pytest.mark.parametrize("size", [(1366, 650), (390, 720)], ids=["laptop", "phone"])
def test_a_mistake_is_practised_and_a_puzzle_solved_over_the_waiting_game(open_lab, size):
    lab = open_lab(width=size[0], height=size[1], reduced_motion="reduce")
    board, twin = lab.show_deal(2, 4)
    lab.run("game.play('deal deal')\nanalyze(game, progress=False)")
    twin.play("deal deal")
    board.choose("Learn")
    expect(board.dialog).to_contain_text("2 of your own mistakes are ready")
    board.button("Start practising").click()
    over = lab.board(1)
    over.stock.click()
    expect(over.notice("lesson")).to_contain_text("You dealt", timeout=COMPILING)
    look(over, f"practice-{size[0]}")
    over.button("Show the answer").click()
    expect(over.root.locator(".sw-arrow")).to_be_visible()
    assert over.violations() == []
    over.choose("Learn")
    over.dialog.get_by_role("button", name="Puzzles").click()
    expect(over.dialog.locator(".sw-tile")).to_have_count(156)
    if size[0] > 800:
        expect(over.dialog.locator(".sw-tile").last).to_be_in_viewport(ratio=1)
    look(over, f"puzzles-{size[0]}")
    assert over.violations() == []
    over.dialog.locator(".sw-tile").first.click()
    expect(over.root).to_contain_text("Dig 1")
    for move in Course.puzzles().lessons[0].solution:
        over.play(move)
    expect(over.notice("lesson")).to_contain_text("Solved")
    look(over, f"solved-{size[0]}")
    over.button("Dismiss").click()
    expect(over.button("Later puzzle")).to_be_visible()
    over.button("Back to my game").click()
    board.expect(twin)
    board.choose("My games")
    expect(board.root.locator(".sw-advice")).to_contain_text("this cost you most")
    look(board, f"weak-spot-{size[0]}")


def test_a_strict_game_is_chosen_in_new_game(lab):
    board, _ = lab.show_deal(1, 0)
    board.choose("Help")
    expect(board.button("Can I still win?")).to_be_visible()
    board.button("New game").click()
    board.dialog.get_by_label("Strict game").check()
    board.button("Start game").click()
    expect(board.button("Can I still win?")).to_be_hidden()
    expect(board.status).to_contain_text("This is a strict game")
    board.stock.click()
    expect(board.button("Undo")).to_be_hidden()
    board.page.keyboard.press("h")
    expect(board.status).to_have_text("A strict game has no undo and no help.")
    board.button("New game").click()
    expect(board.dialog).to_contain_text("counts as not won")
    look(board, "strict")
    board.button("Cancel").click()
    board.button("Restart").click()
    expect(board.dialog).to_contain_text("counts as not won")
    board.button("Keep this game").click()
    assert lab.value("widget.strict, widget.move_count") == (True, 1)


def test_a_bots_lesson_answers_under_its_cell(lab):
    lab.show("tutorial = Tutorial()\ntutorial")
    answer = next(each.answer for each in Course.builtin().lessons if each.id == "python-after")
    lab.run_cell(answer)
    expect(lab.page.locator(".jp-OutputArea-output").first).to_contain_text("Passed ★★★")
