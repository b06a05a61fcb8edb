"""Numba's decorator, with a type that lets mypy check the calls of a compiled function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def njit(**options: bool | str) -> Callable[[_Function], _Function]:
    return cast(Callable[[_Function], _Function], numba.njit(**options))
