"""The solver, the expert and compound moves, on the board."""

import re

from playwright.sync_api import expect

from spider_widget import Game
from tests.support import filled

TRAP = "0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH"
COMPILING = 120_000


def test_a_winnable_new_game(lab):
    board, _ = lab.show_deal(1, 0, "animate=False, show_code=True")
    board.button("New game").click()
    board.dialog.get_by_label("Four suits").check()
    board.dialog.get_by_label("Winnable only").check()
    expect(board.dialog.get_by_label("Seed")).to_be_disabled()
    board.button("Start game").click()
    expect(board.status).to_contain_text("This deal can be won", timeout=COMPILING)
    board.expect(Game(4, lab.value("game.seed")))
    expect(board.root.get_by_role("textbox")).to_have_value(re.compile(r"Game\(suits=4, seed"))
    board.button("New game").click()
    expect(board.dialog.get_by_label("Winnable only")).to_be_checked()


def test_the_board_plays_on_during_a_search_which_can_be_stopped(lab):
    lab.run(
        "from spider_widget.compiled.cancelling import cancel_event\n"
        "from spider_widget.ui.screens.common import solver\n"
        "real, solver.solve = solver.solve, lambda *_: cancel_event.get().wait(60)"
    )
    try:
        board, twin = lab.show_deal(2, 7, "animate=False")
        answer = board.notice("assistance")
        board.choose("Help")
        board.button("Can I still win?").click()
        board.button("Stop looking").click()
        expect(answer).to_contain_text("Stopped.")
        board.button("Can I still win?").click()
        expect(answer).to_contain_text("Looking for a win")
        board.drag(1, 5)
        twin.move(1, 5)
        board.expect(twin)
        expect(answer).to_contain_text("the search was dropped")
    finally:
        lab.run("solver.solve = real")


def test_a_dropped_mixed_sequence_is_played_out(lab):
    board, twin = lab.show_position(filled("0: 2C | 8S 7H; 1: 9D; 5:"))
    board.tick("compound")
    expect(board.card(0, 2)).not_to_have_class(re.compile("sw-dim"))
    board.root.evaluate(
        """board => {
            const seven = board.querySelector("[data-card='7H']");
            const gap = board.querySelector("[data-column='5']");
            const watch = () => {
                const apart = seven.getBoundingClientRect().x - gap.getBoundingClientRect().x;
                if (Math.abs(apart) < gap.offsetWidth) board.dataset.visited = "gap";
                else requestAnimationFrame(watch);
            };
            watch();
        }"""
    )
    board.drag(0, 1, 2)
    twin.play("0>5 0>1 5>1")
    board.expect(twin)
    expect(board.status).to_contain_text("in 3 moves")
    expect(board.root).to_have_attribute("data-visited", "gap")
    board.column(1).focus()
    lab.page.keyboard.type("11")  # only the card that can move by itself
    twin.move(1, 5, 1)
    board.expect(twin)


def test_the_experts_plan_is_shown_whole_and_then_played(lab):
    board, _ = lab.show_position("0: KS..8S; 1: 7S | 3S..AS; 2: 6S..4S")
    board.choose("Help")
    board.button("Watch the expert").click()
    expect(lab.board(1).banner).to_contain_text("The bot won", timeout=COMPILING)
    assert lab.value("game.moves") == ()
    board, _ = lab.show_position(filled("0: 2C | KS 7H; 1:; 2:"), "expert_hints=True")
    board.button("Hint").click()
    expect(board.status).to_contain_text(re.compile("Expert's hint.*step 1 of"))
    expect(board.root.locator(".sw-ghost").nth(1)).to_be_attached()
