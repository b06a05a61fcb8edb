"""Collecting a class's progress, and showing it."""

import dataclasses
import json
import pickle
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from spider_widget import Course, Tutorial
from tests.support import DATA

COURSE = Course.load(DATA / "course_v1.toml")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, or any file name")


@pytest.fixture
def path(tmp_path):
    return shutil.copy(DATA / "progress_v1.json", tmp_path / "ada.json")


def pupils(rows):
    return list(dict.fromkeys(row["pupil"] for row in rows))


def shown(rows):
    return ElementTree.fromstring(rows._repr_html_())


def tables(rows):
    return [
        [[cell.text for cell in line] for line in table.iter("tr")]
        for table in shown(rows).iter("table")
    ]


def test_a_class_is_collected_into_one_table(path):
    folder = path.parent
    for name in ("ben", ".ipynb_checkpoints"):
        (folder / name).mkdir()
        Tutorial(COURSE, progress=folder / name / "progress.json").game.play("0>1")
    (folder / "cy.json").write_text("{")
    with pytest.warns(UserWarning, match=r"Left out .*cy\.json: .*not valid JSON"):
        rows = COURSE.collect(folder)
    assert [(row["pupil"], row["lesson"], row["title"], row["stars"]) for row in rows] == [
        ("ada", "dig", "Открой карту", 2),
        ("ada", "all-goals", "Every other goal", 0),
        ("ada", "прошлый", None, 3),
        ("ben/progress", "dig", "Открой карту", 3),
        ("ben/progress", "all-goals", "Every other goal", 0),
    ]


def test_a_pupil_is_found_under_any_file_name(path):
    for name in ("fay", "ada", "b.smith", "cy.json.txt", "DI.JSON"):
        Tutorial(COURSE, progress=path.with_name(name))
    COURSE.save(path.with_name("club.toml"))
    path.with_name("gus").mkdir()
    rows = COURSE.collect(path.parent)
    assert pupils(rows) == ["ada (2)", "ada", "b.smith", "cy.json.txt", "DI", "fay"]
    assert "No progress in: club.toml, gus." in rows._repr_html_()


@pytest.mark.parametrize(("name", "encoding"), [("fay", "ascii"), ("fay.txt", "utf-8-sig")])
def test_a_damaged_file_is_named_under_any_name(path, name, encoding):
    path.with_name(name).write_text(path.read_text("utf-8")[:60], encoding)
    with pytest.warns(UserWarning, match=f"Left out .*{name}"):
        rows = COURSE.collect(path.parent)
    assert f"Left out: {name}. " in rows._repr_html_()


def test_a_folder_that_cannot_be_read_is_named(path, monkeypatch):
    def iterdir(folder, real=Path.iterdir):  # root may read anything, whatever its mode
        if folder.name == "fay":
            raise PermissionError(13, "Permission denied", str(folder))
        return real(folder)

    path.with_name("fay").mkdir()
    monkeypatch.setattr(Path, "iterdir", iterdir)
    with pytest.warns(UserWarning, match="fay: Permission denied"):
        rows = COURSE.collect(path.parent)
    assert pupils(rows) == ["ada"]
    assert "Left out: fay. Permission denied" in rows._repr_html_()


@posix_only
def test_links_are_followed_but_not_in_circles(path):
    folder = path.with_name("class")
    folder.mkdir()
    (folder / "home").symlink_to(path.parent)
    (folder / "gone").symlink_to("nowhere")
    with pytest.warns(UserWarning, match="gone"):
        assert pupils(COURSE.collect(folder)) == ["home/ada"]


def test_the_display_has_pupils_by_lessons_and_the_stumbles(path):
    Tutorial(COURSE, progress=path.with_name("ben.json")).game.play("0>1")
    Tutorial(COURSE, progress=path.with_name("cy.json")).game.play("0>2")
    grid, stumbles = tables(COURSE.collect(path.parent))
    assert grid == [
        ["Pupil", "Passed", "1", "2", "3"],
        ["ada", "1 of 2", "2★!", "·", "3★"],
        ["ben", "1 of 2", "3★", "·", "·"],
        ["cy", "0 of 2", "✗", "·", "·"],
    ]
    assert stumbles[1:] == [["1 Открой карту", "2 of 3", "1", "4", "ada, cy"]]


def test_an_empty_folder_says_so(tmp_path):
    rows = COURSE.collect(tmp_path)
    assert rows == []
    assert "progress was found" in rows._repr_html_()


@posix_only
def test_names_and_titles_stay_text(path):
    text = '"><img src=x onerror=alert(1)>&amp;{0}'
    course = Course([dataclasses.replace(COURSE.lessons[0], title=text)])
    saved = path.read_text("utf-8").replace('"прошлый"', json.dumps(text))
    for name, content in ((".json", saved), ("2.json", json.dumps({text: 1})), (".txt", "")):
        path.with_name(text + name).write_text(content, "utf-8")
    with pytest.warns(UserWarning, match="Left out"):
        page = shown(course.collect(path.parent))
    assert all(re.fullmatch("div|p|table|thead|tbody|tr|th|td", each.tag) for each in page.iter())
    assert "".join(page.itertext()).count(text) == 7


def test_the_rows_are_still_a_list(path):
    rows = COURSE.collect(path.parent)
    assert rows == json.loads(json.dumps(rows)) == pickle.loads(pickle.dumps(rows))
    assert repr(rows) == repr(list(rows))
    assert pd.DataFrame(rows).shape == (3, 11)
    del rows[0]["stars"]
    assert rows._repr_html_() is None
