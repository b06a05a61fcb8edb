"""A bot that misbehaves loses its own games, and leaves nothing running."""

import _thread
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from spider_widget import Game, tournament
from spider_widget.bots.isolation.batch import MAX_STOPS

QUIET = {"progress": False}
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
    path, tries = tmp_path / "slow.py", tmp_path / "tries"
    path.write_text(f"with open({str(tries)!r}, 'a') as f: f.write('x')\nwhile True: pass")
    result = tournament({"a": path}, games=60, **QUIET)
    rows = result.reports["a"].to_records()
    assert ([row["outcome"] for row in rows], tries.read_text()) == (["timeout"] * 60, "x")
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
import os, pathlib
calls = []
def bot(view):
    calls.append(view)
    if len(calls) == 3:
        pathlib.Path(os.environ["PIDS"], f"{os.getpid()}.pid").touch()
        while True: pass
"""


@pytest.fixture(autouse=True)
def _pids(tmp_path, monkeypatch):
    monkeypatch.setenv("PIDS", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # a killed kernel leaves its copies there


def pids_in(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_keeps_the_finished_games_and_leaves_no_process(tmp_path, n_jobs):
    (tmp_path / "a.py").write_text(HANGS_LATER)

    def interrupt():
        wait_until(lambda: len(pids_in(tmp_path)) == n_jobs)
        _thread.interrupt_main()

    threading.Thread(target=interrupt).start()
    with pytest.warns(RuntimeWarning, match=f"Interrupted: .* only {2 * n_jobs} of 100 games"):
        result = tournament(tmp_path, move_seconds=None, n_jobs=n_jobs, **QUIET)
    assert not any(map(is_running, pids_in(tmp_path)))
    assert (result.interrupted, result.to_records()[0]["games"]) == (True, 2 * n_jobs)
    assert "Interrupted" in repr(result)
    assert result.to_records()[0]["interrupted"]
    with pytest.raises(ValueError, match="not marks"):
        result.to_csv(tmp_path / "marks.csv")
    assert not (tmp_path / "marks.csv").exists()


def test_a_bot_does_not_outlive_a_killed_kernel(tmp_path):
    (tmp_path / "a.py").write_text(HANGS_LATER)
    code = "import sys, spider_widget as s; s.tournament(sys.argv[1], move_seconds=60, progress=0)"
    with subprocess.Popen([sys.executable, "-c", code, tmp_path]) as kernel:
        try:
            wait_until(lambda: pids_in(tmp_path))
        finally:
            kernel.kill()
    wait_until(lambda: not is_running(*pids_in(tmp_path)))
