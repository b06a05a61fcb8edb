"""The languages that have a catalogue, and the one that is used unless a board has its own."""

import gettext
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

CATALOGUES = Path(__file__).with_name("catalogues")
_LONGEST_TAG = 64


class Language(NamedTuple):
    tag: str
    """Such as "de" or "pt-BR"."""
    catalogue: gettext.NullTranslations


ENGLISH = Language("en", gettext.NullTranslations())
_default = ENGLISH


@cache
def known() -> dict[str, Language]:
    """By tag, English first."""
    found = {ENGLISH.tag: ENGLISH}
    for path in sorted(CATALOGUES.glob("*.mo")):
        tag = path.stem.replace("_", "-")
        with path.open("rb") as file:
            found[tag] = Language(tag, gettext.GNUTranslations(file))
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
    return _default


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
    global _default
    _default = find(language)
