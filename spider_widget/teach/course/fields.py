"""Checks on the values that a teacher gives, in a file or in Python."""

import difflib
import textwrap
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from spider_widget.support.arguments import quote

MAX_TEXT = 4000
MAX_NAME = 200
MAX_ITEMS = 200


def text(value: object, key: str, *, required: bool = False, limit: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise TypeError(f"'{key}' must be text in quotes, not {quote(value)}.")
    if len(value) > limit:
        raise ValueError(f"'{key}' may have at most {limit:,} characters.")
    if required and not value.strip():
        raise ValueError(f"'{key}' is empty.")
    return value.strip()


def code(value: object, key: str) -> str:
    """Python to show, which may have been indented along with the quotes around it."""
    return text(textwrap.dedent(value) if isinstance(value, str) else value, key)


def name(value: object, key: str) -> str:
    """Text used as a key, normalized so that composed and decomposed accents are equal."""
    return unicodedata.normalize("NFC", text(value, key, required=True, limit=MAX_NAME))


def flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"'{key}' must be true or false, not {quote(value)}.")
    return value


def texts(value: object, key: str) -> tuple[str, ...]:
    """One text, or a list of them."""
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ITEMS:
        raise ValueError(f"'{key}' may list at most {MAX_ITEMS} things.")
    return tuple(text(item, key, required=True) for item in items)


def only_known(given: Iterable[object], known: Collection[str], kind: str) -> None:
    for word in given:
        if word not in known:
            close = difflib.get_close_matches(str(word)[:MAX_NAME].lower(), known, n=1)
            advice = f"Did you mean '{close[0]}'?" if close else f"Use one of: {', '.join(known)}."
            raise ValueError(f"{quote(word)} is not a known {kind}. {advice}")


@contextmanager
def within(place: str, raising: type[Exception] | None = None) -> Iterator[None]:
    """Puts `place` in front of the message of any `TypeError` or `ValueError`."""
    try:
        yield
    except (TypeError, ValueError) as error:
        kind = raising or (TypeError if isinstance(error, TypeError) else ValueError)
        raise kind(f"{place}: {error}") from None
