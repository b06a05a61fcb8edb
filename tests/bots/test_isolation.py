"""A bot that misbehaves loses its own games, and leaves nothing running."""

import _thread
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress

import psutil
import pytest

from spider_widget import Game, tournament
from spider_widget.bots.isolation import workspace
from spider_widget.bots.isolation.batch import MAX_STOPS

QUIET = {"progress": False, "trusted": True}
BOT = "def bot(view):\n    "
DEALS = "return 'deal' if view.deals_left else None"
FILES = {
    "hangs": (BOT + "while True: pass", "timeout", "over one move. (hangs.py, line 2, in bot)"),
    "blocks": (BOT + "sum(range(10**12))", "timeout", "0.5 s"),  # no other thread gets a turn
    "floods": (BOT + "while True: print('x' * 999)", "timeout", "floods.py, line 2"),
    "crashes": (BOT + "import os; os._exit(3)", "error", "exit code 3"),
    "exits": (BOT + "exit()", "error", "SystemExit"),
    "asks": (BOT + "input()", "error", "cannot call input()"),
    "interrupts": (BOT + "raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "grows": (
        "import time\nkept = b'x' * 150_000_000\ntime.sleep(9)",
        "error",
        "more than 100 MB",
    ),
    "has_a_large_child": (
        "import subprocess, sys\n"
        "subprocess.run([sys.executable, '-c', 'x = b\"x\" * 150_000_000\\nwhile x: pass'])",
        "error",
        "more than 100 MB",
    ),
    "fills_the_disk": (
        "for n in range(400):\n    open(str(n), 'wb').write(b'x' * 10**6)\nwhile True: pass",
        "error",
        "kept more than 300 MB",
    ),
    "mistyped": ("\ndef bot(view)\n", "error", "expected ':' (mistyped.py, line 2)"),
    "empty": ("", "error", "no function named bot"),
    "chatters": (BOT + f"import os; os.write(1, b'x' * 99999); {DEALS}", "resigned", "resigned."),
}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def rows_of(bot, **options):
    return tournament({"a": bot}, **QUIET, **options).reports["a"].to_records()


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Only the bots that never answer have a short limit, which a busy machine cannot upset."""
    folders = {is_late: tmp_path_factory.mktemp("class") for is_late in (True, False)}
    for name, (source, outcome, _) in FILES.items():
        (folders[outcome == "timeout"] / f"{name}.py").write_text(source)
    options = {"games": 2, "memory_mb": 100, "n_jobs": 2, **QUIET}
    return {x: tournament(folders[x], move_seconds=0.5 if x else 60, **options) for x in folders}


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_a_file_loses_its_own_games_and_is_told_why(graded, name):
    _, outcome, reason = FILES[name]
    graded = graded[outcome == "timeout"]
    rows = graded.reports[name].to_records()
    assert [(row["seed"], row["outcome"]) for row in rows] == [(s, outcome) for s in graded.seeds]
    assert reason in rows[0]["reason"]
    assert len(repr(graded.reports[name])) < 3000
    assert not graded.interrupted


@pytest.mark.slow
def test_a_file_that_hangs_on_import_is_tried_once(tmp_path, monkeypatch):
    seconds = 4 if sys.platform == "win32" else 2  # Wine is slow to open a file
    monkeypatch.setattr("spider_widget.bots.isolation.process._LOAD_SECONDS", seconds)
    path, tries, fill = tmp_path / "slow.py", [], workspace.fill
    monkeypatch.setattr(workspace, "fill", lambda *arguments: tries.append(fill(*arguments)))
    path.write_text("\nwhile True: pass")
    result = tournament({"a": path}, games=60, **QUIET)
    rows = result.reports["a"].to_records()
    assert ([row["outcome"] for row in rows], len(tries)) == (["timeout"] * 60, 1)
    assert "slow.py, line 2" in rows[-1]["reason"]
    with pytest.raises(ValueError, match="played no game"):
        result.replay("a")


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_only_a_streak_of_crashes_forfeits_the_rest(n_jobs, monkeypatch):
    monkeypatch.setattr("spider_widget.bots.isolation.schedule.BATCH_SIZE", 12 // n_jobs)
    fatal = {Game(1, seed).view for seed in [0, *range(3, 3 + MAX_STOPS)]}

    def bot(view):
        if view in fatal:
            import os

            os._exit(1)
        return "deal" if view.deals_left else None

    rows = rows_of(bot, seeds=range(12), n_jobs=n_jobs, move_seconds=30)
    assert [row["outcome"] for row in rows] == ["error", "resigned", "resigned", *["error"] * 9]
    assert [row["reason"].startswith("Not played") for row in rows] == [False] * 8 + [True] * 4


HANGS_LATER = """
import os, pathlib, subprocess, sys
calls = []
def bot(view):
    calls.append(view)
    if len(calls) == 3:
        command = [sys.executable, "-c", "import time; time.sleep(99)"]
        child = subprocess.Popen(command, start_new_session=True)
        pathlib.Path(f"{os.getpid()} {child.pid}.pids").touch()
        sum(range(10**12))
"""


@pytest.fixture
def copies(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("copies")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def pids_in(folder):
    return [int(pid) for path in folder.glob("*/bot/*.pids") for pid in path.stem.split()]


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_keeps_the_finished_games_and_leaves_no_process(tmp_path, copies, n_jobs):
    pids = []
    (tmp_path / "a.py").write_text(HANGS_LATER)

    def interrupt():
        wait_until(lambda: len(pids_in(copies)) == 2 * n_jobs)
        pids.extend(pids_in(copies))
        _thread.interrupt_main()

    threading.Thread(target=interrupt).start()
    with pytest.warns(RuntimeWarning, match=f"Interrupted: .* only {2 * n_jobs} of 100 games"):
        result = tournament(tmp_path, move_seconds=None, n_jobs=n_jobs, **QUIET)
    assert not any([*map(is_running, pids), *copies.iterdir()])
    assert (result.interrupted, result.to_records()[0]["games"]) == (True, 2 * n_jobs)
    assert "Interrupted" in repr(result)
    assert result.to_records()[0]["interrupted"]
    with pytest.raises(ValueError, match="not marks"):
        result.to_csv(tmp_path / "marks.csv")
    assert not (tmp_path / "marks.csv").exists()


def test_nothing_outlives_a_killed_kernel(tmp_path, copies):
    (tmp_path / "a.py").write_text(HANGS_LATER)
    code = "import sys, spider_widget as s; s.tournament({'a': sys.argv[1]}, move_seconds=None)"
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "a.py"]) as kernel:
        try:
            wait_until(lambda: pids_in(copies))
            pids = pids_in(copies)
        finally:
            kernel.kill()
    wait_until(lambda: not any([*map(is_running, pids), *copies.iterdir()]))


def test_what_a_bot_starts_ends_with_its_game(tmp_path):
    (tmp_path / "a.py").write_text(
        "import subprocess, sys\nstarted = []\ndef bot(view):\n"
        "    started.append(subprocess.Popen([sys.executable, '-c', 'while True: pass']))\n"
        "    raise ValueError(len(started), started[-1].pid)"
    )
    for row in rows_of(tmp_path / "a.py", games=2, move_seconds=30):
        count, pid = map(int, re.findall(r"\d+", row["reason"])[:2])
        assert (count, is_running(pid)) == (1, False)
