"""Loads the compiled search on first use.

That happens in a thread of its own, because the compiler cannot be interrupted. A caller who gives
up waiting leaves it running, and the next one finds the work done.
"""

import threading
from concurrent.futures import Future, wait
from importlib.util import find_spec

from ..engine import extras
from .watch import POLL_SECONDS, Watch


def is_installed() -> bool:
    """Whether Numba is there. This does not import it."""
    return find_spec("numba") is not None


class _Load:
    def __init__(self) -> None:
        self.compiling = threading.Event()
        self.outcome: Future[None] = Future()
        threading.Thread(target=self._run, name="spider-compiler", daemon=False).start()

    def _run(self) -> None:
        try:
            from . import compiler, search

            with compiler.reporting(self.compiling.set):
                search.warm_up()
        except BaseException as error:  # noqa: BLE001 (the waiting caller raises it)
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(None)

    def has_failed(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is not None


_lock = threading.Lock()
_load: _Load | None = None


def _current_load(feature: str) -> _Load:
    global _load
    with _lock:
        if _load is None or _load.has_failed():
            if not is_installed():
                raise extras.missing(feature, "Numba", "solver")
            _load = _Load()
        return _load


def wait_until_ready(feature: str, watch: Watch) -> bool:
    """Returns True once `search` is ready for use, or False if the wait is cancelled."""
    load = _current_load(feature)
    told = False
    while not wait([load.outcome], POLL_SECONDS).done:
        if watch.cancel.is_set():
            return False
        if load.compiling.is_set() and not told:
            told = True
            watch.on_compile()
    load.outcome.result()
    return True
