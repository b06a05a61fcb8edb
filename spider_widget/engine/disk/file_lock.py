"""Lets kernels take turns to read, change and write one file."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_WAIT_SECONDS = 5.0
_PAUSE_SECONDS = 0.002

_Release = Callable[[], None]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds a lock file beside `path`. The system frees the lock of a process that is killed.

    Where no lock can be had at all, the block runs without one.
    """
    lock, deadline = path.with_name(f".{path.name}.lock"), time.monotonic() + _WAIT_SECONDS
    while (release := _try_to_lock(lock)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "Another kernel is using the file", str(path))
        time.sleep(_PAUSE_SECONDS)
    try:
        yield
    finally:
        release()


def _try_to_lock(lock: Path) -> _Release | None:
    """None if another holds it."""
    with suppress(OSError):
        if sys.platform != "emscripten":  # the browser's drive has no locks
            return _lock(lock)
    return lambda: None


if sys.platform == "win32":

    def _lock(lock: Path) -> _Release | None:
        try:
            lock.unlink(missing_ok=True)  # Windows refuses this while its holder has it open
        except PermissionError:
            return None
        try:
            handle = os.open(lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY)
        except FileExistsError:
            return None

        def release() -> None:
            os.close(handle)
            with suppress(OSError):
                lock.unlink()

        return release

else:

    def _lock(lock: Path) -> _Release | None:
        import fcntl

        handle = os.open(lock, os.O_CREAT | os.O_WRONLY, 0o666)
        is_held = False
        try:
            with suppress(BlockingIOError, FileNotFoundError):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # The last holder may have removed the file since it was opened here.
                is_held = os.path.samestat(os.fstat(handle), lock.stat())
        finally:
            if not is_held:
                os.close(handle)

        def release() -> None:
            with suppress(OSError):
                lock.unlink()
            os.close(handle)

        return release if is_held else None
