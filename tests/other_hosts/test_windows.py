"""What only Windows does. tests/run_other_hosts runs this, and the portable tests, under Wine."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from spider_widget import Course, Game, Journal, SpiderWidget, Tutorial
from tests.cli.test_servers import answer, tab
from tests.command_line import MODULE, QUIETLY, get
from tests.support import warning_in

# Holds a file for some seconds, or until its input ends. Sharing mode 0 keeps readers out too.
HOLDER = """
import _winapi, os, sys, threading
name, sharing, seconds = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
_winapi.CreateFile(name, _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
print("holding", flush=True)
threading.Timer(seconds, os._exit, [0]).start()
sys.stdin.read()
os._exit(0)
"""
either_sharing = pytest.mark.parametrize("sharing", [3, 0], ids=["shared", "exclusive"])


@contextmanager
def held_open(path, sharing, seconds=1):
    """Another process has the file open when the block starts."""
    command = [sys.executable, "-c", HOLDER, path, str(sharing), str(seconds)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"holding"
        with pytest.raises(PermissionError):
            path.rename(path.with_suffix(".moved"))
        yield


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@either_sharing
def test_a_save_waits_for_another_program(path, sharing):
    Game(1, 1).save(path)
    with held_open(path, sharing):
        Game(1, 2).save(path)
    assert (Game.load(path).seed, list(path.parent.iterdir())) == (2, [path])


def test_a_load_waits_for_another_program(path):
    Game(1, 1).save(path)
    with held_open(path, sharing=0):
        assert Game.load(path).seed == 1


@either_sharing
def test_autosave_waits_for_another_program(path, sharing):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)
    with held_open(path, sharing):
        widget.game.deal()
        assert (len(Game.load(path).moves), warning_in(widget.state)) == (1, None)
    widget.close()
    assert list(path.parent.iterdir()) == [path]


@either_sharing
def test_progress_waits_for_another_program(path, sharing):
    tutorial = Tutorial(progress=path)
    lesson = tutorial.lesson
    with held_open(path, sharing):
        tutorial.game.play(lesson.solution)
        passed = [row["lesson"] for row in Course.builtin().collect(path.parent) if row["passed"]]
    tutorial.close()
    assert (passed, list(path.parent.iterdir())) == ([lesson.id], [path])


@either_sharing
def test_autosave_reports_a_file_that_stays_open_and_then_catches_up(path, sharing, logged):
    widget = SpiderWidget(suits=2, seed=7, autosave=path)
    with held_open(path, sharing, seconds=60):
        widget.game.deal()
        with pytest.raises(PermissionError, match="another program has the file open"):
            Game().save(path)
        assert list(path.parent.iterdir()) == [path]
    assert "another program has the file open" in warning_in(widget.state)
    assert logged() == [warning_in(widget.state)]
    assert Game.load(path).moves == ()
    widget.game.deal()
    widget.close()
    assert len(Game.load(path).moves) == 2


def test_a_course_keeps_its_suit_signs_under_a_name_outside_the_code_page(tmp_path):
    path = tmp_path / "мой курс ♠.toml"
    Course.builtin().save(path)
    assert Course.load(path).lessons == Course.builtin().lessons


def print_a_hint(*options, **variables):
    inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    code = "from spider_widget import Game; print(Game(2, 7).hint())"
    command = [sys.executable, *options, "-c", code]
    return subprocess.run(command, env=inherited | variables, capture_output=True)


def test_redirected_output_needs_utf8_mode():
    failure = print_a_hint().stderr
    assert b"UnicodeEncodeError" in failure
    assert b"cp1252" in failure
    hint = f"{Game(2, 7).hint()}\r\n".encode()
    assert print_a_hint(PYTHONUTF8="1").stdout == hint
    assert print_a_hint("-X", "utf8").stdout == hint


@contextmanager
def command(home, *arguments):
    """Gives its first line with an address. Wine has no console to send Ctrl+C from."""
    variables = os.environ | {"USERPROFILE": str(home)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*MODULE, *arguments], env=variables, text=True, **pipes) as process:
        said = ""
        while "http:" not in said and (line := process.stdout.readline()):
            said += line
        try:
            yield said
        finally:
            if process.poll() is None:
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
                process.kill()


def address_in(said):
    found = re.search(r"http:\S+", said)
    assert found, said
    return found[0]


def test_play_is_one_program_that_keeps_its_game_and_its_address(tmp_path):
    with command(tmp_path, "play", *QUIETLY) as first, tab(address := address_in(first)) as line:
        revision = json.loads(line.recv(60))["state"]["state"]["revision"]
        assert "error" not in answer(line, {"type": "deal", "revision": revision})
        with command(tmp_path, "play", "--no-browser") as second:
            assert f"running already, at {address}" in second
    with command(tmp_path, "play", "--no-browser"), tab(address) as line:
        assert json.loads(line.recv(60))["state"]["state"]["move_count"] == 1
    assert len(Journal().to_records()) == 1


def test_the_notebooks_are_served(tmp_path):
    with command(tmp_path, *QUIETLY) as said:
        address = address_in(said)
        assert "jupyter-config-data" in get(address).text
        assert get(address.replace("/lab/tree/", "/api/contents/")).status == 200
        assert get(address.partition("?")[0]).status == 302
