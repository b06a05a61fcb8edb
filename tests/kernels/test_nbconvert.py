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
    f"game.play({MOVES[:3]})\nSpiderWidget(game)",
    f"for move in {MOVES[3:40]}:\n    game.play(move)",
]


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbconvert")
    name = write_notebook(folder, CELLS)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--inplace", name]
    settings = {"JUPYTER_CONFIG_DIR": str(folder), "IPYTHONDIR": str(folder)}
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    return nbformat.read(folder / name, as_version=4)


@pytest.fixture
def outputs(notebook):
    return [output.data for cell in notebook.cells for output in cell.outputs]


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
