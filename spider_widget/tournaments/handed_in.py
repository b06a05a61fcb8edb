"""Reads one pupil's work: which file is the bot, and what else may have been meant as one."""

import re
from collections import Counter
from pathlib import PurePosixPath

from spider_widget.bots.isolation.pipe import Entrant, File

from .things import NotGradedError, Thing, read_all, unzipped

# Not by parsing, as a file with a syntax error is still the one that has the bot.
_DEFINES = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:(?:def|class) +bot\b|bot *[:=]|from .* as bot\b)", re.MULTILINE
)
_IMPORTS = re.compile(rb"^from [\w.]+ import .*\bbot\b", re.MULTILINE)
_MOST_ZIPS = 3


def entrant_of(pupil: str, things: list[Thing]) -> Entrant:
    """Raises `NotGradedError` if they have no one bot, or cannot be copied."""
    copied = read_all(things)
    zips = {name: file.content for name, file in copied.items() if name.lower().endswith(".zip")}
    # Beside a bot, a zip is its data.
    if 0 < len(zips) <= _MOST_ZIPS and not _with_a_bot(_sources(copied)):
        unpacked = [
            unzipped(name, zipped or b"")._replace(name=name) for name, zipped in zips.items()
        ]
        others = {name: file for name, file in copied.items() if name not in zips}
        copied = others | read_all(unpacked)
    sources = _sources(copied)
    if not sources:
        names = ", ".join(name for name, file in copied.items() if file.content is not None)
        raise NotGradedError(f"It has no .py file{', only ' if names else ''}{names}.")
    found = _with_a_bot(sources) or list(sources)
    own_names = {pupil, *(PurePosixPath(name).stem for name in zips)}
    named = [name for name in found if PurePosixPath(name).stem in own_names]
    if len(found) > 1 and len(named) != 1:
        raise NotGradedError(
            f"It is unclear which file has the bot: {', '.join(found)}. Exactly one must have "
            "`def bot(view):`. If they are several pupils' files, move them to the class's folder."
        )
    return Entrant(file=(named or found)[0], files=copied, has_own_folder=len(sources) > 1)


def _sources(copied: dict[str, File]) -> dict[str, bytes]:
    return {
        name: file.content
        for name, file in copied.items()
        if name.lower().endswith(".py") and file.content is not None
    }


def _with_a_bot(sources: dict[str, bytes]) -> list[str]:
    found = (
        [name for name in sources if how.search(sources[name])] for how in (_DEFINES, _IMPORTS)
    )
    return next(filter(None, found), [])


def passed_over(entrant: Entrant) -> list[str]:
    """Other work of the pupil's, which may be what they meant to hand in."""
    sources = _sources(dict(entrant.files))
    words = {name: set(re.findall(rb"\w+", source)) for name, source in sources.items()}
    own = PurePosixPath(entrant.file).stem.encode(errors="replace")
    mentioned = Counter(word for each in words.values() for word in each)

    def is_unused(name: str) -> bool:
        """No other file names it, and it is no test of the bot's."""
        stem = PurePosixPath(name).stem.encode(errors="replace")
        is_a_test = re.search(rb"(?:from|import) +%s\b" % re.escape(own), sources.get(name, b""))
        return not (
            stem.startswith(b"_") or is_a_test or mentioned[stem] > (stem in words.get(name, ()))
        )

    def is_work(name: str) -> bool:
        if name.lower().endswith(".zip"):
            # The notebook leaves a zip of the same name beside the file.
            return is_unused(name) and PurePosixPath(name).stem != PurePosixPath(entrant.file).stem
        return is_unused(name) if name in sources else name.endswith((".ipynb", ".py.txt"))

    files = (name for name, file in entrant.files.items() if file.content is not None)
    return [name for name in files if name != entrant.file and is_work(name)]
