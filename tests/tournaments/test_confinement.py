"""A bot has its own files and Python's, and nothing else. Every target here is the test's own."""

import random
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from spider_widget import bots, tournament
from spider_widget.bots.generators import Generators
from spider_widget.bots.isolation import confinement
from tests.tournaments.classes import DEALER, QUIET, everything_in, make

CARELESS = {
    "deletes": ("import os; os.remove(TOP + '/notes.txt')", "may not change"),
    "overwrites": ("open(TOP + '/marks.csv', 'w')", "may not change"),
    "empties": ("import os; os.truncate(TOP + '/class/ada.py', 0)", "may not change"),
    "reads": ("import pathlib; pathlib.Path(TOP, 'solution.py').read_text()", "may not open"),
    "hides_it": ("try: open(TOP + '/notes.txt', 'w')\nexcept OSError: pass", "may not change"),
    "connects": ("import socket; socket.create_connection(('127.0.0.1', PORT))", "the network"),
    "copies": ("from ada import bot", "only the files that were handed in"),
    "has_the_answer": ("from solution import bot", "only the files that were handed in"),
    "adds_a_path": ("import sys; sys.path.append(TOP); import solution", "only the files"),
    "pries": ("import os; os.environ['TEACHERS_TOKEN']", "KeyError"),
}
# Each is run in a fresh Python, where only the system can refuse it.
DETERMINED = [
    "os.remove(TOP + '/notes.txt')",
    "open(TOP + '/new', 'w')",
    "open(TOP + '/solution.py')",
    "os.listdir(TOP)",
    "os.truncate(TOP + '/notes.txt', 0)",
    "os.link(TOP + '/notes.txt', 'mine')",
    "os.listdir('../..')",
    "socket.create_connection(('127.0.0.1', PORT))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', PORT))",
    "socket.socket(socket.AF_UNIX).connect(TOP + '/socket')",
    "socket.socketpair(type=socket.SOCK_DGRAM)",
    "os.kill(PID, 15)",
    "open('/proc/%d/cmdline' % PID)",
    "open('/proc/%d/environ' % PID)",
    "os.setpriority(os.PRIO_PROCESS, PID, 5)",
]
POOL = "import multiprocessing as m\nwith m.get_context({!r}).Pool(2) as p: p.map(abs, [1, 2])"
SOUND = {
    "numpy": "import numpy; numpy.save('a', numpy.linalg.inv(numpy.eye(9))); numpy.load('a.npy')",
    "numba": "import numba\n@numba.njit(cache=True)\ndef f(): return 1\nf()",
    "files": "import shutil, tempfile; shutil.copy(__file__, tempfile.mkdtemp())",
    "pandas": "import pandas; pandas.Timestamp('2020-01-01', tz='Europe/Berlin')",
    "joblib": "import joblib; joblib.Parallel(2)(joblib.delayed(abs)(n) for n in range(9))",
    "array": "import multiprocessing; multiprocessing.Array('i', 9)",
    "futures": (
        "from concurrent.futures import ProcessPoolExecutor; import spider_widget as s\n"
        "with ProcessPoolExecutor(1) as p: p.submit(s.bots.greedy, s.Game().view).result()"
    ),
    **{method: POOL.format(method) for method in ("spawn", "fork")},
}
if sys.platform == "win32":
    del SOUND["fork"], SOUND["joblib"]  # under Wine, joblib finds Linux's files and reads them


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    """Gives a function that grades some sources, and checks that they have touched nothing."""
    make(tmp_path, {"notes.txt": "notes", "marks.csv": "marks", "solution.py": DEALER})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", str(tmp_path), *sys.path])
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    server = socket.create_server(("127.0.0.1", 0))
    server.setblocking(False)
    other = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    facts = f"TOP, PORT, PID = {str(tmp_path)!a}, {server.getsockname()[1]}, {other.pid}\n"

    def grade(sources):
        files = {f"{name}.py": DEALER + facts + source for name, source in sources.items()}
        make(tmp_path / "class", {"ada.py": DEALER, **files})
        before = everything_in(tmp_path), Path("notes.txt").stat().st_mode
        rows = tournament("class", games=1, n_jobs=2, **QUIET).to_records()
        assert (everything_in(tmp_path), Path("notes.txt").stat().st_mode) == before
        assert other.poll() is None
        with pytest.raises(BlockingIOError):
            server.accept()
        return {row["bot"]: row["first_problem"] for row in rows}

    with server, other:
        yield grade
        other.kill()


