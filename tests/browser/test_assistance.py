"""The solver, the expert and compound moves, on the board."""

import re

from playwright.sync_api import expect

from spider_widget import Game, bots
from tests.support import filled

TRAP = "0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH"
COMPILING = 120_000


def test_a_lost_game_is_reviewed_and_then_won_from_the_slip(lab):
    board, twin = lab.show_position(TRAP, "animate=False")
    answer = board.notice("assistance")
    for move in ("2>3:1", "1>0"):
        board.play(move)
        twin.play(move)
        board.expect(twin)
    board.choose("Assistance")
    board.button("Where did it go wrong?").click()
    expect(answer).to_contain_text("could still be won after move 1", timeout=COMPILING)
    expect(board.root.get_by_role("group", name="Looks at the hidden cards")).to_be_visible()
    slider, mark = board.root.get_by_role("slider"), board.root.locator(".sw-mark")
    middles = [box["x"] + box["width"] / 2 for box in (slider.bounding_box(), mark.bounding_box())]
    assert abs(middles[0] - middles[1]) < 1
    assert board.violations() == []
    board.button("Can I still win?").click()
    expect(answer).to_contain_text("No. The solver has proved")
    board.button("Where did it go wrong?").click()
    board.button("Go back there").click()
    twin.undo()
    board.expect(twin)
    expect(board.root.locator(".sw-arrow")).to_be_visible()
    board.button("Show me").click()
    board.root.get_by_role("combobox").select_option("16")
    expect(board.banner).to_contain_text("The solver won")
    expect(mark).to_be_hidden()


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
        "from spider_widget.ui.features import assistance\nreal = assistance.solve_cancellable\n"
        "assistance.solve_cancellable = lambda *_, control: control.cancel.wait(60)"
    )
    try:
        board, twin = lab.show_deal(2, 7, "animate=False")
        answer = board.notice("assistance")
        board.choose("Assistance")
        board.button("Can I still win?").click()
        board.button("Stop looking").click()
        expect(answer).to_contain_text("Stopped.")
        board.button("Show me").click()
        expect(answer).to_contain_text("Looking for a win")
        board.drag(1, 5)
        twin.move(1, 5)
        board.expect(twin)
        expect(answer).to_contain_text("the search was dropped")
    finally:
        lab.run("assistance.solve_cancellable = real")


def test_a_dropped_mixed_sequence_is_played_out(lab):
    board, twin = lab.show_position(filled("0: 2C | 8S 7H; 1: 9D; 5:"))
    board.choose("Assistance")
    board.button("Compound moves").click()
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
    board.choose("Assistance")
    board.button("Watch the expert").click()
    expect(board.banner).to_contain_text("The bot won", timeout=COMPILING)
    board, _ = lab.show_position(filled("0: 2C | KS 7H; 1:; 2:"), "expert_hints=True")
    board.button("Hint").click()
    expect(board.status).to_contain_text(re.compile("Expert's hint.*step 1 of"))
    expect(board.root.locator(".sw-ghost").nth(1)).to_be_attached()


def test_a_blunder_is_charted_and_tried_again(lab):
    board, twin = lab.show_deal(2, 4, "animate=False, coach=True, show_chance=True")
    lab.run("game.deal()")
    twin.deal()
    expect(board.root.locator("[data-chance]")).to_contain_text("%", timeout=COMPILING)
    board.play("deal")
    board.button("Take it back").click()
    board.expect(twin)
    board.button("Redo").click()
    board.choose("Analysis")
    chart = board.root.get_by_role("slider", name="Chance of a win")
    chart.locator('[data-verdict="blunder"]').last.click(force=True)
    board.expect(twin)
    expect(board.root.locator(".sw-verdict")).to_contain_text("Blunder at move 2")
    expect(board.root.locator(".sw-arrow")).to_be_visible()
    assert board.violations() == []
    chart.press("End")
    board.button("Try it again").click()
    retry = lab.board(1)
    for move in bots.expert(twin.view):
        retry.play(move)
    retry.button("Next decision").click()
    expect(lab.board(1).root).to_contain_text("Try it again: 2 of 2")
    lab.board(1).button("Leave").click()
    twin.deal()
    board.expect(twin)
