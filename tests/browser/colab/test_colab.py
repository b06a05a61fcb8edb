"""Our wheel on Colab's package versions, in a kernel that drops background sends as Colab does.

It runs on the suite's own Python, or on the one that $COLAB_PYTHON names.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import Course, Game
from tests import venvs
from tests.browser.colab import classic
from tests.browser.notebook import write_notebook
from tests.browser.windows import watched_page
from tests.support import ROOT, WON_GAMES

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
README = (ROOT / "README.md").read_text(encoding="utf-8")
FIRST_CELL, SECOND_CELL, *_ = re.findall(r"^```python\n(.*?)^```", README, flags=re.M | re.S)
WIDGET = "application/vnd.jupyter.widget-view+json"
COMPILING = 240_000


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    base = os.environ.get("COLAB_PYTHON", sys.executable)
    return venvs.make(tmp_path_factory.mktemp("colab"), "-r", REQUIREMENTS, python=base)


@pytest.fixture(scope="module")
def install(python, tmp_path_factory):
    """Installs with pip, as a pupil does. Gives the packages from before and from after."""
    folder = tmp_path_factory.mktemp("wheel")
    venvs.uv("build", "--wheel", "--out-dir", folder, ROOT)
    wanted = f"{next(folder.glob('*.whl'))}[solver,gym]"
    before = venvs.installed(python)
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--quiet", wanted], check=True)
    return before, venvs.installed(python)


@pytest.fixture(scope="module")
def open_colab(python, install, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    with classic.serve(folder, python) as server, watched_page(browser, height=1200) as page:
        notebook = classic.ClassicNotebook(page, server, write_notebook(folder, [""]))
        notebook.run("from spider_widget import *")
        yield notebook


@pytest.fixture
def colab(open_colab):
    open_colab.clear()
    open_colab.run("dropped_sends.clear()")
    yield open_colab
    assert open_colab.problems() == []


def show_deal(colab, suits, seed):
    code = f"game = Game({suits}, {seed})\nwidget = SpiderWidget(game, animate=False)\nwidget"
    board, twin = colab.show(code), Game(suits, seed)
    board.expect(twin)
    return board, twin


def test_installing_upgrades_nothing(install):
    before, after = install
    assert set(re.findall(r"^\S+==\S+", REQUIREMENTS.read_text(), flags=re.M)) <= before
    assert before <= after
    assert {line.split("==")[0] for line in after - before} == {
        "fsrs",
        "py-landlock",
        "pyseccomp",
        "spider-widget",
        "tomli-w",
        "xlsxwriter",
    }


@pytest.mark.parametrize("run_all", [False, True], ids=["cell by cell", "run all"])
def test_the_readmes_moves_all_show_and_the_next_click_works(colab, run_all):
    if run_all:
        board = colab.show(FIRST_CELL, SECOND_CELL)
    else:
        board = colab.show(FIRST_CELL)
        board.expect(Game(2, 7))
        colab.run(SECOND_CELL)
    twin = Game(2, 7)
    twin.play("1>5 7>8 deal")
    board.expect(twin)
    board.stock.click()
    twin.deal()
    board.expect(twin)
    assert colab.value("len(game.moves)") == 4


def test_the_last_state_of_a_long_loop_arrives_with_the_end_of_its_cell(colab):
    board, twin = show_deal(colab, 1, 0)
    moves = WON_GAMES[0]["moves"].split()[:60]
    colab.run(f"for move in {moves}:\n    game.play(move)")
    twin.play(moves)
    board.expect(twin)


def test_a_replay_shows_its_moves_in_turn(colab):
    board, twin = show_deal(colab, 1, 0)
    moves = WON_GAMES[0]["moves"].split()[:10]
    colab.run(f"widget.replay({moves}, delay=0.3)")
    expect(board.moves).to_have_text(re.compile("^[2-9]$"))
    twin.play(moves)
    board.expect(twin)
    assert "comm_msg" in colab.value("dropped_sends")


def test_a_bot_plays_and_its_prints_and_error_stay_with_the_board(colab):
    board, twin = show_deal(colab, 2, 7)
    colab.run(
        "plan = ['1>5', '7>8', 'deal']\n"
        "def bot(view):\n"
        "    print(len(plan), 'to go')\n"
        "    return plan.pop(0)\n"
        "widget.autoplay(bot, delay=0.1)"
    )
    twin.play("1>5 7>8 deal")
    board.expect(twin)
    expect(board.status).to_contain_text("The bot stopped. IndexError")
    assert "3 to go" in colab.value("widget.state['output']")
    assert [output for output in colab.outputs() if "text" in output] == []
    assert "comm_msg" in colab.value("dropped_sends")


def test_a_lesson_is_passed(colab):
    board = colab.show("tutorial = Tutorial(animate=False)\ntutorial")
    first, second = Course.builtin().lessons[:2]
    board.expect(Game.from_position(first.position))
    board.play(first.solution[0])
    board.button("Next lesson").click()
    board.expect(Game.from_position(second.position))
    assert colab.value("tutorial.passed") == (first.id,)


def test_the_output_holds_a_picture_and_names_the_widget_manager(colab):
    _, twin = show_deal(colab, 2, 7)
    output, still = colab.outputs()
    assert output["data"].keys() == {WIDGET, "text/plain"}
    assert still["data"]["text/plain"] == repr(twin)
    expect(colab.page.locator(".sw-still")).to_be_hidden()
    assert output["metadata"][WIDGET]["colab"] == {"custom_widget_manager": {"url": "manager.js"}}


def test_a_closed_board_goes_and_is_then_displayed_as_a_picture(colab):
    board, twin = show_deal(colab, 2, 7)
    colab.run("widget.close()\nwidget.close()\nstep = game.deal()")
    expect(board.root).to_have_count(0)
    colab.clear()
    colab.run("widget")
    twin.deal()
    (output,) = colab.outputs()
    assert output["data"] == {"image/svg+xml": twin._repr_svg_(), "text/plain": repr(twin)}
    expect(colab.page.locator(".output_svg")).to_be_visible()


def test_the_solver_answers(colab):
    board, _ = show_deal(colab, 1, 0)
    board.choose("Help")
    board.button("Can I still win?").click()
    expect(board.root).to_contain_text("Yes.", timeout=COMPILING)
    assert "comm_msg" in colab.value("dropped_sends")
