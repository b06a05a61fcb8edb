"""Small pieces of English for messages."""

from collections.abc import Sequence


def count_of(number: int, noun: str) -> str:
    """Gives "1 card" or "2 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """Gives "a", "a and b" or "a, b and c"."""
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
