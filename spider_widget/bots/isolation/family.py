"""A bot's process and all that it has started: what they use, and how they are ended."""

import os
import re
import shutil
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice, repeat
from pathlib import Path

with suppress(ImportError):  # a browser's Python has none, nor have a bot's own workers
    import psutil

MAX_DISK_BYTES = 300_000_000
MAX_FILES = 10_000
MAX_PROCESSES = 300

_DEEPEST = 100
_SECONDS_TO_TIDY = 2
_HELD = re.compile(rb"^Pss_(?:Anon|Shmem): +(\d+) kB", re.MULTILINE)


def members(leader: int) -> "list[psutil.Process]":
    """Those that are still running."""
    if sys.platform == "win32":
        return _with_descendants(leader)
    found = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if os.getpgid(pid) == leader and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                found.append(psutil.Process(pid))
    return found


def _with_descendants(leader: int) -> "list[psutil.Process]":
    with suppress(psutil.Error):
        return [psutil.Process(leader), *psutil.Process(leader).children(recursive=True)]
    return []


def excess(leader: int, folder: str, memory_mb: float) -> str:
    """Which limit they are over, in words. Only a bot with a folder has a limit on files."""
    processes = members(leader)
    if len(processes) > MAX_PROCESSES:
        return f"The bot started more than {MAX_PROCESSES} processes."
    if sum(map(_memory, processes)) > memory_mb * 1e6:
        return f"The bot used more than {memory_mb:g} MB of memory."
    if folder:
        files = list(islice(chain(_files_in(folder), *map(_nameless, processes)), MAX_FILES + 1))
        size = sum({(file.st_dev, file.st_ino): file.st_size for file in files}.values())
        if len(files) > MAX_FILES or size > MAX_DISK_BYTES:
            return f"The bot kept more than {MAX_DISK_BYTES // 10**6} MB, or {MAX_FILES:,} files."
    return ""


def _memory(process: "psutil.Process") -> int:
    """Without mapped files, which the system can drop at any time. macOS does not tell those."""
    with suppress(OSError):  # Linux shares out the pages that processes have in common
        if sizes := _HELD.findall(Path(f"/proc/{process.pid}/smaps_rollup").read_bytes()):
            return 1024 * sum(map(int, sizes))
    with suppress(psutil.Error):
        memory = process.memory_info()
        return int(min(memory.rss, getattr(memory, "private", memory.rss)))
    return 0


def _files_in(folder: str) -> Iterator[os.stat_result]:
    for parent, folders, files in os.walk(folder):
        if len(Path(parent).parts) > _DEEPEST:  # which counts as too many, and ends the walk
            yield from repeat(os.stat_result([0] * 10))
        for name in (*folders, *files):
            with suppress(OSError):
                yield Path(parent, name).lstat()


def _nameless(process: "psutil.Process") -> Iterator[os.stat_result]:
    """Temporary files, which are open but in no folder. Only Linux tells them."""
    with suppress(OSError):
        for link in Path(f"/proc/{process.pid}/fd").iterdir():
            if stat.S_ISREG((file := link.stat()).st_mode) and not file.st_nlink:
                yield file


def clear_up(leader: int, folder: str) -> None:
    """Ends them all, and removes their folder. The leader's id must not have passed to another."""
    for process in _with_descendants(leader):
        with suppress(psutil.Error):
            process.terminate()
    if sys.platform != "win32":
        with suppress(OSError):
            # A pool's tracker outlasts the first signal, to remove the pool's locks.
            for request in (signal.SIGTERM, signal.SIGKILL):
                os.killpg(leader, request)
                _repeat_until(lambda: not members(leader))
    if folder:  # Windows holds it for a moment longer
        _repeat_until(lambda: _remove(folder))


def _repeat_until(attempt: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_TIDY
    while not attempt() and time.monotonic() < deadline:
        time.sleep(0.002)


def _remove(folder: str) -> bool:
    with suppress(RecursionError):  # before Python 3.12, for folders a thousand deep
        for parent, folders, files in os.walk(folder):  # the bot may have made some read-only
            for name in (*folders, *files) if sys.platform == "win32" else folders:
                with suppress(OSError):
                    if not Path(parent, name).is_symlink():
                        Path(parent, name).chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
    return not Path(folder).exists()
