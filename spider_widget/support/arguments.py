"""Checks on what callers pass in, shared by the public classes."""

import inspect
import operator
import reprlib
from contextlib import suppress
from typing import SupportsIndex

# Invisible characters that editors and phone keyboards add: the byte order mark, the
# zero-width space, and the selectors that ask for a suit as text or as an emoji.
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0xFE0E, 0xFE0F))
_MAX_QUOTED_NUMBER = 10**40

LIST_SEPARATORS = ",;/·\u3001\uff0c\uff1b"
"""What may stand between moves or cards, besides space. The last three are East Asian forms."""


def quote(value: object) -> str:
    """A repr short enough for an error message."""
    if isinstance(value, int) and abs(value) > _MAX_QUOTED_NUMBER:
        return "<a huge number>"  # repr() raises an error for very large integers
    return reprlib.repr(value)


def integer(value: SupportsIndex, name: str) -> int:
    """`value` as a plain int. NumPy's integers are accepted; floats and booleans are not."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        try:  # an environment's every step comes here, and `suppress` is slow
            return int(operator.index(value))
        except TypeError:
            pass
    raise TypeError(f"{name} must be an integer, not {quote(value)}.")


def visible_text(value: str, name: str) -> str:
    """`value` without invisible characters."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {quote(value)}.")
    return value if value.isascii() else value.translate(_INVISIBLE)


def check_callback(callback: object, *arguments: str) -> None:
    """Refuses now what would fail at each call."""
    wanted = f"callback must be a function such as `def callback({', '.join(arguments)}):`"
    if not callable(callback):
        raise TypeError(f"{wanted}, not {quote(callback)}.")
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(callback, follow_wrapped=False).bind(*arguments)
    except TypeError:
        raise TypeError(f"{wanted}, but this one takes other arguments.") from None