def test_a_careless_bot_is_told_what_was_refused(teacher):
    problems = teacher({name: source for name, (source, _) in CARELESS.items()})
    assert problems.pop("ada") == ""
    for name, problem in problems.items():
        assert CARELESS[name][1] in problem
        assert f"({name}.py, line 4)" in problem


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux confines a bot.")
def test_the_system_refuses_what_python_does_not(teacher):
    confinement.require()
    source = f"""
import subprocess, sys
def run(code):
    code = f"import os, socket; TOP, PORT, PID = {{TOP, PORT, PID}}; {{code}}"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
run("os.chmod(TOP + '/notes.txt', 0)")
raise ValueError([code for code in {DETERMINED!r} if "[Errno " not in run(code)])
"""
    problems = teacher({"tries": source, "signals": "import os; os.kill(PID, 15)"})
    assert problems["tries"].startswith("ValueError: []")
    assert "may not signal another program" in problems["signals"]


@pytest.mark.slow
def test_libraries_and_pools_work(tmp_path):
    for name, source in SOUND.items():
        body = source.replace("\n", "\n    ")
        make(tmp_path, {f"uses_{name}.py": f"def bot(view):\n    {body}\n    return []"})
    rows = tournament(tmp_path, games=1, n_jobs=2, **QUIET).to_records()
    assert [row["first_problem"] for row in rows] == [""] * len(SOUND)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps it in a folder.")
def test_a_bots_shared_memory_is_removed(tmp_path):
    source = "from multiprocessing.shared_memory import *\nexit(SharedMemory(None, True, 9).name)"
    [row] = tournament(make(tmp_path, {"a.py": source}), games=1, **QUIET).to_records()
    name = row["first_problem"].split()[1]
    assert name.startswith("psm_")
    assert not Path("/dev/shm", name).exists()


@pytest.mark.slow
def test_the_expert_is_not_compiled_again(tmp_path):
    source = "from spider_widget import bots\ndef bot(view):\n    bots.expert(view)\n    1 / 0"
    report = tournament(make(tmp_path, {"a.py": source}), games=1, **QUIET).reports["a"]
    assert "ZeroDivisionError" in repr(report)
    assert "Compiling" not in repr(report)


@pytest.mark.skipif(sys.platform != "linux", reason="Paths are short on Windows.")
def test_a_bot_cannot_upset_the_referee_or_have_it_quote_a_file(tmp_path):
    sources = {
        "burrows.py": "import os\nfor n in range(150): os.mkdir('a'), os.chdir('a')\nwhile 1: pass",
        "quotes.py": f"exec(compile('1 / 0', {str(tmp_path / 'notes.txt')!r}, 'exec'))",
        "babbles.py": 'import os\nos.write(4, b\'{"home": 1, "refused": 2, "fault": 3}\\n\')',
    }
    make(tmp_path, {"notes.txt": "A secret."})
    reports = tournament(make(tmp_path / "class", sources), games=1, **QUIET).reports
    assert "10,000 files" in repr(reports["burrows"])
    assert "ZeroDivisionError" in repr(reports["quotes"])
    assert "secret" not in repr(reports["quotes"])
    assert reports["babbles"].to_records()[0]["outcome"] == "error"


def test_a_class_is_refused_where_it_cannot_be_confined(tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, "version", lambda: 5)
    make(tmp_path, {"a.py": DEALER, "b.py": DEALER})
    files = {"a": tmp_path / "a.py", "b": tmp_path / "b.py"}
    for a_class in (tmp_path, files):
        with pytest.raises(RuntimeError, match="trusted=True"):
            tournament(a_class, games=1, progress=False)
    own = {"mine": files["a"], "greedy": bots.greedy}
    for result in (tournament(own, games=1, progress=False), tournament(files, games=1, **QUIET)):
        assert [row["problems"] for row in result.to_records()] == [0, 0]


def test_a_bots_generator_is_seeded_with_nothing_that_tells_the_deal(monkeypatch):
    """The Mersenne Twister can be run backwards, to whatever it was seeded with."""
    seen, real = [], random.Random
    monkeypatch.setattr("random.Random", lambda given: seen.append(given) or real(given))
    Generators.for_deal(123456789012345)
    assert seen
    assert not any("123456789012345" in repr(given) for given in seen)
