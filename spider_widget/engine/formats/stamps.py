"""Tells whether a file has been written since it was last looked at."""

from pathlib import Path


def stamp(path: Path) -> tuple[int, int, int] | None:
    """A value that changes when the file does. None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
