"""One language's compiled translations. A faulty one gives the English instead."""

import gettext
import re
from functools import lru_cache

PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
"""Matches a stray brace too, which is just as unsafe to fill in."""
_COUNT = frozenset(["{count}"])
_REMEMBERED = 4096


class Catalogue:
    """Has the look-ups of `gettext`. Any program may have compiled the file, so it checks them.

    A .mo file's reader drops the English plurals, so a message can be checked only when it is
    asked for. The answers are remembered, which makes them quicker than unchecked ones.
    """

    def __init__(self, compiled: gettext.NullTranslations) -> None:
        self._compiled = compiled
        self.gettext = lru_cache(_REMEMBERED)(self._plain)
        self.ngettext = lru_cache(_REMEMBERED)(self._plural)
        self.pgettext = lru_cache(_REMEMBERED)(self._in_context)

    def _plain(self, message: str) -> str:
        translation = self._compiled.gettext(message)
        return translation if _fits(translation, message) else message

    def _plural(self, one: str, many: str, count: int) -> str:
        translation = self._compiled.ngettext(one, many, count)
        # A form may do without the number, as "a card" does.
        if _fits(translation, many, optional=_COUNT):
            return translation
        return one if count == 1 else many

    def _in_context(self, context: str, message: str) -> str:
        translation = self._compiled.pgettext(context, message)
        return translation if _fits(translation, message) else message


@lru_cache(_REMEMBERED)
def _fits(translation: str, english: str, optional: frozenset[str] = frozenset()) -> bool:
    """Whether it says something, and has the placeholders of the English and no others."""
    differences = set(PLACEHOLDER.findall(translation)) ^ set(PLACEHOLDER.findall(english))
    return bool(translation) and differences <= optional
