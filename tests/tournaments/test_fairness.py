"""What works in a pupil's own folder works in a tournament, and everyone is in the marks."""

import csv
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
import pytest

from spider_widget import Course, Tutorial, tournament
from spider_widget.bots.isolation import schedule
from spider_widget.tournaments import things
from tests.support import ROOT
from tests.tournaments.classes import DEALER, DEALS, QUIET, everything_in, make

POOL = f"""
import multiprocessing
from helpers import TWO
def double(n):
    return TWO * n
def bot(view):
    if view.deals_left == 5:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            assert pool.map(double, [1, 2]) == [2, 4]
    {DEALS}
"""
CLASS = {
    "_weights.json": "[1]",
    "_util.py": "WHOSE = 'class'",
    "_data/a": "a",
    "data/a": "a",
    "queue.py": DEALER,
    "reads.py": f"from queue import Queue\nopen('_weights.json'), open('_data/a')\n{DEALER}",
    "imports.py": f"from _util import WHOSE\nassert WHOSE == 'class'\n{DEALER}",
    "writes.py": f"for name in ('_weights.json', 'log'): open(name, 'w').close()\n{DEALER}",
    "exported.py": f"{DEALER}\nimport inspect\ncompile(inspect.getsource(bot), '', 'exec')",
    "runs.py": (
        "import subprocess, sys\n"
        f"subprocess.run([sys.executable, '-c', 'print(1)'], stdout=sys.stdout)\n{DEALER}"
    ),
    "Ada L_1_/project/main.py": POOL,
    "Ada L_1_/project/helpers.py": "TWO = 2",
    "Ada L_1_/project/test_main.py": "from main import bot",
    "ben/bot.py": f"import colorsys\nassert colorsys.MINE\nopen('logs/a', 'w').close()\n{DEALER}",
    "ben/colorsys.py": "MINE = True",
    "ben/logs/.keep": "",
    "ben/.ipynb_checkpoints/bot-checkpoint.py": DEALER,
    "ben/mine.py.txt": DEALER,
    "ben/second_try.py": "def my_bot(view): ...",
    "ben.py": DEALER,
    "eve/bot.py": DEALER,
    "eve/bot_final.py": DEALER,
    "cleo.ipynb": "{}",
    "dan.py.txt": DEALER,
    "_gus.py": DEALER,
    ".DS_Store": "",
}
GRADED = ["Ada L_1_", "ben", "ben/", "exported", "imports", "queue", "reads", "runs", "writes"]


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    top = make(tmp_path_factory.mktemp("teacher"), {"_util.py": "WHOSE = 'teacher'"})
    make(top / "class", CLASS)
    (top / "temporary").mkdir()
    before = everything_in(top)
    with pytest.MonkeyPatch.context() as patch, pytest.warns(UserWarning, match="'eve'. It is"):  # noqa: PT031
        patch.chdir(top)
        patch.setattr(sys, "path", ["", *sys.path])
        patch.setattr(tempfile, "tempdir", str(top / "temporary"))
        result = tournament("class", games=1, n_jobs=2, **QUIET)
    assert everything_in(top) == before
    return result


@pytest.mark.slow
def test_each_bot_runs_as_in_its_own_folder_and_leaves_the_teachers_alone(graded):
    rows = {name: report.to_records()[0] for name, report in graded.reports.items()}
    endings = {name: (row["move_count"], row["reason"]) for name, row in rows.items()}
    assert endings == dict.fromkeys(GRADED, (5, "The bot resigned."))


@pytest.mark.slow
def test_all_else_is_in_the_marks_with_its_reason(graded, tmp_path):
    reasons = graded.not_graded
    assert set(reasons) == {
        *(
            "cleo.ipynb",
            "dan.py.txt",
            "_gus.py",
            "eve",
            "data",
            "_data",
            "_util.py",
            "_weights.json",
        ),
        *("ben/mine.py.txt", "ben/second_try.py"),
    }
    assert "unclear which file has the bot: eve/bot.py, eve/bot_final.py" in reasons["eve"]
    assert "rename it" in reasons["_gus.py"]
    for shown in (repr(graded), graded._repr_html_()):
        assert "Not graded: cleo.ipynb. It is a notebook." in shown
    graded.to_csv(tmp_path / "marks.csv")
    rows = rows_in(tmp_path / "marks.csv")
    assert [row["bot"] for row in rows] == [*GRADED, *reasons]
    assert (rows[0]["win_rate_high"], rows[-1]["wins"]) == ("0.793", "")
    assert {row["bot"]: row["not_graded"] for row in rows[len(GRADED) :]} == reasons


def test_a_folder_over_the_limit_is_refused_and_a_lone_file_takes_what_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(things, "MAX_BYTES", 1000)
    make(tmp_path, {"a.py": f"open('_small')\n{DEALER}", "_film": "x" * 1001, "_small": "x"})
    with pytest.raises(ValueError, match="It has more than"):
        tournament({"a": tmp_path}, **QUIET)
    assert tournament({"a": tmp_path / "a.py"}, games=1, **QUIET).to_records()[0]["problems"] == 0


