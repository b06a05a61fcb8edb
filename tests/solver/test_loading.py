"""Compiling, caching and cancelling."""

import math
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import numba
import pytest

from spider_widget import Game, review, solve, winnable_seed
from spider_widget.compiled import compiler, loading
from spider_widget.compiled.cancelling import cancellable
from spider_widget.solver import limits, search
from spider_widget.solver.beam import beam_search
from tests.support import ROOT


@pytest.fixture
def slow_compiler(monkeypatch):
    """Makes the next load compile something, and then wait for the event that this gives."""
    release, warm_up = threading.Event(), search.warm_up

    def stalled():
        numba.njit(lambda: 0)()
        release.wait(30)
        warm_up()

    monkeypatch.setattr(loading, "_loads", {})
    monkeypatch.setattr(search, "warm_up", stalled)
    yield release
    release.set()


def test_on_compile_replaces_the_printed_notice(slow_compiler, capsys):
    told = []
    with cancellable(threading.Event(), lambda: (told.append(True), slow_compiler.set())):
        assert solve(Game(1, 0)).status == "solved"
    assert (told, capsys.readouterr().out) == ([True], "")


def test_the_wait_for_the_compiler_can_be_cancelled(slow_compiler):
    cancel = threading.Event()
    for search_ in (lambda: solve(Game(1, 0)), winnable_seed, lambda: review(Game(1, 0))):
        with cancellable(cancel, cancel.set), pytest.raises(CancelledError):
            search_()


def test_a_failed_load_is_tried_again(monkeypatch):
    monkeypatch.setattr(loading, "_loads", {})
    with monkeypatch.context() as broken:
        broken.setattr(search, "warm_up", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            solve(Game(1, 0))
    assert solve(Game(1, 0)).status == "solved"


def test_a_new_process_compiles_nothing():
    solve(Game(1, 0))
    code = "from spider_widget import Game, solve; print(solve(Game(1, 0)).status)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) == "solved\n"


def test_a_function_with_nowhere_to_be_cached_still_runs():
    names = {}
    exec("def double(number): return 2 * number", names)
    assert compiler.jit_entry(names["double"])(4) == 8


@pytest.fixture
def failing_beam(monkeypatch):
    """Makes every beam fail. Gives an event that is set once a search is under way."""
    solve(Game(1, 0))
    started, run_beam = threading.Event(), beam_search.run_beam

    def failing(*arguments):
        started.set()
        return run_beam(*arguments)._replace(line=None)

    monkeypatch.setattr(beam_search, "run_beam", failing)
    return started


def searching_threads():
    """Those that go on. A thread that has given its result still takes a moment to end."""
    threads = [each for each in threading.enumerate() if each.name.startswith("spider-solver")]
    for thread in threads:
        thread.join(10)
    return [thread for thread in threads if thread.is_alive()]


def test_a_search_under_way_can_be_cancelled(failing_beam):
    for search_ in (lambda: solve(Game(4, 0), math.inf, 2), lambda: winnable_seed(4)):
        failing_beam.clear()
        with cancellable(failing_beam), pytest.raises(CancelledError):
            search_()
    assert searching_threads() == []


def test_more_threads_join_a_search_that_goes_on(failing_beam, monkeypatch):
    cancel, tables_for = threading.Event(), search.tables_for

    def cancel_on_fourth_thread(suits, number, thread):
        if thread == 3:
            cancel.set()
        return tables_for(suits, number, thread)

    monkeypatch.setattr(limits, "core_count", lambda: 4)
    monkeypatch.setattr(search, "tables_for", cancel_on_fourth_thread)
    with cancellable(cancel), pytest.raises(CancelledError):
        solve(Game(4, 0), 20)


def test_a_search_ends_at_its_time_limit(failing_beam):
    assert solve(Game(4, 0), time_limit=0.05).status == "unknown"


def test_an_interrupt_leaves_no_thread_behind(failing_beam, monkeypatch):
    def interrupted(*arguments):
        monkeypatch.setattr(search, "wait", wait)
        failing_beam.wait()
        raise KeyboardInterrupt

    wait = search.wait
    monkeypatch.setattr(search, "wait", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve(Game(4, 0), time_limit=math.inf, threads=2)
    assert searching_threads() == []
