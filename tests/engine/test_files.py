"""Files that are busy or read-only, and what killed writes leave behind."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spider_widget import Game
from spider_widget.support import busy_files, temporary_files
from tests.support import ROOT

# Stops in the middle of a save, until it is killed or given a line.
PAUSED_WRITER = """
import os, sys
from spider_widget import Game
os.fsync = lambda _: (print("writing", flush=True), input())
Game(4, 3).save(sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    """A save of seed 1, in a folder that this process has not yet written to."""
    (tmp_path / "game.json").write_text(Game(1, 1).to_json(), encoding="utf-8")
    return tmp_path / "game.json"


class Refusals:
    """Makes a method of `Path` fail as it does on Windows when a file is open elsewhere."""

    def __init__(self, monkeypatch, method, times):
        self.left, self.attempts = times, 0
        real = getattr(Path, method)

        def refusing(path, *arguments, **options):
            if path.suffix in (".json", ".tmp"):
                self.attempts += 1
                if self.left:
                    self.left -= 1
                    raise PermissionError(13, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, method, refusing)


@pytest.fixture
def refuse(monkeypatch):
    monkeypatch.setattr(busy_files, "_OPEN_FILES_ARE_REFUSED", True)
    return lambda method, times: Refusals(monkeypatch, method, times)


def test_a_save_waits_for_a_busy_file(path, refuse):
    refusals = refuse("replace", 3)
    Game(1, 2).save(path)
    assert (refusals.attempts, Game.load(path).seed, list(path.parent.iterdir())) == (4, 2, [path])


def test_a_load_waits_for_a_busy_file(path, refuse):
    refusals = refuse("open", 3)
    assert (Game.load(path).seed, refusals.attempts) == (1, 4)


def test_a_save_that_gives_up_changes_nothing(path, refuse, monkeypatch):
    monkeypatch.setattr(busy_files, "_WAIT_SECONDS", 0.5)
    refuse("replace", 10**6)
    refuse("unlink", 1)  # a scanner has the temporary file open too
    with pytest.raises(PermissionError, match=r"another program has the file open: .*game\.json"):
        Game(1, 2).save(path)
    assert (Game.load(path).seed, list(path.parent.iterdir())) == (1, [path])


def test_a_file_that_stays_busy_is_waited_for_once(path, refuse, monkeypatch):
    def attempts_of_a_failed_save():
        refusals.attempts, refusals.left = 0, 10**6
        with pytest.raises(PermissionError):
            Game(1, 2).save(path)
        return refusals.attempts

    monkeypatch.setattr(busy_files, "_WAIT_SECONDS", 0.3)
    refusals = refuse("replace", 0)
    assert attempts_of_a_failed_save() > 1
    assert attempts_of_a_failed_save() == attempts_of_a_failed_save() == 1
    refusals.left = 0
    Game(1, 2).save(path)
    assert attempts_of_a_failed_save() > 1
    monkeypatch.setattr(busy_files, "_FORGET_SECONDS", 0)
    assert attempts_of_a_failed_save() > 1


def test_other_systems_report_a_refusal_at_once(path, refuse, monkeypatch):
    monkeypatch.setattr(busy_files, "_OPEN_FILES_ARE_REFUSED", False)
    refuse("replace", 1)
    with pytest.raises(PermissionError, match=r"Access is denied: .*game\.json"):
        Game(1, 2).save(path)


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only: .*game\.json"):
        Game(1, 2).save(path)
    assert (Game.load(path).seed, list(path.parent.iterdir())) == (1, [path])
    path.chmod(0o644)
    Game(1, 2).save(path)
    assert Game.load(path).seed == 2


def test_a_folder_is_not_replaced(path):
    with pytest.raises(IsADirectoryError):
        Game().save(path.parent)
    assert list(path.parent.iterdir()) == [path]


def paused_writer(path):
    command = [sys.executable, "-c", PAUSED_WRITER, path]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT)
    assert writer.stdout.readline().strip() == b"writing"
    return writer


def make_old(path):
    path.touch()
    os.utime(path, (time.time() - 2 * 3600,) * 2)
    return path


def test_a_save_removes_what_a_killed_one_left_and_nothing_else(path):
    with paused_writer(path) as killed:
        killed.kill()
    (leftover,) = path.parent.glob(".spider-*.tmp")
    make_old(leftover)
    others = {make_old(path.with_name(name)) for name in (".spider-notes.tmp", "0123abcd.tmp")}
    with paused_writer(path.with_name("other.json")) as live:
        Game(1, 2).save(path)
        assert not leftover.exists()
        live.communicate(b"\n")
    assert Game.load(path.with_name("other.json")).seed == 3
    assert set(path.parent.iterdir()) == {path, path.with_name("other.json"), *others}


def test_a_folder_is_listed_once_an_hour(path, monkeypatch):
    Game().save(path)
    leftover = make_old(temporary_files.beside(path))
    Game().save(path)
    assert leftover.exists()
    an_hour_on = time.monotonic() + 3601
    monkeypatch.setattr(time, "monotonic", lambda: an_hour_on)
    Game().save(path)
    assert not leftover.exists()


def test_a_leftover_that_cannot_be_removed_does_not_fail_the_save(path):
    stuck = temporary_files.beside(path)
    stuck.mkdir()
    make_old(stuck)
    Game(1, 2).save(path)
    assert (Game.load(path).seed, stuck.exists()) == (2, True)
