"""Turns a folder, or a mapping of names to bots, into what can be sent to another process."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from spider_widget.bots.packing import pack
from spider_widget.bots.runner import Bot, describe_error
from spider_widget.engine.core.arguments import quote
from spider_widget.engine.disk import files
from spider_widget.engine.disk.files import FileName

from .messages import Entrant

Bots: TypeAlias = FileName | Mapping[str, Bot | FileName]

MAX_FILE_BYTES = 10_000_000


def entrants_of(bots: Bots) -> dict[str, Entrant]:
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
    return {name: _named(name, bot) for name, bot in bots.items()}


def function_entrant(name: str, bot: Bot) -> Entrant:
    try:
        return Entrant(pack(bot))
    except Exception as error:
        raise TypeError(
            f"{name!r} cannot be sent to another process, because of something that it uses. "
            f"Put it in a .py file. {describe_error(error)}"
        ) from error


def _named(name: str, bot: Bot | FileName) -> Entrant:
    if not isinstance(name, str):
        raise TypeError(f"A bot's name must be a string, not {quote(name)}.")
    if callable(bot):
        return function_entrant(name, bot)
    if not isinstance(bot, str | os.PathLike):
        raise TypeError(f"{name!r} must be a function or the path of a .py file, not {quote(bot)}.")
    path = Path(bot).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}, which is given for {name!r}.")
    return _file_entrant(path)


def _in_folder(folder: Path) -> dict[str, Entrant]:
    if folder.is_file():
        raise NotADirectoryError(
            f"{folder} is a file, not a folder. For one bot, give {{'name': {str(folder)!r}}}."
        )
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder}.")
    entrants: dict[str, Entrant] = {}
    others = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if path.suffix.lower() == ".py":
            entrants[path.name if path.stem in entrants else path.stem] = _file_entrant(path)
        else:
            others.append(path.name)
    if not entrants:
        raise ValueError(f"There is no .py file in {folder}. Sub-folders are not searched.")
    if others:
        message = f"Not graded, as only files that end in .py are: {', '.join(map(repr, others))}."
        warnings.warn(message, UserWarning, stacklevel=4)
    return entrants


def _file_entrant(path: Path) -> Entrant:
    """A file that cannot be read is entered all the same, and loses its games."""
    file = str(path.absolute())
    try:
        if not path.is_file():
            return Entrant(b"", file, f"{path.name} is not a file that can be read.")
        source = files.read(path, MAX_FILE_BYTES)
    except OSError as error:
        return Entrant(b"", file, f"{path.name} cannot be read: {error.strerror}.")
    if len(source) > MAX_FILE_BYTES:
        return Entrant(b"", file, f"{path.name} is larger than {MAX_FILE_BYTES:,} bytes.")
    return Entrant(source, file)
