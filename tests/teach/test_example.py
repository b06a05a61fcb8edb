"""The teacher's notebook, with its course file edited between runs."""

import ast
import json

import pytest

from tests.support import ROOT

NOTEBOOK = json.loads((ROOT / "examples" / "04_write_lessons.ipynb").read_bytes())
TYPED = """# typed by hand
[[lesson]]
id = "mine"
title = "Mine"
prompt = "Dig."
position = "0: 4H | 9S 8H"
goal = { turn_up = 1 }
solution = "0>1"
"""


def run_part(number):
    """Runs the cells under one heading, with no names from any other. Returns their values."""
    part, names, values = 0, {}, []
    for cell in NOTEBOOK["cells"]:
        if cell["cell_type"] == "markdown":
            part += "".join(cell["source"]).count("## ")
        elif part == number:
            *first, last = ast.parse("".join(cell["source"])).body
            is_shown = isinstance(last, ast.Expr)
            exec(ast.unparse(ast.Module(first if is_shown else [*first, last], [])), names)
            values += [eval(ast.unparse(last), names)] if is_shown else []
    return values


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_part(1)
    return tmp_path / "club.toml"


def test_the_file_is_the_only_truth_and_is_never_overwritten(file):
    assert repr(run_part(3)[0]) == "Proved 2 of 2 lessons."
    file.write_text(TYPED, "utf-8")
    assert "Proved 0 of 1 lesson.\nmine: Its solution does not" in repr(run_part(3)[0])
    file.write_text(mended := TYPED.replace("0>1", "0>1 0>2"), "utf-8")
    _, _, [check], [tutorial], [rows, _] = map(run_part, range(1, 6))
    assert (check.ok, tutorial.lesson.id) == (True, "mine")
    assert [row["lesson"] for row in rows] == ["mine"]
    assert file.read_text("utf-8") == mended


def test_the_draft_can_be_pasted_into_the_file(file, capsys):
    capsys.readouterr()
    run_part(2)
    file.write_text(file.read_text("utf-8") + capsys.readouterr().out, "utf-8")
    assert repr(run_part(3)[0]) == "Proved 3 of 3 lessons."
