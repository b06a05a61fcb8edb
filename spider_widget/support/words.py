"""English words for messages to programmers, and the base class of the string enums."""

from enum import StrEnum


class StringEnum(StrEnum):
    """A `StrEnum` whose repr is that of its string value."""

    def __repr__(self) -> str:
        return repr(self.value)


def count_of(number: int, noun: str) -> str:
    """Gives "1 card" or "2 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
