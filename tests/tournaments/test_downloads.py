"""A school's download is taken as it comes, and every hand-in is named."""

import sys

import pytest

from spider_widget import tournament
from spider_widget.tournaments import things
from spider_widget.tournaments.entrants import Entries
from tests.tournaments.classes import DEALER, QUIET, make, zipped

pytestmark = pytest.mark.filterwarnings("ignore:Not graded")

USES = f"import helpers\nopen('weights-2.json'), open('book.txt')\n{DEALER}"
WITH_IT = {"helpers.py": "", "weights-2.json": "", "book.txt": ""}
PACKED = zipped({f"work/{name}": text for name, text in {"main.py": USES, **WITH_IT}.items()})
WHEN = "2026-03-01-10-00-00"
# Each has its files, the pupils who are graded, and what is not.
LAYOUTS = {
    "Canvas": (
        {
            "pupila_LATE_101_9001_bot-1.py": DEALER,
            "pupila_105_9009_bot.py": DEALER,
            "pupilb_102_9002_bot.py": USES,
            "pupilb_102_9003_helpers-1.py": "",
            "pupilb_102_9004_weights-2.json": "",
            "pupilb_102_9005_book-1.txt": "",
            "pupilc_103_9006_work-2.zip": PACKED,
            "pupild_104_text.html": "",
            "LATE_anon_a1B2c_9010_bot.py": DEALER,
        },
        ["anon_a1B2c", "pupila_101", "pupila_105", "pupilb", "pupilc"],
        ["pupild"],
    ),
    "Moodle": (
        {
            "Zoë A_11_assignsubmission_file_/work.zip": PACKED,
            "Zoë A_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "Ben B_12_assignsubmission_file/bot.py": DEALER,
            "Cleo C_13_assignsubmission_file_bot.py": USES,
            **{f"Cleo C_13_assignsubmission_file_{name}": "" for name in WITH_IT},
            "Dan D_14_assignsubmission_file/essay.pdf": "",
        },
        ["Ben B", "Cleo C", "Zoë A"],
        ["Dan D"],
    ),
    "Blackboard": (
        {
            f"Bot_2_ada_l_attempt_{WHEN}.txt": "",
            f"Bot_2_ada_l_attempt_{WHEN}_bot.py": USES,
            **{f"Bot_2_ada_l_attempt_{WHEN}_{name}": "" for name in WITH_IT},
            "Bot_2_ben_Versuch_2026-02-01-10-00-00_bot.py": "broken",
            f"Bot_2_ben_Versuch_{WHEN}_work.zip": PACKED,
            f"Bot_2_cleo_attempt_{WHEN}.txt": "",
        },
        ["ada_l", "ben"],
        ["Bot_2_ben_Versuch_2026-02-01-10-00-00_bot.py", "cleo"],
    ),
    "Google Classroom": (
        {"Bots/ada.py": DEALER, "Bots/ben.zip": PACKED, "Bots/Cleo - Bots.docx": ""},
        ["ada", "ben"],
        ["Cleo - Bots.docx"],
    ),
    "nbgrader": (
        {
            "source/ps1/solution.py": DEALER,
            "submitted/ada/ps1/timestamp.txt": "",
            "submitted/ada/ps1/my_bot/ada.py": DEALER,
            "submitted/ben/ps1/ben.zip": PACKED,
        },
        ["ada", "ben"],
        ["source"],
    ),
    "by hand": (
        {
            "ada/pyvenv.cfg": "",
            "ada/lib/site-packages/other.py": DEALER,
            "ada/bot.py": DEALER,
            "late/cleo.py": DEALER,
            "late/dan.zip": PACKED,
            "dan.py": DEALER,
            "venv/pyvenv.cfg": "",
            "torn.zip": PACKED[:-30],
            "gus.rar": "",
        },
        ["ada", "cleo", "dan", "late/dan.zip"],
        ["gus.rar", "torn", "venv"],
    ),
    "nbgrader, with one pupil": (
        {
            "submitted/ann/ps1/Ann.zip": zipped({"Ann.py": DEALER}),
            "submitted/ann/ps1/my/Ann.py": DEALER,
        },
        ["ann"],
        [],
    ),
    "the notebook's zip, renamed or beside an older file": (
        {
            "Sub_2_assignsubmission_file/Sub.zip": zipped({"Sub.py": USES, **WITH_IT}),
            "Sub_2_assignsubmission_file/Sub.py": "def bot(view): 1 / 0",
            "Ann_12_5678_Ann_Lee (1).zip": zipped({"Ann_Lee.py": DEALER, "Ann.py": "bot = 1"}),
        },
        ["Ann", "Sub"],
        ["Ann_12_5678_Ann_Lee (1).zip/Ann.py", "Sub_2_assignsubmission_file/Sub.py"],
    ),
    "a class of one": ({"ada/main.py": USES, **{f"ada/{x}": "" for x in WITH_IT}}, ["ada"], []),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_reads_the_same_as_a_zip_and_as_a_folder(layout, tmp_path):
    contents, graded, not_graded = LAYOUTS[layout]
    make(tmp_path, {"all.zip": zipped(contents)})
    result = tournament(tmp_path / "all.zip", games=1, n_jobs=2, **QUIET)
    problems = {row["bot"]: row["first_problem"] for row in result.to_records()}
    assert (problems, sorted(result.not_graded)) == (dict.fromkeys(graded, ""), not_graded)
    unpacked = Entries(make(tmp_path / "all", contents))
    assert unpacked.files == {row["bot"]: row["file"] for row in result.to_records()}
    assert unpacked.not_graded == result.not_graded


def test_the_marks_name_the_file_as_it_came(tmp_path):
    contents = {"a_LATE_1_900_b-1.zip": PACKED, "late/cleo.py": DEALER, "ben.py": DEALER}
    files = Entries(make(tmp_path, contents)).files
    assert files == {
        "a": "a_LATE_1_900_b-1.zip/work/main.py",
        "ben": "ben.py",
        "cleo": "late/cleo.py",
    }


def test_every_file_of_an_unclear_folder_is_named(tmp_path):
    names = [f"week/pupil{n}.py" for n in range(7)]
    reason = Entries(make(tmp_path, dict.fromkeys(["a.py", *names], DEALER))).not_graded["week"]
    assert all(name in reason for name in names)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a/" * 99 + "b", "", "It has more than"),
        ("a/" * 999 + "b", "", "too deeply"),
        ("large", "x" * 10_001, "It has more than"),
    ],
    ids=range(3),
)
def test_a_zip_is_unpacked_within_limits(name, content, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(things, "MAX_BYTES", 10_000)
    make(tmp_path, {"a.py": DEALER, "b.zip": zipped({"bot.py": DEALER, name: content})})
    assert reason in Entries(tmp_path).not_graded["b"]


def test_no_path_in_a_zip_leads_outside_the_copy(tmp_path):
    names = ["../a", "b\\..\\..\\b", "/c", "d/C:d", "C:/e", "//host/share/f", ".. /g"]
    make(tmp_path, {"a.zip": zipped({"bot.py": DEALER, **dict.fromkeys(names, "")})})
    files = Entries(tmp_path).entrants["a"].files
    assert sum(each.content == b"" for each in files.values()) == len(names)
    for name in files:
        assert name.startswith("a.zip")
        assert not any(each in name for each in ("..", ":", "\\", "//"))


def test_a_name_that_cannot_be_copied_costs_only_that_bot(tmp_path):
    make(tmp_path, {"a.py": DEALER, "b.zip": zipped({"bot.py": DEALER, "x" * 300: ""})})
    first, second = tournament(tmp_path, games=1, **QUIET).to_records()
    assert (first["problems"], "could not be copied" in second["first_problem"]) == (0, True)


def test_names_from_a_macs_zip_are_read_rightly(tmp_path):
    name = "Zoe\u0308.py".encode()
    stand_in = "x" * len(name)
    content = zipped({stand_in: DEALER, "__MACOSX/._a.py": ""}).replace(stand_in.encode(), name)
    assert list(Entries(make(tmp_path, {"a.zip": content}) / "a.zip").entrants) == ["Zoë"]


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_a_pupils_link_does_not_bring_in_the_work_of_others(tmp_path):
    make(tmp_path, {"ada.py": DEALER, "ben/bot.py": "from copied import bot"})
    (tmp_path / "ben" / "copied.py").symlink_to(tmp_path / "ada.py")
    assert "ben/copied.py" not in Entries(tmp_path).entrants["ben"].files
