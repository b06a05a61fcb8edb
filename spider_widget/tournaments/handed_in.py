"""Reads what pupils hand in: which file is a bot, and what must be copied along with it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spider_widget.bots.isolation.pipe import Entrant, File
from spider_widget.support import files

MAX_BOT_BYTES = 10_000_000
MAX_BYTES = 100_000_000
MAX_FILES = 2000
"""These two are for a bot and all that lies beside it."""

_CLUTTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
# Not by parsing, as a file with a syntax error is still the one that has the bot.
_DEFINES = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:(?:def|class) +bot\b|bot *[:=]|from .* as bot\b)", re.MULTILINE
)
_IMPORTS = re.compile(rb"^from [\w.]+ import .*\bbot\b", re.MULTILINE)


class NotGradedError(ValueError):
    """Its message is the reason, for the teacher."""


class _Thing(NamedTuple):
    """A file, or a folder and everything in it."""

    paths: list[Path]
    size: int


def things_in(folder: Path) -> list[Path]:
    """Without what programs leave behind, which nobody has handed in."""
    return sorted(path for path in folder.iterdir() if not _is_clutter(path))


def _is_clutter(path: Path) -> bool:
    name = path.name
    is_hidden = name.startswith("._") or (name.startswith(".") and not is_python(path))
    return is_hidden or name in _CLUTTER or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (it never raises)


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def folder_entrant(folder: Path) -> Entrant:
    """One pupil's folder. Raises `NotGradedError` if it has no one bot, or cannot be copied."""
    try:
        thing = _measure(folder)
        if not _fits(len(thing.paths), thing.size):
            raise NotGradedError(
                f"The folder has more than {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB."
            )
        copied = dict(_read(thing.paths[1:], folder))
    except OSError as error:
        name = Path(error.filename or folder).name
        raise NotGradedError(f"{name} cannot be read: {error.strerror}.") from None
    return Entrant(file=_bot_among(copied), files=copied, has_own_folder=True)


def _bot_among(copied: dict[str, File]) -> str:
    sources = {
        name: file.content
        for name, file in copied.items()
        if is_python(Path(name)) and file.content is not None
    }
    if not sources:
        raise NotGradedError("The folder has no .py file.")
    found = (
        [name for name, source in sources.items() if _DEFINES.search(source)]
        or [name for name, source in sources.items() if _IMPORTS.search(source)]
        or list(sources)
    )
    if len({name.partition("/")[0] for name in found if "/" in name}) > 1:
        raise NotGradedError(
            f"It is unclear which file has the bot: {', '.join(found[:5])}. "
            "If the folder holds the whole class, give it to tournament itself."
        )
    if len(found) > 1:
        raise NotGradedError(
            f"It is unclear which file has the bot: {', '.join(found[:5])}. "
            "Exactly one must have `def bot(view):`."
        )
    return found[0]


def passed_over(entrant: Entrant) -> list[str]:
    """Other work in a pupil's folder, which may be what they meant to hand in."""
    sources = {name: file.content or b"" for name, file in entrant.files.items()}
    words = {
        name: set(re.findall(rb"\w+", source))
        for name, source in sources.items()
        if is_python(Path(name))
    }
    own = Path(entrant.file).stem.encode(errors="replace")
    mentioned = Counter(word for each in words.values() for word in each)

    def is_unused(name: str) -> bool:
        """No other file names it, and it is no test of the bot's."""
        stem = Path(name).stem.encode(errors="replace")
        is_a_test = re.search(rb"(?:from|import) +%s\b" % re.escape(own), sources[name])
        return not (stem.startswith(b"_") or is_a_test or mentioned[stem] > (stem in words[name]))

    return [
        name
        for name in sources
        if name != entrant.file
        and (is_unused(name) if name in words else name.endswith((".ipynb", ".py.txt")))
    ]


def has_a_bot(entrant: Entrant) -> bool:
    """If not, its folder may be a package that other bots import."""
    source = entrant.files[entrant.file].content or b""
    return bool(_DEFINES.search(source) or _IMPORTS.search(source))


def beside(things: Iterable[Path], folder: Path) -> dict[str, File]:
    """As much of `things` as fits: helpers first, and then the smallest."""
    measured = []
    for path in things:
        with suppress(OSError):
            measured.append((not (is_python(path) or path.name[0] == "_"), _measure(path)))
    copied: dict[str, File] = {}
    size = 0
    for _, thing in sorted(measured, key=lambda each: (each[0], each[1].size)):
        if _fits(len(copied) + len(thing.paths), size + thing.size):
            with suppress(OSError):
                copied |= dict(_read(thing.paths, folder))
                size += thing.size
    return copied


def file_entrant(path: Path, others: dict[str, File]) -> Entrant:
    """A file that cannot be read is entered all the same, and loses its games."""
    try:
        if not path.is_file():
            return Entrant(problem=f"{path.name} is not a file that can be read.")
        source = files.read(path, MAX_BOT_BYTES)
    except OSError as error:
        return Entrant(problem=f"{path.name} cannot be read: {error.strerror}.")
    if len(source) > MAX_BOT_BYTES:
        return Entrant(problem=f"{path.name} is larger than {MAX_BOT_BYTES:,} bytes.")
    return Entrant(file=path.name, files=others | {path.name: File(source)})


def _fits(count: int, size: int) -> bool:
    return count <= MAX_FILES and size <= MAX_BYTES


def _measure(path: Path) -> _Thing:
    paths = list(islice(_walk(path, ()), MAX_FILES + 1))
    return _Thing(paths, sum(each.stat().st_size for each in paths if each.is_file()))


def _walk(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir() and (real := path.resolve()) not in above:  # a link may lead in a circle
        yield path
        for each in things_in(path):
            yield from _walk(each, (*above, real))


def _read(paths: list[Path], folder: Path) -> Iterator[tuple[str, File]]:
    for path in paths:
        content = None if path.is_dir() else files.read(path, MAX_BYTES)
        yield path.relative_to(folder).as_posix(), File(content, os.access(path, os.X_OK))
