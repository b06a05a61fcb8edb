"""Turns a class's download, or a mapping of names to bots, into what another process is sent."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from spider_widget.bots.isolation.functions import function_entrant
from spider_widget.bots.isolation.pipe import Entrant, File
from spider_widget.bots.runner import Bot
from spider_widget.support.arguments import quote
from spider_widget.support.files import FileName

from . import downloads
from .downloads import HandIn
from .handed_in import entrant_of, passed_over
from .things import MAX_DEPTH, NotGradedError, Thing, on_disk, read_all, unzipped

Bots: TypeAlias = FileName | Mapping[str, Bot | FileName]

MAX_CLASS_BYTES = 4_000_000_000

_HELPER = "Its name begins with '_', so each bot gets it as a helper. If it is a bot, rename it."
_NOTEBOOK = "It is a notebook. A bot must be in a .py file."
_OTHER = "It is neither a .py file nor a zip. If bots need it, begin its name with '_'."
_REPLACED = "The same pupil handed in a later attempt."
_NOT_SUBMITTED = "It lies beside nbgrader's folder `submitted`, which is graded instead."
_OF_SEVERAL_PUPILS = re.compile(r"late(?:[ _-]\w+)?|(?:re)?submi(?:ssions?|tted)", re.IGNORECASE)
_MOST_NAMED = 20


class Entries:
    """By name. Files are read here, so a worker on another machine needs no copy of them."""

    def __init__(self, bots: Bots) -> None:
        self.entrants: dict[str, Entrant] = {}
        self.files: dict[str, str] = {}
        """The file that each bot is in, as it was handed in."""
        self.not_graded: dict[str, str] = {}
        """The reason for each other thing in the download."""
        if isinstance(bots, str | os.PathLike):
            self._add_class(Path(bots).expanduser())
            return
        if not isinstance(bots, Mapping):
            raise TypeError(
                "bots must be a folder of .py files, or a dict of names and bots, such as "
                f"{{'mine': my_bot, 'other': 'other.py'}}, not {quote(bots)}."
            )
        if not bots:
            raise ValueError("bots must hold at least one bot.")
        for name, bot in bots.items():
            self._add_named(name, bot)

    def _add_named(self, name: str, bot: Bot | FileName) -> None:
        if not isinstance(name, str):
            raise TypeError(f"A bot's name must be a string, not {quote(name)}.")
        if callable(bot):
            self.entrants[name] = function_entrant(name, bot)
            return
        if not isinstance(bot, str | os.PathLike):
            raise TypeError(f"{name!r} must be a function or the path of a file, not {quote(bot)}.")
        path = Path(bot).expanduser()
        if not path.exists():
            raise FileNotFoundError(f"There is no file {path}, which is given for {name!r}.")
        thing = on_disk(path.resolve())
        try:
            folder = on_disk(path.absolute().parent, follow_links=True)
            beside = folder.children() if thing.is_a(".py") else []
            helpers, _ = _read_helpers(
                [x for x in beside if _is_a_helper(x) and x.name != path.name]
            )
            self._add(name, HandIn(thing.stem, "", [thing], {}), helpers)
        except NotGradedError as error:
            raise ValueError(f"{path}, which is given for {name!r}: {error}") from None

    def _add_class(self, path: Path) -> None:
        if not path.exists():
            raise FileNotFoundError(f"There is no folder {path}.")
        if not path.is_dir() and path.suffix.lower() != ".zip":
            raise NotADirectoryError(
                f"{path} is a file, not a folder. For one bot, give {{'name': {str(path)!r}}}."
            )
        top = on_disk(path, follow_links=True) if path.is_dir() else unzipped(path.name, path)
        things = _opened(top)
        helpers, self.not_graded = _read_helpers(list(filter(_is_a_helper, things)))
        hand_ins = list(self._hand_ins([x for x in things if not _is_a_helper(x)], ""))
        size = 0
        for name, hand_in in sorted(zip(_names(hand_ins), hand_ins, strict=True)):
            try:
                if size > MAX_CLASS_BYTES:
                    raise NotGradedError(f"The class has over {MAX_CLASS_BYTES // 10**9} GB.")
                size += self._add(name, hand_in, helpers)
            except NotGradedError as error:
                self.not_graded[name] = str(error)
        if not self.entrants:
            reasons = (f"\n{x!r}: {why}" for x, why in islice(self.not_graded.items(), _MOST_NAMED))
            raise ValueError(
                f"There is no .py file in {path} that can be graded.{''.join(reasons)}"
            )
        # For a script, which may never show the result.
        if lines := [f"Not graded: {x!r}. {y}" for x, y in self.not_graded.items() if y != _HELPER]:
            warnings.warn("\n".join(lines), UserWarning, stacklevel=4)

    def _hand_ins(self, things: list[Thing], above: str) -> Iterator[HandIn]:
        renamed, replaced = downloads.by_pupil(things)
        for each in renamed:
            sources = {name: above + source for name, source in each.handed_in_as.items()}
            yield each._replace(source=above + each.source, handed_in_as=sources)
        self.not_graded |= {above + name: _REPLACED for name in replaced}
        is_nbgrader = {"source", "submitted"} <= {thing.name for thing in things}
        for thing in things:
            source = above + thing.name
            if is_nbgrader and thing.name != "submitted":
                self.not_graded[source] = _NOT_SUBMITTED
            elif downloads.is_renamed(thing):
                continue
            elif not thing.read and _OF_SEVERAL_PUPILS.fullmatch(thing.name):
                yield from self._hand_ins(thing.children(), f"{source}/")
            elif not thing.read or thing.is_a(".py") or thing.is_a(".zip"):
                unique = source if thing.read else f"{source}/"
                yield HandIn(thing.stem, unique, [thing], {thing.name: source})
            else:
                self.not_graded[source] = _NOTEBOOK if thing.is_a(".ipynb") else _OTHER

    def _add(self, name: str, hand_in: HandIn, helpers: dict[str, File]) -> int:
        """Gives the size of the pupil's files."""

        def as_handed_in(path: str) -> str:
            first, slash, rest = path.partition("/")
            return hand_in.handed_in_as.get(first, first) + slash + rest

        entrant = entrant_of(hand_in.pupil, hand_in.things)
        self.files[name] = as_handed_in(entrant.file)
        why = f"The mark of {name} is for {self.files[name]}, which does not use this."
        self.not_graded |= {as_handed_in(path): why for path in passed_over(entrant)}
        folder = PurePosixPath(entrant.file).parent
        given = {str(folder / path): file for path, file in helpers.items()}
        self.entrants[name] = entrant._replace(files=given | dict(entrant.files))
        return sum(len(file.content or b"") for file in entrant.files.values())


