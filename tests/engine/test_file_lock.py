"""The lock that kernels take in turns. tests/teach/test_progress.py has three contend for it."""

import errno
import subprocess
import sys

import pytest

from spider_widget.engine.disk import file_lock

HOLDER = """
import pathlib, sys
from spider_widget.engine.disk import file_lock
with file_lock.locked(pathlib.Path(sys.argv[1])):
    print("holding", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ada.json"


def write_under_the_lock(path):
    """Gives all that the folder holds afterwards."""
    with file_lock.locked(path):
        path.write_text("{}")
    return list(path.parent.iterdir())


def test_a_lock_is_refused_while_its_holder_lives_and_free_once_it_is_killed(path, monkeypatch):
    command = [sys.executable, "-c", HOLDER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"holding"
        with monkeypatch.context() as impatient:
            impatient.setattr(file_lock, "_WAIT_SECONDS", 0.05)
            with pytest.raises(OSError, match=r"Another kernel is using the file.+ada\.json"):
                write_under_the_lock(path)
        assert not path.exists()
        holder.kill()
    assert write_under_the_lock(path) == [path]


def test_an_error_in_the_block_frees_the_lock(path):
    with pytest.raises(OSError, match="full"), file_lock.locked(path):
        raise OSError(errno.ENOSPC, "The disk is full")
    assert list(path.parent.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no locks from the drive")
def test_a_drive_without_locks_is_still_written(path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    assert path in write_under_the_lock(path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a folder as a file in use")
def test_the_block_runs_if_the_lock_file_cannot_be_made(path):
    in_the_way = path.with_name(".ada.json.lock")
    in_the_way.mkdir()
    assert set(write_under_the_lock(path)) == {path, in_the_way}


def test_the_browsers_python_takes_no_lock(path, monkeypatch):
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        with file_lock.locked(path):
            assert list(path.parent.iterdir()) == []
