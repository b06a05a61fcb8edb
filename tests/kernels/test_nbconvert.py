"""`nbconvert --execute` stops listening when a cell ends, so the last state must be out by then."""

import base64
import os
import subprocess
import sys

import nbformat
import pytest

from spider_widget import Game, SpiderWidget
from tests.browser.notebook import write_notebook
from tests.support import WON_GAMES

VIEW = "application/vnd.jupyter.widget-view+json"
PRIVATE_SEED = 918273645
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
    "first.game.deal()\nfree = SpiderWidget()",
]
IN_A_BOX = [
    "from ipywidgets import VBox\nbox = VBox([first])\nbox",
    "box.children = [second]",
]


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbconvert")
    name = write_notebook(folder, CELLS + LIKE_A_SLIDER + IN_A_BOX)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--inplace", name]
    settings = {"JUPYTER_CONFIG_DIR": str(folder), "IPYTHONDIR": str(folder)}
    settings["SPIDER_WIDGET_JOURNAL"] = journal = str(folder / "own.db")
    earlier = SpiderWidget(seed=PRIVATE_SEED, journal=journal)
    earlier.game.deal()
    earlier.close()
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    return nbformat.read(folder / name, as_version=4)


def outputs(notebook, kind):
    every = [output.data for cell in notebook.cells[: len(CELLS)] for output in cell.outputs]
    return [data for data in every if kind in data]


@pytest.mark.slow
def test_each_boards_saved_state_is_the_final_one(notebook):
    models = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"].state
    views = [data[VIEW] for data in outputs(notebook, VIEW)]
    assert [models[view.model_id].state.state.move_count for view in views] == [40, 40]


@pytest.mark.slow
def test_each_boards_picture_and_text_show_the_final_position(notebook):
    twin = Game(1, 0)
    twin.play(MOVES[:40])
    picture = base64.b64encode(twin.to_svg().encode()).decode()
    shown = [(picture in x["text/html"], x["text/plain"]) for x in outputs(notebook, "text/html")]
    assert shown == [(True, repr(twin))] * 2


@pytest.mark.slow
def test_a_board_is_displayed_as_any_widget_is(notebook):
    cells = notebook.cells[len(CELLS) : -len(IN_A_BOX)]
    shown = [[output.data["text/plain"] for output in cell.outputs] for cell in cells]
    assert shown == [[], [], [repr(Game(1, 2))], []]


@pytest.mark.slow
def test_a_box_has_the_picture_of_the_board_that_it_holds_now(notebook):
    assert [x.data["text/plain"] for x in notebook.cells[-2].outputs] == [repr(Game(1, 2)), ""]


@pytest.mark.slow
def test_nothing_of_the_players_journal_is_in_the_file(notebook):
    assert str(PRIVATE_SEED) not in nbformat.writes(notebook)
