"""Clicks, highlights, animation, hints and the history slider."""

from playwright.sync_api import expect

from spider_widget import Game
from tests.support import A_DEAL, WON_GAMES, filled

RECORD_ANIMATIONS = """board => {
    window.animated = [];
    const animate = (window.realAnimate ??= Element.prototype.animate);
    Element.prototype.animate = function (frames, timing) {
        if (board.contains(this)) window.animated.push([this, JSON.stringify(frames)]);
        return animate.call(this, frames, timing);
    };
}"""


def count_animated(board, property_name):
    """How many cards have had `property_name` animated since the last call."""
    return board.page.evaluate(
        """name => {
            const chosen = window.animated.filter(([, frames]) => frames.includes(`"${name}"`));
            window.animated = window.animated.filter(entry => !chosen.includes(entry));
            return new Set(chosen.map(([card]) => card)).size;
        }""",
        property_name,
    )


def test_a_click_sends_a_card_to_its_best_target(lab):
    board, twin = lab.show_position(filled("0: 2C 4D 7H 8S; 1: 9H; 2: 9S; 3: 8C; 4:"))
    for move in ("0>2", "0>3", "0>4"):
        board.click(0)
        twin.play(move)
        board.expect(twin)
    board.click(0)
    expect(board.status).to_have_text("The 2♣ has nowhere to go: it needs a 3 or an empty column.")


def test_a_double_click_moves_one_card(lab):
    board, twin = lab.show_position("0: 2C | 5H 8S; 1: 9S; 2: 6H")
    lab.page.mouse.dblclick(*board.grip(0))
    board.button("Hint").click()
    expect(board.status).to_contain_text("Hint")
    twin.move(0, 1)
    board.expect(twin)


def test_targets_light_up_and_drops_are_forgiving(lab):
    board, twin = lab.show_position(filled("0: 2C 8S; 2: 9H; 4: 9S; 6:"))
    board.lift(0)

    def lit(mark):
        columns = board.root.locator(f"[data-column]:has(.sw-{mark})").all()
        return [column.get_attribute("data-column") for column in columns]

    assert (lit("target"), lit("suit-target")) == (["2", "4", "6"], ["4"])
    (x3, y), (x4, _) = board.spot(3), board.spot(4)
    lab.page.mouse.move(x3 + 0.48 * (x4 - x3), y + 250)
    assert lit("over") == ["4"]
    lab.page.mouse.up()
    twin.move(0, 4)
    board.expect(twin)
    assert lit("target") == []


def test_escape_or_a_drop_off_the_table_puts_cards_back(lab):
    board, twin = lab.show_position("0: 8S; 1: 9S")
    board.lift(0, towards=board.spot(1))
    lab.page.keyboard.press("Escape")
    lab.page.mouse.up()
    board.lift(0, towards=(board.spot(1)[0], 2))
    lab.page.mouse.up()
    board.expect(twin)


def test_moves_deals_turn_ups_runs_and_the_win_are_animated(lab):
    board, twin = lab.show_position(filled(f"0: 4H | KS..2S; 1: 5H AS; stock: {A_DEAL}"))
    board.root.evaluate(RECORD_ANIMATIONS)
    for move, gliding, turning in [("1>0", 13, 1), ("deal", 10, 10)]:
        lab.run(f"game.play({move!r})")
        twin.play(move)
        board.expect(twin)
        assert count_animated(board, "translate") == gliding
        assert count_animated(board, "scale") == turning

    board, _ = lab.show_position("0: KS..2S; 1: AS; completed: S S S S S S S")
    board.root.evaluate(RECORD_ANIMATIONS)
    board.click(1)
    expect(board.banner).to_contain_text("You won!")
    assert count_animated(board, "translate") == 104


def test_reduced_motion_and_the_animate_option_keep_cards_still(open_lab):
    lab = open_lab()
    board, twin = lab.show_deal(2, 7, "animate=False")
    board.root.evaluate(RECORD_ANIMATIONS)
    board.stock.click()
    twin.deal()
    board.expect(twin)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.run("widget.animate = True; game.deal()")
    twin.deal()
    board.expect(twin)
    assert lab.page.evaluate("window.animated.length") == 0


def test_the_right_one_of_two_identical_cards_moves(lab):
    board, twin = lab.show_position("0: 6H 5S; 1: 6D; 2: 6C 5S")
    board.card(0).evaluate("card => { card.title = 'first' }")
    board.card(2).evaluate("card => { card.title = 'second' }")
    lab.run("game.play('0>1 2>0')")
    twin.play("0>1 2>0")
    board.expect(twin)
    assert [board.card(n).get_attribute("title") for n in (0, 1)] == ["second", "first"]