@pytest.mark.slow
def test_a_mapped_file_is_not_memory(tmp_path):
    source = (
        "import mmap, time\nfile = open('table', 'w+b')\nfile.truncate(200_000_000)\n"
        "table = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)\n"
        f"sum(table[::4096])\ntime.sleep(0.3)\n{DEALER}"
    )
    result = tournament(make(tmp_path / "class", {"a.py": source}), games=1, memory_mb=100, **QUIET)
    assert result.to_records()[0]["first_problem"] == ""


CHANCY = """
import random
SKIP, calls = random.random(), []
def bot(view):
    import numpy
    calls.append(None)
    moves = list(set(view.legal_moves()))
    choice = int((numpy.random.rand() + SKIP) * 99 + len(calls)) % len(moves)
    return moves[choice] if view.deals_left > 3 else []
"""


@pytest.mark.slow
def test_the_same_seeds_give_the_same_games_on_any_number_of_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "BATCH_SIZE", 2)
    make(tmp_path, {"a.py": CHANCY})
    first, second = (
        tournament(tmp_path, seeds=range(4), n_jobs=n, **QUIET).reports["a"].to_records()
        for n in (1, 2)
    )
    assert first == second
    assert min(row["move_count"] for row in first) >= 2


HASHES = """
import dataclasses, pickle, sys
import spider_widget as s
game, events = s.Game(2, 7), []
game.on_event(events.append)
course = s.Course.builtin()
values = [
    s.DEAL, s.Move(1, 2), s.Card(1, "S"), game.view, game.position, game.hint(), game.deal(),
    game.why_not("0>0"), events[0], s.Arrow("deal"), s.Highlight(1), course, course.lessons[0],
    course.lessons[0].goal, s.Solution(s.SolveStatus.UNKNOWN),
]
classes = {each for each in map(s.__getattr__, s._LAZY_IMPORTS) if dataclasses.is_dataclass(each)}
unsteady = [each.__name__ for each in classes if each.__hash__.__name__ != "steady_hash"]
sys.stdout.buffer.write(pickle.dumps((list(map(hash, values)), unsteady)))
"""


@pytest.mark.slow
def test_public_values_have_the_same_hash_in_every_process():
    def hashes(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        command = [sys.executable, "-c", HASHES]
        return pickle.loads(subprocess.check_output(command, env=environment, cwd=ROOT))

    first = hashes("1")
    assert first == hashes("2")
    assert first[1] == []


NAMES = ["=1+1", "007", "3-4", "-fay", "@a", " +1", "TRUE", "May 5"]
PLAIN_NAMES = ["Zoë, Z" if sys.platform == "win32" else 'Zoë, "Z"', "mark", "ada2", "_gus", "李"]


def test_names_stay_text_in_a_tournaments_marks(tmp_path):
    name = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "café"
    shown = name.encode(errors="replace").decode()  # only Linux has names that are not text
    others = {f"{each}.txt": "" for each in ("=a", name)}
    make(tmp_path / "class", {f"{name}.py": "raise ValueError('=1')", "007.py": DEALER, **others})
    with pytest.warns(UserWarning, match="Not graded"):
        result = tournament(tmp_path / "class", games=1, **QUIET)
    result.to_csv(tmp_path / "marks.csv")
    names = [row["bot"] for row in rows_in(tmp_path / "marks.csv")]
    assert names == ["'007", shown, "'=a.txt", f"{shown}.txt"]
    assert (repr(result) + result._repr_html_()).encode()
    result.to_excel(tmp_path / "marks.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "marks.xlsx").active
    assert [x.value for x in sheet["A"]] == ["bot", "007", shown, "=a.txt", f"{shown}.txt"]
    assert {x.data_type for x in sheet["A"]} == {"s"}
    assert (sheet["G1"].value, sheet["G2"].value, sheet["G4"].value) == (
        "win_rate_high",
        0.793,
        None,
    )
    with pytest.raises(ValueError, match="must end in"):
        result.to_excel(tmp_path / "marks.csv")


def test_a_classs_marks_have_a_row_for_each_pupil_and_each_unread_file(tmp_path):
    course = Course(Course.builtin().lessons[:2])
    Path(tmp_path, "class").mkdir()
    for name in NAMES + PLAIN_NAMES:
        tutorial = Tutorial(course, progress=tmp_path / "class" / f"{name}.json")
        tutorial.game.play(course.lessons[0].solution)
        tutorial.close()
    make(tmp_path / "class", {"essay.docx": ""})
    course.collect(tmp_path / "class").to_csv(tmp_path / "marks.csv")
    course.collect(tmp_path / "class").to_excel(tmp_path / "marks.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "marks.xlsx").active
    assert {row[:3] for row in list(sheet.values)[1:-1]} == {(x, 1, 3) for x in NAMES + PLAIN_NAMES}
    *pupils, unread = rows_in(tmp_path / "marks.csv")
    assert {row["pupil"] for row in pupils} == {*PLAIN_NAMES, *(f"'{name}" for name in NAMES)}
    assert {tuple(row.values())[1:] for row in pupils} == {("1", "3", "3", "", "")}
    assert list(unread)[3] == course.lessons[0].title
    assert (unread["pupil"], unread["not_graded"]) == ("essay.docx", "There is no progress in it.")
