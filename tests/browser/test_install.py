"""Installed outside the checkout, where there is no Node, the package shows a working board."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests import command_line, venvs
from tests.browser import hosts
from tests.browser.board import Board
from tests.browser.notebook import Notebook, write_notebook
from tests.support import ROOT

WITHOUT_EXTRAS = """
from importlib.util import find_spec
from spider_widget import *

assert not any(map(find_spec, ["numba", "numpy", "gymnasium"]))
assert len(evaluate(bots.greedy, seeds=range(2), n_jobs=2, max_moves=5).to_records()) == 2
try:
    solve(Game())
except ImportError as error:
    print(error)
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        run("git", *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_install(repository, page, tmp_path, source):
    python = venvs.make(tmp_path / "env", "jupyterlab" if source == "git" else "anywidget")
    (python.parent / "git").symlink_to(shutil.which("git"))
    without_node = os.environ | {"PATH": str(python.parent)}
    if source == "wheel":
        build = ["uv", "--quiet", "build", "--python", python, "--out-dir", tmp_path, repository]
        run(sys.executable, "-m", *build, env=without_node)
        url = next(tmp_path.glob("*.whl")).as_uri()
    else:
        url = f"git+{repository.as_uri()}"
    # With pip, as the README says, though uv is quicker.
    install = ["pip", "--python", python, "install", "--quiet", "--no-compile", url]
    run(sys.executable, "-m", *install, env=without_node)
    assert 'pip install ".[solver]"' in run(python, "-c", WITHOUT_EXTRAS, cwd=tmp_path)

    if source == "git":
        with command_line.running(tmp_path, program=[python.parent / "spider-widget"]) as address:
            page.goto(address)
            page.get_by_role("link", name="Play", exact=True).click(timeout=60_000)
            expect(page.locator(".jp-Notebook:visible h1")).to_contain_text("Play Spider")
            expect(page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
            page.locator(".jp-Notebook:visible .jp-CodeCell .cm-content").click()
            page.keyboard.press("Shift+Enter")
            board = Board(page.locator(".sw-board"))
            board.stock.click()
            expect(board.status).to_contain_text("Dealt")
        assert (tmp_path / "spider-widget" / "spider.db").exists()
        assert (tmp_path / "Spider Widget" / "docs").is_dir()
        return
    with command_line.running(tmp_path, "play", program=[python.parent / "spider-widget"]) as url:
        page.goto(url)
        board = Board(page.locator(".sw-board"))
        board.stock.click()
        expect(board.status).to_contain_text("Dealt")
    venvs.uv("pip", "install", "--python", python, "jupyterlab")
    with hosts.jupyter(tmp_path, python=python) as server:
        lab = Notebook(page, server).open(write_notebook(tmp_path, [""]))
        board, twin = lab.show_deal(2, 7)
        board.drag(1, 5)
        twin.move(1, 5)
        board.expect(twin)
        board.choose("Help")
        board.button("Can I still win?").click()
        expect(board.notice("assistance")).to_contain_text('pip install ".[solver]"')
        assert lab.value("len(Course.builtin().lessons)") > 20
        assert lab.value("__import__('spider_widget').__file__").startswith(str(tmp_path))
