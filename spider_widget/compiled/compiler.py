"""How functions are compiled, and how the machine code is cached."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from spider_widget.support.own_code import PACKAGE

from .loading import SHARED_CACHE

Array: TypeAlias = NDArray[Any]
Struct: TypeAlias = Any
"""One element of a structured array. Compiled code passes it by reference."""

# Numba compiles a function again for each constant, and each size of integer, that it is called
# with. This cast gives a value one fixed type, which avoids that and is free at run time.
plain_int = cast(Callable[[Any], int], np.int64)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compile_options(**speedups: bool) -> dict[str, Any]:
    """Options for `numba.njit`, with those of `speedups` that this version of Numba has.

    Numba does not document the speed-ups, so it may drop them. They never change a result.
    """
    # Compiled code allocates nothing, so it does not need Numba's runtime, whose reference
    # counting of arrays would otherwise take much of the time.
    speedups |= {"_nrt": False, "no_cfunc_wrapper": True}
    known = _known_options()
    return {"error_model": "numpy"} | {name: speedups[name] for name in speedups if name in known}


def _known_options() -> list[str]:
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return []
    return dir(CPUTargetOptions)


def _fingerprint(module: str) -> str:
    """A digest of every source file that the machine code for `module` can depend on."""
    digest = hashlib.sha256()
    for path in _sources(module):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _sources(module: str) -> list[Path]:
    """Machine code includes the functions and constants that it uses, which all lie in these."""
    folders = ["engine/rules", "compiled", *module.split(".")[1:2]]
    return [path for each in folders for path in sorted((PACKAGE / each).rglob("[!.]*.py"))]


def jit_inline(function: _Function) -> _Function:
    """Compiles a function that is inlined into its callers. Only compiled code may call it."""
    options = compile_options(no_cpython_wrapper=True, forceinline=True)
    return cast(_Function, numba.njit(**options)(function))


def jit_entry(function: _Function) -> _Function:
    """Compiles a function for Python to call. It releases the GIL, and is cached on disk."""
    # Numba checks its cache against the function's own file, and misses a change to a callee in
    # another. It names the cache's files after the function, so the fingerprint goes there.
    function.__qualname__ += "_" + _fingerprint(function.__module__ or "")
    options = compile_options() | {"nogil": True}
    try:
        dispatcher = numba.njit(cache=True, **options)(function)
        dispatcher._cache = _ForgivingCache(dispatcher._cache)  # noqa: SLF001 (guarded below)
        _copy_compiled(function, Path(dispatcher.stats.cache_path))
    except (RuntimeError, OSError, AttributeError):
        # No folder is writable, or this Numba keeps its cache another way. Each process then
        # compiles for itself.
        dispatcher = numba.njit(**options)(function)
    return cast(_Function, dispatcher)


def _copy_compiled(function: Callable[..., Any], cache: Path) -> None:
    """Numba passes over a cache that it cannot write, such as a shared installation's."""
    others = [Path(function.__code__.co_filename).with_name("__pycache__")]
    if shared := os.environ.get(SHARED_CACHE):
        others.insert(0, Path(shared, cache.name))
    for folder in others:
        with suppress(OSError):
            for file in folder.glob(f"*.{function.__qualname__}-*.nb[ic]"):
                if not (cache / file.name).exists():
                    shutil.copyfile(file, cache / file.name)


class _ForgivingCache:
    """Wraps a function's cache, so that a damaged file or a failed write only costs a compile."""

    def __init__(self, cache: Any) -> None:
        self._cache = cache
        self._load, self._save, self._clear = cache.load_overload, cache.save_overload, cache.flush

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, *arguments: Any, **options: Any) -> Any:
        with suppress(Exception):  # unpickling a damaged file can raise almost anything
            return self._load(*arguments, **options)
        return None

    def save_overload(self, *arguments: Any, **options: Any) -> None:
        # Saving reads the index first, so a damaged one must be cleared before a second try.
        # Clearing also keeps the index from naming a file that could not be written.
        for _ in range(2):
            with suppress(Exception):
                self._save(*arguments, **options)
                return
            with suppress(Exception):
                self._clear()


def reporting(callback: Callable[[], object]) -> AbstractContextManager[object]:
    """Calls back whenever this thread compiles a function, rather than finding it in the cache.

    It never calls back if this version of Numba does not report its compiling.
    """
    try:
        from numba.core.event import Listener, install_listener
    except ImportError:
        return nullcontext()
    thread = threading.current_thread()

    class CompileListener(Listener):
        def on_start(self, event: object) -> None:
            if threading.current_thread() is thread:
                callback()

        def on_end(self, event: object) -> None:
            pass

    listener = CompileListener()
    return cast(AbstractContextManager[object], install_listener("numba:compile", listener))
