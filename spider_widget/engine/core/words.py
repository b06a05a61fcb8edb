"""Helpers for the wording of messages, and the base class of the string enums."""

from collections.abc import Sequence
from enum import StrEnum


class StringEnum(StrEnum):
    """A `StrEnum` whose repr is that of its string value."""

    def __repr__(self) -> str:
        return repr(self.value)


def count_of(number: int, noun: str) -> str:
    """Gives "1 card" or "2 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """Gives "a", "a and b" or "a, b and c"."""
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
