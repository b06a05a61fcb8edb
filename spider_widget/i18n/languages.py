"""The languages that have a catalogue, and the one that is used unless a board has its own."""

import gettext
import re
import struct
import warnings
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .catalogue import Catalogue

CATALOGUES = Path(__file__).with_name("catalogues")
_LONGEST_TAG = 64
_LOCALE_NAME = re.compile(r"[A-Za-z]{2,3}([-_@][A-Za-z0-9]+)*")


class Language(NamedTuple):
    tag: str
    """Such as "de" or "pt-BR"."""
    catalogue: Catalogue | gettext.NullTranslations


ENGLISH = Language("en", gettext.NullTranslations())
_chosen: Language | None = None
_followed = ENGLISH


def catalogue_files(folder: Path, suffix: str) -> list[Path]:
    """Those that are named for a language: not macOS's "._de.mo", nor a copy such as "de 2.mo"."""
    return sorted(path for path in folder.glob(f"*{suffix}") if _LOCALE_NAME.fullmatch(path.stem))


@cache
def known() -> dict[str, Language]:
    """By tag, English first. A catalogue that cannot be read is left out, with a warning."""
    found = {ENGLISH.tag: ENGLISH}
    for path in catalogue_files(CATALOGUES, ".mo"):
        tag = path.stem.replace("_", "-")
        try:
            with path.open("rb") as file:
                found[tag] = Language(tag, Catalogue(gettext.GNUTranslations(file)))
        except (OSError, ValueError, LookupError, struct.error) as error:
            message = f"The language {tag!r} is left out, as {path} cannot be read: {error}"
            warnings.warn(message, UserWarning, stacklevel=1)
    return found


def nearest(tag: str) -> Language | None:
    """The language for a tag or a locale's name, such as "de-AT" or "de_DE.UTF-8"."""
    if len(tag) > _LONGEST_TAG:
        return None
    first, *rest = re.split(r"[-_.@]", tag.strip().lower())
    parts = {language: language.tag.lower().split("-") for language in known().values()}
    related = [language for language in parts if parts[language][0] == first]
    return min(related, key=lambda language: len({*parts[language][1:]} ^ {*rest}), default=None)


def find(tag: object) -> Language:
    """Like `nearest`, but what it cannot find is an error."""
    tags = ", ".join(map(repr, known()))
    if not isinstance(tag, str):
        raise TypeError(f"language must be a tag, not {type(tag).__name__}. Use one of {tags}.")
    language = nearest(tag)
    if language is None:
        raise ValueError(f"There is no language {tag[:_LONGEST_TAG]!r}. Use one of {tags}.")
    return language


def default() -> Language:
    return _chosen or _followed


def follow(language: Language) -> None:
    """Takes the player's setting, which holds until `set_language` is called."""
    global _followed
    _followed = language


def is_chosen() -> bool:
    """Whether `set_language` has been called. If not, the player's own setting decides."""
    return _chosen is not None


def set_language(language: str) -> None:
    """Choose the language of refusals, hints, steps and advice, and of boards made from now on.

    Errors about code, the notation, and rows and files stay in English.

    Args:
        language: "en", "es", "de" or "zh". A longer tag, such as "de-AT" or "zh_CN", finds its
            language.

    Raises:
        ValueError: There is no such language. The message lists those that there are.

    Example:
        >>> from spider_widget import Game
        >>> set_language("es")
        >>> print(Game().why_not("0>10"))
        No existe la columna 10: las columnas van de 0 a 9, de izquierda a derecha.
        >>> set_language("en")
    """
    global _chosen
    _chosen = find(language)