def test_fast_play_drops_no_input(lab):
    board, twin = lab.show_deal(1, 0)
    moves = WON_GAMES[0]["moves"].split()[:3]
    first, second = board.grip(0), board.grip(5)
    stock = board.stock.bounding_box()
    drops = board.spot(1), board.spot(0)
    mouse = lab.page.mouse
    for start, end in zip((first, second), drops, strict=True):
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()
    for _ in range(4):
        mouse.click(stock["x"] + 20, stock["y"] + 20)
    lab.page.keyboard.type("uuyd")
    twin.play([*moves, "deal deal deal"])
    board.expect(twin)


def test_hints_show_the_next_best_and_point_at_the_stock(lab):
    board, twin = lab.show_deal(2, 7)
    hints = twin.hints()
    assert str(hints[-1].move) == "deal"
    for number, hint in [*enumerate(hints, 1), (1, hints[0])]:
        board.button("Hint").click()
        expect(board.status).to_have_text(f"Hint ({number} of {len(hints)}): {hint.reason}")
        if hint.move.source is None:
            expect(board.stock.locator(".sw-hint-target")).to_be_visible()
        else:
            expect(board.column(hint.move.source).locator(".sw-hint")).to_be_visible()
            expect(board.column(hint.move.target).locator(".sw-hint-target")).to_be_visible()


def test_a_dead_end_is_told_and_offers_undo(lab):
    board, twin = lab.show_position(f"0: KS..2S; 1: AS; 2: 5H; stock: {A_DEAL}")
    board.drag(1, 0)
    expect(board.banner).to_contain_text("Too few cards are left")
    expect(board.status).to_contain_text("This is a dead end.")
    board.button("Take back").click()
    board.expect(twin)


def test_the_slider_steps_through_the_game(lab):
    board, twin = lab.show_deal(1, 0)
    lab.run(f"game.play({WON_GAMES[0]['moves']!r}); game.undo()")
    twin.play(WON_GAMES[0]["moves"])
    twin.undo()
    board.expect(twin)
    slider = board.root.get_by_role("slider", name="History")
    box = slider.bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] - 8, box["y"] + 12)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"], box["y"] + 12, steps=30)
    lab.page.mouse.up()
    board.expect(Game(1, 0))
    for _ in range(3):
        slider.press("ArrowRight")
    twin.seek(3)
    board.expect(twin)


def test_the_clock_runs_from_the_first_move_and_restarts_with_the_game(lab):
    board, _ = lab.show_deal(1, 0)
    clock = board.root.get_by_role("timer")
    lab.page.wait_for_timeout(1300)
    expect(clock).to_have_text("0:00")
    board.stock.click()
    expect(clock).not_to_have_text("0:00")
    lab.run("game.restart()")
    expect(clock).to_have_text("0:00")


def test_quick_single_clicks_on_the_stock_all_deal(lab):
    board, twin = lab.show_deal(1, 0)
    box = board.stock.bounding_box()
    for _ in range(5):
        lab.page.mouse.click(box["x"] + 40, box["y"] + 60)
        lab.page.wait_for_timeout(120)
    twin.play("deal " * 5)
    board.expect(twin)


def test_a_card_can_be_put_back_beside_a_target_and_a_slip_is_a_click(lab):
    board, twin = lab.show_position(filled("0: 4H | 9S; 1: TS"))
    box, mouse = board.card(0).bounding_box(), lab.page.mouse
    x, y = box["x"] + box["width"] - 2, box["y"] + 30
    for route, moves in [([(x, y + 90), (x + 10, y)], ""), ([(x - 8, y)], "0>1")]:
        board.rest()
        mouse.move(x, y)
        mouse.down()
        for point in route:
            mouse.move(*point)
        mouse.up()
        twin.play(moves)
        board.expect(twin)


def test_a_card_dropped_mostly_on_an_illegal_column_does_not_go_to_its_neighbour(lab):
    board, twin = lab.show_position(filled("0: 4H | 9S; 4: TS"))
    (x, y), beside = board.spot(3), board.spot(4)[0]
    board.lift(0, towards=(x + 0.35 * (beside - x), y))
    lab.page.mouse.up()
    expect(board.status).to_have_text(twin.why_not("0>3").message)
    board.expect(twin)


def test_shift_enter_leaves_the_board_in_the_window(open_lab):
    cells = ["from spider_widget import SpiderWidget\nSpiderWidget()", "pass\n" * 12]
    lab = open_lab(cells=cells, width=1366, height=650)
    for _ in range(2):
        lab.page.locator(".jp-Cell .cm-content").first.click()
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.page.locator(".jp-InputPrompt").first).not_to_contain_text("*")
        lab.page.wait_for_timeout(1500)
        expect(lab.page.locator(".sw-toolbar")).to_be_in_viewport(ratio=1)
