"""The pupil's notebook approves the very file that is handed in, and only if it passes."""

import json
import sys
from pathlib import Path

import pytest

from spider_widget import Game, evaluate, tournament
from tests.support import ROOT

NOTEBOOK = json.loads((ROOT / "examples" / "06_bot_assignment.ipynb").read_bytes())
_, SET_UP, *_, HAND_IN = [
    "".join(x["source"]) for x in NOTEBOOK["cells"] if x["cell_type"] == "code"
]
WORKS = "BONUS = 10\ndef bot(view):\n    return 'deal' if view.deals_left * BONUS else None\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "helper", raising=False)
    monkeypatch.setattr("sys.path", ["", *sys.path])  # as in a kernel


def set_up(name):
    names = {"NAME": name}
    exec(SET_UP, names)
    return names


@pytest.mark.parametrize("name", ["ada", " ada.py ", "ada.PY", "_ada", "../ada"])
def test_work_is_kept_when_it_gets_its_name_and_is_never_overwritten(name):
    set_up("")["FILE"].write_text(WORKS)
    for _ in range(2):
        assert set_up(name)["FILE"] == Path("my_bot", "ada.py")
    assert "still in `ada.py`" in set_up("प्रिया")["news"]
    assert Path("my_bot", "प्रिया.py").exists()
    assert Path("my_bot", "ada.py").read_text() == WORKS


@pytest.mark.parametrize(
    ("name", "source", "verdict"),
    [
        ("ada", WORKS, "✓ Ready"),
        ("", WORKS, "✗ It works, but has no name"),
        ("ada", WORKS.replace("BONUS = 10", ""), "✗ Not ready"),
        ("ada", "import helper\n" + WORKS, "✗ Not ready"),
        ("ada", "import sys\nsys.path.append(HERE)\nimport helper\n" + WORKS, "✗ Not ready"),
        ("ada", "open(HERE + '/helper.py')\n" + WORKS, "✗ Not ready"),
    ],
)
def test_only_a_file_that_passes_alone_is_approved(name, source, verdict, capsys):
    names = set_up(name)
    names["FILE"].write_text(source.replace("HERE", ascii(str(Path.cwd()))))
    Path("helper.py").touch()
    exec(HAND_IN.replace("games=30", "games=2"), names)
    assert capsys.readouterr().out.splitlines()[-1].startswith(verdict)


def test_helpers_and_data_work_for_the_pupil_and_then_for_the_teacher(capsys):
    names = set_up("ada")
    names["FILE"].write_text("import helper\ndef bot(view):\n    return helper.move(view)")
    Path("my_bot", "move.txt").write_text("deal")
    Path("my_bot", "older.py").write_text(WORKS)
    view = Game(1, 0).view
    for answer, move in (("'0>1'                 ", "0>1"), ("open('move.txt').read()", "deal")):
        source = f"def move(view):\n    return {answer} if view.deals_left else []"
        Path("my_bot", "helper.py").write_text(source)
        assert names["load"]().bot(view) == move
    exec(HAND_IN.replace("games=30", "games=2"), names)
    assert capsys.readouterr().out.endswith("✓ Ready. Hand in ada.zip, and nothing else.\n")
    Path("class").mkdir()
    Path("ada.zip").rename("class/lovelaceada_LATE_101_9001_ada-1.zip")
    with pytest.warns(UserWarning, match="older.py"):
        [row] = tournament("class", games=2, progress=False, trusted=True).to_records()
    assert (row["bot"], row["problems"]) == ("lovelaceada", 0)


def test_a_forgotten_return_is_pointed_out():
    names = set_up("ada")
    names["FILE"].write_text("def bot(view):\n    'deal'")
    assert "(ada.py, line 1, in bot)" in repr(
        evaluate(names["load"]().bot, games=1, progress=False)
    )
