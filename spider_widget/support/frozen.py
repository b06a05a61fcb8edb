"""Immutable values: a clear error for an attempt to change one, and the same hash everywhere."""

from dataclasses import FrozenInstanceError, dataclass, field, fields, is_dataclass
from typing import NoReturn, TypeVar, dataclass_transform
from zlib import crc32

_T = TypeVar("_T")


def steady_hash(value: object) -> int:
    """Python's own hashes of None and of text change with the process, and a set's order with them.

    A bot that picks from a set of our values would then play differently each time.
    """
    if value is None or isinstance(value, str):
        return crc32(str(value).encode(errors="replace"))
    if is_dataclass(value) and not hasattr(value, "_quick_hash"):
        parts = [each for each in fields(value) if each.compare and each.hash is not False]
        value = tuple(getattr(value, each.name) for each in parts)
    return hash(tuple(map(steady_hash, value)) if isinstance(value, tuple) else value)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def read_only(cls: type[_T]) -> type[_T]:
    """Makes a frozen dataclass with slots, whose own error would be about `super()`.

    For further options, put `@dataclass(frozen=True, slots=True, ...)` under it.
    The hash is `steady_hash`, unless the class has a `_quick_hash` that is just as steady.
    """

    def refuse(_self: object, name: str, _value: object = None) -> NoReturn:
        raise FrozenInstanceError(
            f"A {cls.__name__} cannot be changed, so {name!r} cannot be set or deleted. "
            "Keep what you need in a variable of your own."
        )

    if not is_dataclass(cls):
        cls = dataclass(frozen=True, slots=True)(cls)
    for method in ("__setattr__", "__delattr__"):
        setattr(cls, method, refuse)
    setattr(cls, "__hash__", getattr(cls, "_quick_hash", steady_hash))  # noqa: B010 (for mypy)
    return cls
