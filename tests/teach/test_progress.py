import dataclasses
import json
import shutil
import subprocess
import sys

import pytest

from spider_widget import Course, NotationError, Tutorial
from tests.support import DATA, warning_in

COURSE = Course.load(DATA / "course_v1.toml")
SAMPLE = (DATA / "progress_v1.json").read_text("utf-8")


@pytest.fixture
def path(tmp_path):
    return shutil.copy(DATA / "progress_v1.json", tmp_path / "ada.json")


def tallies(tutorial):
    keys = ("attempts", "hints", "mistakes", "stars")
    return {row["lesson"]: tuple(row[key] for key in keys) for row in tutorial.to_records()}


def test_version_1_opens_whole_and_resumes_at_the_next_lesson(path):
    tutorial = Tutorial(COURSE, progress=path)
    assert tallies(tutorial) == {
        "dig": (2, 1, 3, 2),
        "all-goals": (0, 0, 0, 0),
        "прошлый": (1, 0, 0, 3),
    }
    assert (tutorial.passed, tutorial.lesson.id) == (("dig",), "all-goals")
    assert path.read_text("utf-8") == SAMPLE.replace(
        '"lesson": "dig"', '"lesson": "all-goals"'
    ).replace('"version": 1', '"version": 2')


def test_progress_outlasts_the_kernel_and_edits_to_the_course(tmp_path):
    path = tmp_path / "new.json"
    first, second = COURSE.lessons
    Tutorial(COURSE, progress=path).game.play(first.solution)
    shorter = Tutorial(Course([second]), progress=path)
    shorter.game.play(second.solution)
    reworded = dataclasses.replace(first, title="Another title", goal={"turn_up": 1})
    assert Tutorial(Course([second, reworded]), progress=path).passed == ("all-goals", "dig")


def test_two_tutorials_on_one_file_lose_nothing(path):
    old, new = (Tutorial(COURSE, progress=path) for _ in range(2))
    new.game.play("1>0")
    old.go_to("dig")
    old.game.play("0>1")
    now = tallies(Tutorial(COURSE, progress=path))
    assert (now["dig"], now["all-goals"]) == ((3, 1, 3, 3), (1, 0, 0, 3))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SAMPLE, "", "not valid JSON"),
        (SAMPLE, (DATA / "save_v1.json").read_text("utf-8"), "not a progress file"),
        ('"version": 1', '"version": 3', "newer format version 3"),
        ('"stars": 2', '"stars": 4', "'dig' must have .* at most 3 stars"),
        ('"hints": 1', '"hints": "1"', "'dig' must have"),
        ('"hints": 1,', "", "'dig' must have"),
        ('"lesson": "dig"', '"lesson": 3', "'lesson' must be text"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(path, old, new, message):
    path.write_text(text := SAMPLE.replace(old, new), "utf-8")
    with pytest.raises(NotationError, match=rf"ada\.json: .*{message}"):
        Tutorial(COURSE, progress=path)
    assert path.read_text("utf-8") == text


def test_a_failure_to_save_is_shown_and_retried(path, logged):
    tutorial = Tutorial(COURSE, progress=path)
    path.write_text("damaged")
    tutorial.game.play("1>0")
    assert "progress is not being saved" in warning_in(tutorial.state)
    assert path.read_text() == "damaged"
    path.write_text(SAMPLE, "utf-8")
    tutorial.go_to("dig")
    assert warning_in(tutorial.state) is None
    assert json.loads(path.read_bytes())["lessons"]["all-goals"]["stars"] == 3
    assert ["progress is not being saved" in each for each in logged()] == [True]


def test_closing_saves_what_an_earlier_write_could_not(path, logged):
    tutorial = Tutorial(COURSE, progress=path)
    path.write_text("damaged")
    tutorial.game.play("1>0")
    path.write_text(SAMPLE, "utf-8")
    tutorial.close()
    assert json.loads(path.read_bytes())["lessons"]["all-goals"]["stars"] == 3
    assert ["progress is not being saved" in each for each in logged()] == [True]


def test_kernels_at_once_lose_no_count(tmp_path):
    code = """
import sys
from spider_widget import Course
from spider_widget.teach.course.progress import ProgressFile, Tally, Work
progress, lesson = ProgressFile(sys.argv[1]), Course.load(sys.argv[2]).lessons[0]
print(flush=True)
sys.stdin.read()
for _ in range(60):
    progress.add(lesson, Work(Tally(attempts=1)))
    progress.save()
"""
    path = tmp_path / "new.json"
    command = [sys.executable, "-c", code, path, DATA / "course_v1.toml"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.close()
    assert [kernel.wait() for kernel in kernels] == [0, 0, 0]
    assert json.loads(path.read_bytes())["lessons"]["dig"]["attempts"] == 180
    assert list(tmp_path.glob("[!.]*")) == [path]


def test_a_file_that_cannot_be_written_is_an_error_at_the_start(tmp_path, logged):
    with pytest.raises(
        FileNotFoundError, match=r"nowhere does not exist\. Make it first.+ada\.json"
    ):
        Tutorial(progress=tmp_path / "nowhere" / "ada.json")
    assert not logged()
