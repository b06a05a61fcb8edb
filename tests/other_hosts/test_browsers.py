"""The board in JupyterLab, in Firefox or WebKit. tests/run_other_hosts runs this once for each."""

import os
from pathlib import Path

import nbformat
import pytest
from selenium.webdriver import ActionChains, Keys

from spider_widget import Course, Game, Move
from tests.browser import hosts
from tests.other_hosts import browsers
from tests.other_hosts.board import face_up_cards
from tests.other_hosts.lab import Lab
from tests.other_hosts.waiting import wait_for
from tests.support import WON_GAMES, expand, filled, game_at

WON = [Move.parse(move) for move in WON_GAMES[0]["moves"].split()]


@pytest.fixture(scope="module")
def browser_name(request):
    return request.config.getoption("--selenium-browser")


@pytest.fixture(scope="module")
def open_lab(browser_name, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell() for _ in range(2)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "game.ipynb")
    with hosts.jupyter(folder) as server, browsers.start(browser_name) as driver:
        yield Lab(driver, server, "game.ipynb")


@pytest.fixture
def lab(open_lab, browser_name, request, tmp_path):
    """Ends each test with a screenshot, and fails it if the board's code has thrown."""
    yield open_lab
    folder = Path(os.environ.get("SCREENSHOTS", tmp_path))
    folder.mkdir(exist_ok=True)
    open_lab.driver.save_screenshot(folder / f"{browser_name}-{request.node.name}.png")
    assert open_lab.take_board_errors() == []


def show_deal(lab, suits, seed, options=""):
    """Gives the board, and a twin of its game."""
    code = f"game = Game({suits}, {seed})\nwidget = SpiderWidget(game, {options})\nwidget"
    return lab.show(code), Game(suits, seed)


def keys_for(game, move):
    """Digits for the columns, and arrows to take less than the whole group into a gap."""
    if move.source is None:
        return ["d"]
    route = (move.source, move.target)
    most = max(legal.count for legal in game.legal_moves() if (legal.source, legal.target) == route)
    return [str(move.source), *[Keys.ARROW_DOWN] * (most - move.count), str(move.target)]


def test_a_whole_game_by_dragging(lab):
    board, twin = show_deal(lab, 1, 0, "animate=False")
    for move in WON:
        board.play(move)
        twin.play(move)
        board.expect(twin)
    wait_for(lambda: "You won" in board.root.text)
    assert lab.value("game.status, game.score") == ("won", twin.score)


def test_a_whole_game_by_keys(lab):
    board, twin = show_deal(lab, 1, 0)
    cells = lab.cells()
    board.focus(0)
    for move in WON:
        board.press(*keys_for(twin, move))
        twin.play(move)
        board.expect(twin)
    wait_for(lambda: "You won" in board.root.text)
    assert lab.value("game.status, game.score") == ("won", twin.score)
    assert lab.cells() == cells


def test_a_click_sends_a_group_to_its_own_suit_and_a_bad_drop_is_explained(lab):
    text = filled("0: 2C | 9S 8S; 1: TH; 7: TS")
    board = lab.show(f"game = Game.from_position({expand(text)!r})\nSpiderWidget(game)")
    twin = game_at(text)
    board.click(0, count=2)
    twin.move(0, 7)
    board.expect(twin)
    board.drag(0, 1)
    wait_for(lambda: twin.why_not("0>1").message in board.status())
    board.expect(twin)
    assert lab.value("[str(move) for move in game.moves]") == [str(twin.moves[0])]
    assert lab.driver.execute_script("return String(getSelection())") == ""


def test_the_buttons(lab):
    board, twin = show_deal(lab, 2, 7)
    for move in ("1>5", "deal"):
        board.play(move)
        twin.play(move)
        board.expect(twin)
    for name, action in [("Undo", twin.undo), ("Redo", twin.redo)]:
        board.button(name).click()
        action()
        board.expect(twin)
    board.button("Hint").click()
    wait_for(lambda: twin.hint().reason in board.status())
    board.rest()


def test_arrows_and_shortcuts_act_on_the_board_and_not_on_the_notebook(lab):
    board, twin = show_deal(lab, 2, 7)
    cells = lab.cells()
    board.focus(0)
    board.press(Keys.ARROW_RIGHT, Keys.SPACE, *[Keys.ARROW_RIGHT] * 4, Keys.ENTER)
    twin.move(1, 5)
    board.expect(twin)
    board.press("d", "d")  # in JupyterLab, this deletes a cell
    twin.play("deal deal")
    board.expect(twin)
    ActionChains(lab.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    twin.undo()
    board.expect(twin)
    assert lab.cells() == cells


def test_two_lessons_are_passed(lab):
    board = lab.show("tutorial = Tutorial()\ntutorial")
    first, second = Course.builtin().lessons[:2]
    board.expect(Game.from_position(first.position))
    board.play(first.solution[0])
    board.button("Next lesson").click()
    twin = Game.from_position(second.position)
    board.expect(twin)
    board.play(second.try_move)
    wait_for(lambda: twin.why_not(second.try_move).message in board.status())
    for move in second.solution:
        board.play(move)
        twin.play(move)
        board.expect(twin)
    board.button("Next lesson")
    assert lab.value("tutorial.passed") == (first.id, second.id)
    board.rest()


def test_a_replay_shows_its_moves_in_turn(lab):
    board, twin = show_deal(lab, 1, 0)
    tables = [face_up_cards(twin)]
    for move in WON[:20]:
        twin.play(move)
        tables.append(face_up_cards(twin))
    lab.value(f"widget.replay({[str(move) for move in twin.moves]}, delay=0.25)")
    shown = []
    wait_for(lambda: shown.append(tables.index(board.face_up_cards())) or shown[-1], 20)
    assert shown == sorted(shown)
    assert len(set(shown)) > 5
    board.rest()
