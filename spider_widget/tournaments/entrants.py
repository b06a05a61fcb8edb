"""Turns a folder, or a mapping of names to bots, into what can be sent to another process."""

import os
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from spider_widget.bots.isolation.functions import function_entrant
from spider_widget.bots.isolation.pipe import Entrant, File
from spider_widget.bots.runner import Bot
from spider_widget.support.arguments import quote
from spider_widget.support.files import FileName
from spider_widget.tournaments.handed_in import (
    NotGradedError,
    beside,
    file_entrant,
    folder_entrant,
    has_a_bot,
    is_python,
    passed_over,
    things_in,
)

Bots: TypeAlias = FileName | Mapping[str, Bot | FileName]

_HELPER = "Its name begins with '{}', so it is taken for a helper. If it is a bot, rename it."
_NOTEBOOK = "It is a notebook. A bot must be in a .py file."
_OTHER = "Its name does not end in .py. If it is a bot, rename it."
_MOST_NAMED = 20


class Entries(NamedTuple):
    entrants: dict[str, Entrant]
    not_graded: dict[str, str]
    """The reason for each other thing in the folder."""


def entries_of(bots: Bots) -> Entries:
    """By name. Files are read here, so a worker on another machine needs no copy of them."""
    if isinstance(bots, str | os.PathLike):
        return _in_folder(Path(bots).expanduser())
    if not isinstance(bots, Mapping):
        raise TypeError(
            "bots must be a folder of .py files, or a dict of names and bots, such as "
            f"{{'mine': my_bot, 'other': 'other.py'}}, not {quote(bots)}."
        )
    if not bots:
        raise ValueError("bots must hold at least one bot.")
    read = cache(_all_in)  # several files may be in one folder
    return Entries({name: _named(name, bot, read) for name, bot in bots.items()}, {})


def _all_in(folder: Path) -> dict[str, File]:
    return beside(things_in(folder), folder)


def _named(name: str, bot: Bot | FileName, read: Callable[[Path], dict[str, File]]) -> Entrant:
    if not isinstance(name, str):
        raise TypeError(f"A bot's name must be a string, not {quote(name)}.")
    if callable(bot):
        return function_entrant(name, bot)
    if not isinstance(bot, str | os.PathLike):
        raise TypeError(f"{name!r} must be a function or the path of a .py file, not {quote(bot)}.")
    path = Path(bot).expanduser()
    if path.is_dir():
        try:
            return folder_entrant(path)
        except NotGradedError as error:
            raise ValueError(f"{path}, which is given for {name!r}: {error}") from None
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}, which is given for {name!r}.")
    return file_entrant(path, read(path.absolute().parent))


def _sorted_out(things: list[Path]) -> tuple[list[Path], dict[Path, Entrant], dict[str, str]]:
    """The bots' files, the pupils' own folders, and why each other thing is not graded."""
    loose, own_folders, not_graded = [], {}, {}
    for path in things:
        try:
            if path.name.startswith(("_", ".")):
                not_graded[path.name] = _HELPER.format(path.name[0])
            elif is_python(path) and not (path.is_dir() and any(path.glob("*"))):
                loose.append(path)
            elif path.is_dir():
                own_folders[path] = entrant = folder_entrant(path)
                why = f"The mark of {path.name} is for {entrant.file}, which does not use this."
                not_graded |= {f"{path.name}/{name}": why for name in passed_over(entrant)}
            else:
                not_graded[path.name] = _NOTEBOOK if path.suffix == ".ipynb" else _OTHER
        except NotGradedError as error:
            not_graded[path.name] = str(error)
    return loose, own_folders, not_graded


def _in_folder(folder: Path) -> Entries:
    if folder.is_file():
        raise NotADirectoryError(
            f"{folder} is a file, not a folder. For one bot, give {{'name': {str(folder)!r}}}."
        )
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder}.")
    loose, own_folders, not_graded = _sorted_out(things := things_in(folder))
    private = [path for path, entrant in own_folders.items() if has_a_bot(entrant)]
    shared = beside([path for path in things if path not in private], folder) if loose else {}
    entrants: dict[str, Entrant] = {}
    for path in loose:
        entrants[path.name if path.stem in entrants else path.stem] = file_entrant(path, shared)
    for path, entrant in own_folders.items():
        entrants[f"{path.name}/" if path.name in entrants else path.name] = entrant
    if not entrants:
        reasons = (f"\n{name!r}: {why}" for name, why in islice(not_graded.items(), _MOST_NAMED))
        raise ValueError(f"There is no .py file in {folder} that can be graded.{''.join(reasons)}")
    _warn(not_graded)
    return Entries(dict(sorted(entrants.items())), not_graded)


def _warn(not_graded: dict[str, str]) -> None:
    """For a script, which may never show the result. Helpers are nothing to warn of."""
    others = [repr(name) for name, why in not_graded.items() if why in (_NOTEBOOK, _OTHER)]
    lines = [
        f"Not graded: {name!r}. {why}"
        for name, why in not_graded.items()
        if why not in (_NOTEBOOK, _OTHER) and not name.startswith(("_", "."))
    ]
    if others:
        lines.append(f"Not graded, as only files that end in .py are: {', '.join(others)}.")
    if lines:
        warnings.warn("\n".join(lines), UserWarning, stacklevel=5)
