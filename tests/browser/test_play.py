"""Playing with the mouse in JupyterLab, while cells move the same cards."""

from playwright.sync_api import expect

from spider_widget import Game
from tests.support import A_DEAL, WON_GAMES, filled


def test_a_whole_game_is_won_by_drags_and_clicks(lab):
    record = WON_GAMES[0]
    board, twin = lab.show_deal(record["suits"], record["seed"], "animate=False")
    for move in record["moves"].split():
        board.play(move)
        twin.play(move)
        board.keep_up(twin)
    expect(board.banner).to_contain_text("You won!")
    expect(board.status).to_contain_text("The game is won.")
    expect(board.root.locator(".sw-runs")).to_contain_text("8 of 8 runs")
    assert lab.value("widget.status, widget.score, widget.move_count") == ("won", 1201, 99)
    assert lab.value("' '.join(map(str, game.moves))") == record["moves"]


def test_cells_and_hands_take_turns(lab):
    board, twin = lab.show_deal(2, 7)
    lab.run("game.move(1, 5)")
    twin.move(1, 5)
    board.expect(twin)
    expect(board.status).to_contain_text("Moved 9♥ from column 1 onto 10♠ in column 5.")

    board.stock.click()
    twin.deal()
    board.expect(twin)
    expect(board.stock).to_contain_text("4 deals left")
    assert lab.value("game.position.to_text()") == twin.position.to_text()

    lab.run("game.reset(4, 2**70)")
    board.expect(Game(4, 2**70))
    expect(board.root).to_contain_text(f"4 suits, seed {2**70}")


def test_the_right_cards_follow_the_pointer_after_undo_and_redo(lab):
    board, twin = lab.show_position("0: 4H | 9S 8S; 1: TD; 2: 9H")
    board.drag(0, 1, count=2)
    board.button("Undo").click()
    board.button("Redo").click()
    board.button("Undo").click()
    board.expect(twin)
    board.lift(0, count=2, towards=board.spot(5))
    held = board.root.locator(".sw-held")
    assert [card.get_attribute("data-card") for card in held.all()] == ["9S", "8S"]
    assert abs(held.first.bounding_box()["x"] - board.column(5).bounding_box()["x"]) < 2
    lab.page.mouse.up()
    twin.move(0, 5)
    board.expect(twin)


def test_a_refused_move_snaps_back_with_the_engines_reason(lab):
    board, twin = lab.show_position(f"0: 9S 8H; 1: TS; 2: KS; 3: AS; 4: 2D | 5C; stock: {A_DEAL}")
    expect(board.root.locator(".sw-dim")).to_have_attribute("data-card", "9S")
    home = board.card(0, 2).bounding_box()
    for move in ("0>1:2", "2>3:1", "1>2:1", "deal"):
        board.play(move)
        expect(board.status).to_have_text(twin.why_not(move).message)
        board.expect(twin)
    expect(board.root.locator("[data-column]:has(.sw-problem)")).to_have_count(5)
    expect(board.column(5).locator(".sw-problem")).to_be_visible()
    board.click(4, count=2)
    expect(board.status).to_have_text(twin.why_not("4>5:2").message)
    board.rest()
    assert board.card(0, 2).bounding_box() == home


def test_a_new_game_by_suits_and_seed(lab):
    board, _ = lab.show_deal(1, 0)
    board.button("New game").click()
    board.dialog.get_by_label("Four suits").check()
    board.dialog.get_by_label("Seed").fill("<b>1e3</b>")
    board.button("Start game").click()
    expect(board.dialog.get_by_role("alert")).to_contain_text("'<b>1e3</b>' is not a seed")
    board.dialog.get_by_label("Seed").fill(f" {2**70 + 1} ")
    lab.page.keyboard.press("Enter")
    expect(board.dialog).to_be_hidden()
    board.expect(Game(4, 2**70 + 1))
    assert lab.value("game.suits, game.seed") == (4, 2**70 + 1)


def test_a_loss_is_told_and_can_be_taken_back(lab):
    board, twin = lab.show_position(filled("0: 9C | 4S; 1: 5H"))
    board.drag(0, 1)
    expect(board.banner).to_contain_text("Game lost")
    expect(board.status).to_contain_text("The game is lost.")
    board.button("Take back").click()
    board.expect(twin)
    expect(board.banner).to_be_hidden()
