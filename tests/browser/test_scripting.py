"""Between hand and code: the Python panel, playback, and keeping a game."""

import re

from playwright.sync_api import expect

from spider_widget import Game, autoplay, bots
from tests.support import WON_GAMES


def test_the_board_shows_python_ready_to_copy(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board, twin = lab.show_deal(2, 7)
    board.drag(1, 5)
    board.choose("Share or open")
    board.button("Show Python").click()
    board.stock.click()
    expect(board.moves).to_have_text("2")
    lab.run("game.deal()")
    twin.play("1>5 deal deal")
    code = twin.to_script()
    expect(board.root.get_by_role("textbox")).to_have_value(code)
    board.root.get_by_role("button", name="Copy", exact=True).click()
    expect(board.status).to_have_text("Copied.")
    assert lab.page.evaluate("navigator.clipboard.readText()") == code


def test_a_replay_is_paused_stepped_and_taken_over_while_cells_run(lab):
    board, twin = lab.show_deal(1, 0)
    moves = WON_GAMES[0]["moves"].split()
    lab.run(f"widget.replay({moves}, delay=1)")
    expect(board.moves).not_to_have_text("0")
    board.button("Pause").click()
    expect(board.button("Resume")).to_be_visible()
    played = lab.value("widget.move_count")
    board.button("Step").dblclick()
    played += 1
    twin.play(moves[: played + 1])
    board.expect(twin)
    board.play(moves[played + 1])
    twin.play(moves[played + 1])
    expect(board.button("Resume")).to_be_hidden()
    board.expect(twin)


def test_reaching_for_a_card_pauses_a_bot_and_it_wins_when_resumed(lab):
    board, twin = lab.show_deal(1, 0, "animate=False")
    lab.run("widget.autoplay(bots.greedy, delay=0.6)")
    lab.page.mouse.click(*board.spot(9))
    board.root.get_by_label("Speed").select_option("16")
    board.button("Resume").click()
    autoplay(twin, bots.greedy)
    board.expect(twin, seconds=40)
    expect(board.banner).to_contain_text(f"The bot wonScore {twin.score}")


def test_a_bots_error_is_shown_as_text(lab):
    board, _ = lab.show_deal(1, 0)
    lab.run("widget.autoplay(lambda view: {}['<img src=x>'], delay=0)")
    expect(board.status).to_contain_text("The bot stopped. KeyError: '<img src=x>'")
    expect(board.root.get_by_role("textbox")).to_have_value(re.compile("Traceback.*<img", re.S))
    lab.run("print('A cell can still print.')")


def test_autosave_outlasts_a_killed_kernel_and_tells_of_a_failure(open_lab, tmp_path):
    lab, path = open_lab(), tmp_path / "<b>game.json"
    code = f"SpiderWidget(suits=2, seed=7, autosave={str(path)!r})"
    board, twin = lab.show(code), Game(2, 7)
    for move in ("1>5", "deal"):
        board.play(move)
        twin.play(move)
    board.expect(twin)
    lab.start("import os; os.kill(os.getpid(), 9)")
    expect(board.banner).to_contain_text("Disconnected")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.wait_for_kernel()
    board = lab.show(code)
    board.expect(twin)

    path.write_text("my notes")
    board.stock.click()
    expect(board.root.get_by_role("alert")).to_contain_text("not being saved to <b>game.json")
    assert path.read_text() == "my notes"


def test_the_python_of_a_long_game_is_whole_though_it_comes_in_two_parts(lab):
    board, twin = lab.show_position("0: 9S 8S; 1: 9H; 2: 9D", "show_code=True, disabled=True")
    for code in (
        "play(['0>1', '1>0'] * 150)",
        "play('0>2')",
        "seek(0)",
        "play(['0>2', '2>0'] * 150)",
    ):
        lab.run(f"game.{code}")
        eval(f"twin.{code}")
        expect(board.root.get_by_label("Python for this game")).to_have_value(twin.to_script())
