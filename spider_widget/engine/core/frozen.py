"""A clear error for an attempt to change an immutable value."""

from dataclasses import FrozenInstanceError
from typing import NoReturn, TypeVar

_T = TypeVar("_T")


def read_only(cls: type[_T]) -> type[_T]:
    """Goes above `@dataclass(frozen=True, slots=True)`, whose own error is about `super()`."""

    def refuse(_self: object, name: str, _value: object = None) -> NoReturn:
        raise FrozenInstanceError(
            f"A {cls.__name__} cannot be changed, so {name!r} cannot be set or deleted. "
            "Keep what you need in a variable of your own."
        )

    for method in ("__setattr__", "__delattr__"):
        setattr(cls, method, refuse)
    return cls
