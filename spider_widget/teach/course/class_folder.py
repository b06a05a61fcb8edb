"""Finds the pupils' progress files in a folder, and accounts for everything else in it."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from spider_widget.engine.rules.errors import NotationError
from spider_widget.journal.player import Tally
from spider_widget.support import files

from . import progress
from .class_table import ClassTable
from .lesson import Lesson

_BYTES_TO_RECOGNIZE = 200


def collect(folder: files.FileName, lessons: Sequence[Lesson]) -> ClassTable:
    """Rows from every progress file in `folder`. What cannot be read gets a warning."""
    top = files.resolved(files.checked_name(folder, "folder"))
    if not top.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder. Put the progress files in one.")
    pupils: dict[Path, dict[str, Tally]] = {}
    unread: dict[str, str] = {}
    others = []
    for path, failure in sorted(_walk(top, ()), key=lambda found: files.natural_order(found[0])):
        name = path.relative_to(top)
        try:
            if failure:
                raise failure
            if _is_meant_as_progress(path):
                pupils[name] = progress.read(path)[1]
            else:
                others.append(name.as_posix())
        except (OSError, NotationError) as error:
            warnings.warn(f"Left out of the table: {error}", stacklevel=3)
            reason = error.strerror if isinstance(error, OSError) else None
            unread[name.as_posix()] = reason or str(error).removeprefix(f"{path}: ")
    names = _pupil_names(list(pupils))
    rows = [
        {"pupil": names[path], **row}
        for path, tallies in pupils.items()
        for row in progress.records(tallies, lessons)
    ]
    return ClassTable(rows, unread, others)


def _walk(path: Path, above: tuple[Path, ...]) -> Iterator[tuple[Path, OSError | None]]:
    """Each file, each empty folder, and whatever cannot be opened. Hidden names are passed over."""
    try:
        path.stat()  # which a broken link fails
        is_folder = path.is_dir()
        inside = [each for each in path.iterdir() if each.name[0] != "."] if is_folder else []
    except OSError as error:
        yield path, error
        return
    if above and not inside:
        yield path, None
    elif (real := path.resolve()) not in above:  # a link may lead in a circle
        for each in inside:
            yield from _walk(each, (*above, real))


def _is_meant_as_progress(path: Path) -> bool:
    """A pupil may have given the file any name, so one with another ending is looked into."""
    if not path.is_file():
        return False
    if path.suffix.lower() in (".json", ""):
        return True
    return progress.FORMAT.encode() in files.read(path, _BYTES_TO_RECOGNIZE)


def _pupil_names(paths: list[Path]) -> dict[Path, str]:
    """Each path less .json. Of "fay.json" and "fay", the second becomes "fay (2)"."""
    names: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: path.suffix != ".json"):
        plain = (path.with_suffix("") if path.suffix.lower() == ".json" else path).as_posix()
        choices = (plain if n == 1 else f"{plain} ({n})" for n in count(1))
        names[next(name for name in choices if name not in names)] = path
    return {path: name for name, path in names.items()}
