"""How functions are compiled, and how the machine code is cached."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it by reference."""

# Numba compiles a function again for each constant, and each size of integer, that it is called
# with. These make a value plain, which spares that and costs nothing at run time.
plain_int = cast(Callable[[Any], int], np.int64)
plain_bool = cast(Callable[[bool], bool], np.bool_)

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it can do without Numba's runtime, whose counting of
# references to arrays would otherwise take much of the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _fingerprint(*others: Path) -> str:
    """A digest of the sources in this folder, and in any others."""
    folders = {Path(__file__).parent, *others}
    sources = sorted(path for folder in folders for path in folder.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def inner(function: _Function) -> _Function:
    """Compiles a function that only compiled code may call."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(**options)(function))


def entry(function: _Function) -> _Function:
    """Compiles a function for Python to call. It releases the GIL, and is cached on disk."""
    # Numba checks its cache against the function's own file, and misses a change to a callee in
    # another. It names the cache's files after the function, so this name covers every source
    # in its package and in this one.
    function.__qualname__ += f"_{_fingerprint(Path(function.__code__.co_filename).parent)}"
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable, so each process compiles for itself
        dispatcher.enable_caching()
    return cast(_Function, dispatcher)


class _Listener(event.Listener):
    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback, self._thread = callback, threading.current_thread()

    def on_start(self, event: object) -> None:
        if threading.current_thread() is self._thread:
            self._callback()

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def reporting(callback: Callable[[], object]) -> Iterator[None]:
    """Calls back whenever this thread compiles a function, rather than finding it in the cache."""
    with event.install_listener("numba:compile", _Listener(callback)):
        yield
