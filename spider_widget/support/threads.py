"""The one place that starts threads. Some hosts, such as Pyodide, cannot start any."""

import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

_T = TypeVar("_T")


def try_to_start(work: Callable[[], object], name: str, *, daemon: bool) -> bool:
    """Runs `work` in a new thread. Returns False, having done nothing, if there are no threads."""
    # Some kernels keep the running cell in a context variable, and cannot send without it.
    context = contextvars.copy_context()
    thread = threading.Thread(target=context.run, args=[work], name=name, daemon=daemon)
    try:
        thread.start()
    except RuntimeError:
        return False
    return True


def submit(work: Callable[[], _T], name: str) -> Future[_T]:
    """Runs `work` in a thread that Python waits for at exit, or at once if there are no threads."""
    outcome: Future[_T] = Future()
    if not try_to_start(partial(settle, outcome, work), name, daemon=False):
        settle(outcome, work)
    return outcome


def settle(outcome: Future[_T], work: Callable[[], _T]) -> None:
    try:
        outcome.set_result(work())
    except BaseException as error:  # noqa: BLE001 (whoever asks for the result gets it)
        outcome.set_exception(error)
