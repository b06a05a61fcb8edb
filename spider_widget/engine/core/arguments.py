"""Checks on what callers pass in, shared by the public classes."""

import operator
import reprlib
from contextlib import suppress
from typing import SupportsIndex

# Marks that editors and phone keyboards add unseen: the byte order mark, the
# zero-width space, and the selectors that ask for a suit as text or as an emoji.
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0xFE0E, 0xFE0F))
_LONGEST_NUMBER = 10**40


def quote(value: object) -> str:
    """A repr short enough for an error message."""
    if isinstance(value, int) and abs(value) > _LONGEST_NUMBER:
        return "<a huge number>"  # Python refuses to write out the very largest
    return reprlib.repr(value)


def integer(value: SupportsIndex, name: str) -> int:
    """`value` as a plain int. NumPy's integers will do; floats and booleans will not."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        with suppress(TypeError):
            return int(operator.index(value))
    raise TypeError(f"{name} must be an integer, not {quote(value)}.")


def visible_text(value: str, name: str) -> str:
    """`value` as its author sees it, without invisible marks."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {quote(value)}.")
    return value.translate(_INVISIBLE)