def _is_a_helper(thing: Thing) -> bool:
    return thing.name[0] == "_" and not downloads.is_renamed(thing)


def _read_helpers(helpers: list[Thing]) -> tuple[dict[str, File], dict[str, str]]:
    """Their files, and what became of each."""
    copied: dict[str, File] = {}
    notes = dict.fromkeys((each.name for each in helpers), _HELPER)
    for each in helpers:
        try:
            copied |= read_all([each])
        except NotGradedError as error:
            notes[each.name] = f"No bot gets this helper. {error}"
    return copied, notes


def _opened(folder: Thing, depth: int = 0) -> list[Thing]:
    """What is in it, where a folder around the whole class is looked into."""
    things = folder.children()
    others = [each for each in things if not _is_a_helper(each)]
    if len(others) != 1 or depth > MAX_DEPTH or not _holds_a_class(others[0]):
        return things
    return [*filter(_is_a_helper, things), *_opened(others[0], depth + 1)]


def _holds_a_class(thing: Thing) -> bool:
    if thing.read or downloads.is_renamed(thing) or _OF_SEVERAL_PUPILS.fullmatch(thing.name):
        return False
    try:
        entrant = entrant_of("", [thing])
    except NotGradedError:
        return True
    loose = [x for x in passed_over(entrant) if x.count("/") == 1 and not x.endswith(".ipynb")]
    is_in_a_zip = entrant.file.split("/")[1].lower().endswith(".zip")
    return bool(loose or is_in_a_zip) or any(map(downloads.is_renamed, thing.children()))


def _names(hand_ins: list[HandIn]) -> Iterator[str]:
    """Each pupil's name, or more where two would have the same."""
    pupils, given = Counter(each.pupil for each in hand_ins), Counter[str]()
    for each in hand_ins:
        is_clear = pupils[each.pupil] == 1 or each.source == f"{each.pupil}.py"
        name = each.pupil if is_clear else each.source
        given[name] += 1
        yield name if given[name] == 1 else f"{name} ({given[name]})"
