"""Loads compiled code on first use, by importing a module and calling its `warm_up` function.

That happens in a separate thread, because the compiler cannot be interrupted. If a caller stops
waiting, the thread keeps running, and later callers use its result.
"""

import threading
from concurrent.futures import wait
from importlib import import_module
from importlib.util import find_spec

from spider_widget.i18n.text import tr
from spider_widget.support import extras, threads

from .cancelling import POLL_SECONDS, cancellable, on_compile, stop_if_cancelled

COMPILING = tr("Compiling. That can take half a minute, the first time only.")
SHARED_CACHE = "SPIDER_WIDGET_SHARED_CACHE"
"""The variable that tells a bot's process where the teacher's compiled code is."""


def is_installed() -> bool:
    """Whether Numba is installed. This does not import it."""
    return find_spec("numba") is not None


class _Load:
    def __init__(self, module: str) -> None:
        self._module = module
        self.compiling = threading.Event()
        self.outcome = threads.submit(self._run, "spider-compiler")

    def _run(self) -> None:
        from . import compiler

        # Later callers need the result, so the first one must not cancel it.
        with cancellable(threading.Event()), compiler.reporting(self.compiling.set):
            import_module(self._module).warm_up()

    def has_failed(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is not None


_lock = threading.Lock()
_loads: dict[str, _Load] = {}


def _current_load(feature: str, module: str) -> _Load:
    with _lock:
        if module not in _loads or _loads[module].has_failed():
            if not is_installed():
                raise extras.missing(feature, "Numba", "solver")
            _loads[module] = _Load(module)
        return _loads[module]


def is_ready(module: str) -> bool:
    """Whether `module` has been loaded. This neither waits nor starts to load it."""
    load = _loads.get(module)
    return load is not None and load.outcome.done() and not load.has_failed()


def is_loading() -> bool:
    """Whether any module is being compiled or loaded now."""
    return any(not load.outcome.done() for load in list(_loads.values()))


def wait_until_ready(feature: str, module: str) -> None:
    """Returns once `module` is ready for use. Without Numba, the error names `feature`."""
    load = _current_load(feature, module)
    told = False
    while not wait([load.outcome], POLL_SECONDS).done:
        stop_if_cancelled()
        if load.compiling.is_set() and not told:
            told = True
            (on_compile.get() or _print_notice)()
    load.outcome.result()


def _print_notice() -> None:
    print(COMPILING.afresh(), flush=True)
