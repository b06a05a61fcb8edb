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
    has_a_bot = bool(_with_a_bot(_sources(copied)))
    zips = [name for name in copied if name.lower().endswith(".zip") and copied[name].content]
    named: list[str] = []
    for name in zips[:_MOST_ZIPS]:
        try:
            inside = read_all([unzipped(name, copied[name].content or b"")._replace(name=name)])
        except NotGradedError:
            if has_a_bot:
                continue
            raise
        # Beside a bot, a zip is its data, unless it is what the pupil's notebook has packed.
        packed = _named_after(PurePosixPath(name).stem, _with_a_bot(_sources(inside)))
        if packed or not has_a_bot:
            copied, named = copied | inside, named + packed
    sources = _sources(copied)
    if not sources:
        names = ", ".join(
            x for x, file in copied.items() if file.content is not None and x[0] != "."
        )
        raise NotGradedError(f"It has no .py file{', only ' if names else ''}{names}.")
    found = named or _with_a_bot(sources) or list(sources)
    if len(found := _named_after(pupil, found) or found) > 1:
        raise NotGradedError(
            f"It is unclear which file has the bot: {', '.join(found)}. Keep only one with "
            "`def bot(view):`. If they are several pupils' files, move them to the class's folder."
        )
    return Entrant(file=found[0], files=copied, has_own_folder=len(sources) > 1)


def _named_after(name: str, paths: list[str]) -> list[str]:
    """Those whose own name is most of `name`, to which a browser may have added, as in ada (1)."""
    stems = {path: PurePosixPath(path).stem for path in paths}
    fitting = [stem for stem in stems.values() if re.match(rf"{re.escape(stem)}(?!\w)", name)]
    return [path for path in paths if stems[path] == max(fitting, key=len, default=None)]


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
        if name in sources or name.lower().endswith(".zip"):
            return is_unused(name) and entrant.files[name].content != sources[entrant.file]
        return name.endswith((".ipynb", ".py.txt"))

    return [name for name, x in entrant.files.items() if x.content is not None and is_work(name)]
