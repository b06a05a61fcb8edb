"""Whatever goes wrong, the board ends up equal to the engine or says that it is disconnected."""

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.notebook import KERNEL, until

BURST = """
import random
rng = random.Random(0)
for _ in range(20_000):
    if game.status != "playing":
        game.seek(len(game.moves) // 2)
    game.play(rng.choice(game.legal_moves()))
"""


def send_from_page(lab, data):
    """Send a message down the widget's own comm, as faulty code on the page might."""
    lab.page.evaluate(
        f"([id, data]) => {{ {KERNEL}._comms.get(id).send(data) }}",
        [lab.value("widget.model_id"), data],
    )


def test_twenty_thousand_scripted_moves(lab):
    board, twin = lab.show_deal(4, 1)
    lab.start(BURST)
    exec(BURST, {"game": twin})
    lab.finish()
    board.expect(twin)


def test_the_last_move_shows_while_its_cell_still_runs(lab, tmp_path):
    board, twin = lab.show_deal(2, 7)
    gate = tmp_path / "gate"
    lab.start(f"game.move(1, 5); game.deal()\n{until(gate)}")
    twin.play("1>5 deal")
    board.expect(twin)
    gate.touch()
    lab.finish()


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_drags_while_a_cell_runs(open_lab, tmp_path, subshells):
    lab = open_lab()
    lab.use_subshells(subshells)
    board, twin = lab.show_position("0: 2C 7S 8S; 1: 9S; 2: 5H")
    if subshells != "disabled":
        lab.page.wait_for_function(f"[...{KERNEL}._comms.values()].every(comm => comm.subshellId)")
    lab.start(until(tmp_path / "gate"))
    for move in ("0>1", "0>1", "2>3"):
        board.play(move)
        twin.play(move)
    if subshells == "disabled":
        assert board.picture()[:4] == [["2C"], ["9S", "8S", "7S"], [], ["5H"]]
        expect(board.status).to_contain_text("Waiting for Python")
        expect(board.moves).to_have_text("0")
    else:
        board.expect(twin)
    (tmp_path / "gate").touch()
    lab.finish()
    board.expect(twin)
    assert lab.value("game.position.to_text()") == twin.position.to_text()


def test_a_scripted_move_in_the_middle_of_a_drag(lab):
    board, twin = lab.show_position("0: 2C 8S; 1: 9S; 2: 9H")
    board.lift(0, towards=board.spot(1))
    lab.run("game.move(0, 2)")
    expect(board.status).to_contain_text("The game changed while you were moving")
    expect(board.root.locator(".sw-held")).to_have_count(0)
    lab.page.mouse.up()
    twin.move(0, 2)
    board.expect(twin)
    assert lab.value("widget.move_count") == 1


def test_a_lost_answer_does_not_block_the_board(lab):
    board, twin = lab.show_deal(2, 7)
    lab.run("widget.send = lambda *_: delattr(widget, 'send')")
    for move in ("1>5", "deal"):
        board.play(move)
        twin.play(move)
        board.expect(twin)


def test_a_page_reload(open_lab):
    lab = open_lab()
    board, twin = lab.show_deal(2, 7)
    lab.command("docmanager:save")
    board.drag(1, 5)
    expect(board.root.get_by_role("timer")).not_to_have_text("0:00")
    board.stock.click()
    twin.play("1>5 deal")
    board.expect(twin)
    lab.page.reload()
    board = lab.board()
    board.expect(twin)
    assert board.root.get_by_role("timer").inner_text() != "0:00"
    board.stock.click()
    twin.deal()
    board.expect(twin)


@pytest.mark.parametrize("ending", ["restart", "shutdown"])
def test_a_kernel_that_is_gone_is_told_plainly(open_lab, ending):
    lab = open_lab()
    board, twin = lab.show_deal(2, 7)
    board.expect(twin)
    before = board.picture()
    action = "restartKernel" if ending == "restart" else "shutdown"
    lab.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{action}()")
    expect(board.banner).to_contain_text("Disconnected")
    board.drag(1, 5)
    board.button("Hint").click()
    board.tick("four_color")
    expect(board.status).to_contain_text("Disconnected")
    assert board.picture() == before


def test_two_views_two_widgets_and_two_games(lab):
    lab.show(
        "game = Game(2, 7)\nwidget = SpiderWidget(game)\n"
        "display(widget, widget, SpiderWidget(game), SpiderWidget(suits=1, seed=0))"
    )
    *sharing, other = [lab.board(n) for n in range(4)]
    twin, other_twin = Game(2, 7), Game(1, 0)
    for number, move in enumerate(["1>5", "deal", "deal"]):
        lab.board(number).play(move)
        twin.play(move)
        for each in sharing:
            each.expect(twin)
    lab.board(3).drag(0, 1)
    other_twin.move(0, 1)
    other.expect(other_twin)
    lab.board(0).lift(0)
    assert [board.root.locator(".sw-held").count() for board in sharing] == [1, 0, 0]
    lab.page.mouse.up()
    lab.run("widget.close()")
    expect(lab.page.locator(".sw-board")).to_have_count(2)
    lab.board(0).button("Undo").click()
    twin.undo()
    lab.board(0).expect(twin)


def test_malformed_and_stale_commands_and_writes_to_read_only_traits(lab):
    board, twin = lab.show_deal(2, 7)
    board.stock.click()
    twin.deal()
    board.expect(twin)
    for content in [
        None,
        "deal",
        {"type": "deal", "revision": 0},
        {"type": "move", "revision": 1, "source": "x", "target": [], "count": {}},
    ]:
        send_from_page(lab, {"method": "custom", "content": content})
    written = {"state": {"score": 9000}, "score": 9000, "status": "won", "theme": 5, "_esm": ""}
    send_from_page(lab, {"method": "update", "state": written, "buffer_paths": []})
    assert lab.value("widget.score, widget.state['score'], widget.theme") == (499, 499, "auto")
    board.expect(twin)
    board.stock.click()
    twin.deal()
    board.expect(twin)
