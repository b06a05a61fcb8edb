"""Finds files, reads them up to a limit, and writes them atomically."""

import errno
import os
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from spider_widget.support.arguments import quote

from . import busy_files, temporary_files

FileName = str | os.PathLike[str]


def checked_name(name: FileName, argument: str) -> FileName:
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"{argument} must be the name of a file, not {quote(name)}.")
    return name


def resolved(name: FileName) -> Path:
    """The absolute path with links resolved, so that a later change of directory has no effect."""
    return Path(name).expanduser().resolve()


def inside(folder: FileName, suffix: str) -> list[Path]:
    """The files with this suffix, except hidden ones, in natural order."""
    return [
        Path(folder, path.name)
        for path in sorted(resolved(folder).glob("[!.]*"), key=natural_order)
        if path.suffix.lower() == suffix and path.is_file()
    ]


def natural_order(path: Path) -> tuple[list[str | int], Path]:
    """A key that sorts names as people do: in any case, and 2 before 10."""
    pieces = re.split("([0-9]+)", str(path).casefold())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], path


def read(name: FileName, limit: int) -> bytes:
    """At most one byte more than `limit`: enough to tell that a file is too large."""
    path = resolved(name)

    def attempt() -> bytes:
        with path.open("rb") as file:
            return file.read(limit + 1)

    return busy_files.retry(attempt, "read", path)


def stamp(path: Path) -> tuple[int, int, int] | None:
    """A value that changes when the file does. None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def write(name: FileName, content: str | bytes) -> None:
    """Replaces the file atomically: after a crash it has its old contents or its new."""
    path = resolved(name)
    temporary = temporary_files.beside(path)
    try:
        _check_writable(path)
        with temporary.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        busy_files.retry(lambda: temporary.replace(path), "replace", path)
    except OSError as error:
        # Report the caller's file, not the temporary one.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            busy_files.retry(temporary.unlink, "remove", temporary)
    temporary_files.remove_stale(path)


def set_aside(path: Path) -> Path:
    """Renames a file, as from game.json to game.1.json, and gives its new path."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    free = next(each for each in names if not each.exists())
    return busy_files.retry(lambda: path.rename(free), "replace", path)


def set_aside_from(path: Path) -> list[Path]:
    """The files with names that `set_aside` gives it, the highest number first."""
    name = re.compile(rf"{re.escape(path.stem)}\.[0-9]+{re.escape(path.suffix)}")
    found = (each for each in path.parent.iterdir() if name.fullmatch(each.name))
    return sorted(found, key=natural_order, reverse=True)


def check_folder(path: Path) -> None:
    """Raises an error that says what to do, if there is no folder to make this file in."""
    if not path.parent.exists():
        reason = f"The folder {path.parent} does not exist. Make it first, or correct the name"
        raise FileNotFoundError(errno.ENOENT, reason, str(path))


def _check_writable(path: Path) -> None:
    """Replacing a file needs only the folder's permission, so the file's own is checked here."""
    check_folder(path)
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    with suppress(FileNotFoundError):
        # The mode is checked as well because root has access to every file.
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only")
