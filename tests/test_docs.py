"""Runs the code in the README, the docs, the docstrings and the example notebooks."""

import doctest
import importlib
import pkgutil
import re

import nbformat
import pytest
from nbclient import NotebookClient

import spider_widget
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(python|pycon)\n(.*?)^```", text, flags=re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_code_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_docstring_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The first call of each may print a compile notice, which an example would take as its output.
    game = spider_widget.Game(suits=1, seed=0)
    spider_widget.solve(game)
    spider_widget.bots.expert(game.view)
    modules = pkgutil.walk_packages(spider_widget.__path__, "spider_widget.")
    names = ["spider_widget", *(module.name for module in modules)]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def with_fewer_games(path):
    """The example, with its bots measured on two seeds. More would run no other line of it."""
    text = path.read_text(encoding="utf-8").replace("seeds=range(20)", "seeds=range(2)")
    text = text.replace("games=30", "games=2").replace("seeds=range(100)", "seeds=range(2)")
    text = text.replace("rounds=40", "rounds=1").replace("games=10,", "games=1,")
    return nbformat.reads(text, as_version=4)


BY_HAND = """
import gc, random, spider_widget
for each in gc.get_objects():
    if type(each) in (spider_widget.SpiderWidget, spider_widget.Tutorial):
        each.stop()
        for _ in range(2):
            if legal := each.game.legal_moves():
                each.game.play(random.Random(len(each.game.moves)).choice(legal))
"""


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.ipynb")), ids=lambda p: p.name)
def test_an_example_runs_and_each_cell_runs_again_after_moves_on_its_boards(path, tmp_path):
    notebook = with_fewer_games(path)
    assert "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = [source for cell in code for source in (BY_HAND, cell.source)]
    notebook.cells += map(nbformat.v4.new_code_cell, again)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in code for output in cell.outputs]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert "application/vnd.jupyter.widget-view+json" in kinds or not code
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
