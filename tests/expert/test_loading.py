"""Compiling, caching and cancelling the expert."""

import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import numba
import pytest

from spider_widget import Game, bots
from spider_widget.compiled import loading
from spider_widget.compiled.cancelling import cancellable
from spider_widget.expert import bot, planning, rollouts, search
from tests.support import ROOT

VIEW = Game(4, 0).view


@pytest.fixture
def slow_compiler(monkeypatch):
    """Makes the next load compile something, and then wait for the event that this gives."""
    bots.expert(VIEW, 0.01)
    release = threading.Event()
    monkeypatch.setattr(loading, "_loads", {})
    monkeypatch.setattr(planning, "warm_up", lambda: (numba.njit(lambda: 0)(), release.wait(30)))
    yield release
    release.set()


def test_on_compile_replaces_the_printed_notice(slow_compiler, capsys):
    loaded = [bot.is_loaded()]
    note = lambda: (loaded.append(bot.is_loaded()), slow_compiler.set())  # noqa: E731
    with cancellable(threading.Event(), note):
        assert bot.new_plan(VIEW, 0.01) == bots.expert(VIEW, 0.01)
    assert (*loaded, bot.is_loaded(), capsys.readouterr().out) == (False, False, True, "")


def test_the_default_is_a_printed_notice(slow_compiler, monkeypatch):
    printed = []

    def note(*words, file=None, **_):
        if file is None:  # Numba 0.61.0 prints into buffers of its own
            printed.extend(words)
            slow_compiler.set()

    monkeypatch.setattr("builtins.print", note)
    bots.expert(VIEW, 0.01)
    assert [text.split(".")[0] for text in printed] == ["Compiling"]


def test_the_wait_for_the_compiler_can_be_cancelled(slow_compiler):
    cancel = threading.Event()
    with cancellable(cancel, cancel.set), pytest.raises(CancelledError):
        bot.new_plan(VIEW)


def test_rollouts_under_way_can_be_cancelled(monkeypatch):
    bots.expert(VIEW, 0.01)
    cancel, searches = threading.Event(), []

    def cancelling(*arguments):
        cancel.set()
        searches.append(search.search(*arguments))
        return searches[-1]

    monkeypatch.setattr(rollouts, "search", cancelling)
    with cancellable(cancel), pytest.raises(CancelledError):
        bot.new_plan(VIEW, 100)
    assert 0 < len(searches) <= 8 * 3  # one rollout of each candidate, three plans long


def test_a_new_process_compiles_nothing_and_leaves_the_solver_alone():
    plan = bots.expert(VIEW, 0.1)
    code = (
        "import sys; from spider_widget import Game, bots;"
        "print(bots.expert(Game(4, 0).view, 0.1), 'spider_widget.solver.search' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT)
    assert output == f"{plan} False\n"
