"""Fills Numba's cache, in a process of its own so that the board stays quick meanwhile."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from spider_widget.support import files

_HEAD_START_SECONDS = 3
"""For the browser, which would start more slowly beside the compiler."""


@contextmanager
def meanwhile() -> Iterator[None]:
    if not find_spec("numba"):
        print("Reviews and practice need Numba, from Spider Widget's 'solver' extra.")
        yield
    elif _has_been_done():
        yield
    else:
        # Without -P, Python would take a random.py in the current folder for its own.
        command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
        with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as job:
            try:
                yield
            finally:
                job.kill()


def _record() -> tuple[Path, str]:
    """A file, and what it holds once this very installation has been compiled."""
    packages = [find_spec(name) for name in ("spider_widget", "numba")]
    stamps = [files.stamp(Path(each.origin)) for each in packages if each and each.origin]
    return user_cache_path("spider-widget", appauthor=False) / "compiled.txt", str(stamps)


def _has_been_done() -> bool:
    path, done = _record()
    try:
        return path.read_bytes() == done.encode()
    except OSError:
        return False


def _compile() -> None:
    time.sleep(_HEAD_START_SECONDS)
    for module in ("expert.planning", "solver.search"):
        import_module(f"spider_widget.{module}").warm_up()
    path, done = _record()
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, done)


if __name__ == "__main__":
    _compile()
