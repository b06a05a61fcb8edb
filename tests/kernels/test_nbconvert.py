"""`nbconvert --execute` stops listening when a cell ends, so the last state must be out by then."""

import os
import subprocess
import sys

import nbformat
import pytest

from spider_widget import Game
from tests.browser.notebook import write_notebook
from tests.support import WON_GAMES

MOVES = WON_GAMES[0]["moves"].split()
CELLS = [
    "from spider_widget import Game, SpiderWidget\ngame = Game(1, 0)\nSpiderWidget(game)",
    f"game.play({MOVES[:3]})\ndisplay(SpiderWidget(game))",
    f"for move in {MOVES[3:40]}:\n    game.play(move)",
]


LIKE_A_SLIDER = [
    "from ipywidgets import Output\nfirst, second = SpiderWidget(seed=1), SpiderWidget(seed=2)",
    "box = Output()\nbox.append_display_data(first)\nassert len(box.outputs) == 1",
    "display(first, display_id=True).update(second)",
    "first.game.deal();",
]


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbconvert")
    name = write_notebook(folder, CELLS + LIKE_A_SLIDER)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--inplace", name]
    settings = {"JUPYTER_CONFIG_DIR": str(folder), "IPYTHONDIR": str(folder)}
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    return nbformat.read(folder / name, as_version=4)


@pytest.fixture
def outputs(notebook):
    return [output.data for cell in notebook.cells[: len(CELLS)] for output in cell.outputs]


@pytest.mark.slow
def test_each_boards_saved_state_is_the_final_one(notebook, outputs):
    models = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"].state
    views = [data["application/vnd.jupyter.widget-view+json"] for data in outputs]
    assert [models[view.model_id].state.state.move_count for view in views] == [40, 40]


@pytest.mark.slow
def test_each_boards_picture_and_text_show_the_final_position(outputs):
    twin = Game(1, 0)
    twin.play(MOVES[:40])
    shown = [(data["image/svg+xml"], data["text/plain"]) for data in outputs]
    assert shown == [(twin._repr_svg_(), repr(twin))] * 2


@pytest.mark.slow
def test_a_board_is_displayed_as_any_widget_is(notebook):
    cells = notebook.cells[len(CELLS) :]
    shown = [[output.data["text/plain"] for output in cell.outputs] for cell in cells]
    assert shown == [[], [], [repr(Game(1, 2))], []]
