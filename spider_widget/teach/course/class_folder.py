"""Finds the pupils' progress files in a folder, and accounts for everything else in it."""

import errno
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from spider_widget.engine.rules.errors import NotationError
from spider_widget.support import files

from . import progress
from .lesson import Lesson
from .work import Work, key_of

MAX_THINGS = 2000
MAX_DEPTH = 20
"""These two are for each thing directly in the folder, as a pupil may put anything in theirs."""
_BYTES_TO_RECOGNIZE = 200
_NO_WORK = Work()


class Sheet(NamedTuple):
    """One pupil's file."""

    lesson: str | None
    """The one that was last open."""
    work: dict[str, Work]

    def of(self, lesson: Lesson) -> Work:
        return self.work.get(key_of(lesson), _NO_WORK)


class ClassFolder:
    """It can be read again and again, and parses only the files that have changed."""

    def __init__(self, folder: files.FileName) -> None:
        self._top = files.resolved(files.checked_name(folder, "folder"))
        if not self._top.is_dir():
            raise NotADirectoryError(f"{folder} is not a folder. Put the progress files in one.")
        self._known: dict[Path, tuple[object, Sheet | None, str]] = {}
        self.pupils: dict[str, Sheet] = {}
        self.unread: dict[str, str] = {}
        """The reason for each file that was left out, or that stands as it was last read."""
        self.others: list[str] = []
        """Those that hold no progress."""
        self.read()

    def read(self) -> None:
        found = sorted(_walk(self._top, ()), key=lambda each: files.natural_order(each[0]))
        self._known = {path: self._read(path, failure) for path, failure in found}
        known = {path.relative_to(self._top): each[1:] for path, each in self._known.items()}
        sheets = {path: sheet for path, (sheet, _) in known.items() if sheet}
        names = _pupil_names(list(sheets))
        self.pupils = {names[path]: sheet for path, sheet in sheets.items()}
        self.unread = {path.as_posix(): why for path, (_, why) in known.items() if why}
        self.others = [path.as_posix() for path, each in known.items() if not any(each)]

    def _read(self, path: Path, failure: OSError | None) -> tuple[object, Sheet | None, str]:
        """A file that is half written keeps what it had."""
        known, stamp = self._known.get(path, (None, None, "")), None
        try:
            if failure:
                raise failure
            if (stamp := files.stamp(path)) == known[0]:
                return known
            return stamp, Sheet(*progress.read(path)) if _is_meant_as_progress(path) else None, ""
        except OSError as error:
            return None, known[1], error.strerror or str(error)
        except NotationError as error:
            return stamp, known[1], str(error).removeprefix(f"{path}: ")


def _walk(path: Path, above: tuple[Path, ...]) -> Iterator[tuple[Path, OSError | None]]:
    """Each file, each empty folder, and whatever cannot be opened. Hidden names are passed over."""
    try:
        path.stat()  # which a broken link fails
        is_folder = path.is_dir()
        inside = [each for each in path.iterdir() if each.name[0] != "."] if is_folder else []
        if len(above) > MAX_DEPTH:
            raise OSError(errno.ELOOP, f"It lies more than {MAX_DEPTH} folders deep")
    except OSError as error:
        yield path, error
        return
    if above and not inside:
        yield path, None
    elif (real := path.resolve()) not in above:  # a link may lead in a circle
        # Files come first, so that a large sub-folder cannot hide a pupil's own file.
        for each in sorted(inside, key=lambda x: x.suffix != ".json"):
            things = _walk(each, (*above, real))
            yield from islice(things, None if above else MAX_THINGS)
            if next(things, None):
                yield each, OSError(errno.E2BIG, f"Only {MAX_THINGS:,} things in it were read")


def _is_meant_as_progress(path: Path) -> bool:
    """A pupil may have given the file any name, so one with another ending is looked into."""
    if not path.is_file():
        return False
    if path.suffix.lower() in (".json", ""):
        return True
    return progress.FORMAT.encode() in files.read(path, _BYTES_TO_RECOGNIZE)


def _pupil_names(paths: list[Path]) -> dict[Path, str]:
    """Each path less .json, and "ada" for "ada/ada". A second "fay" becomes "fay (2)"."""
    names: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: path.suffix != ".json"):
        short = path.with_suffix("") if path.suffix.lower() == ".json" else path
        plain = (short.parent if short.parent.name == short.name else short).as_posix()
        plain = plain.encode(errors="replace").decode()  # a file's name may hold any bytes
        choices = (plain if n == 1 else f"{plain} ({n})" for n in count(1))
        names[next(name for name in choices if name not in names)] = path
    return {path: name for name, path in names.items()}
