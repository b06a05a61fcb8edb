"""Spreads searches over the cores. Compiled code releases the GIL, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from .cancelling import POLL_SECONDS, cancel_event, stop_if_cancelled

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_THREADS = 4  # each search has its own memory, and their Python parts take turns


def core_count() -> int:
    """Of the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def side_by_side(
    work: Callable[[_Item], _Result], items: Iterable[_Item]
) -> Iterator[Iterator[_Result]]:
    """Gives the results in order. Leaving the block sets the `cancel_event` of the work left."""
    cancel, count = threading.Event(), min(core_count(), _MOST_THREADS)
    threads = ThreadPoolExecutor(count, initializer=cancel_event.set, initargs=(cancel,))
    try:
        yield map(_result_of, [threads.submit(work, item) for item in items])
    finally:
        cancel.set()
        threads.shutdown(cancel_futures=True)


def _result_of(future: Future[_Result]) -> _Result:
    while not future.done():  # on Windows, an interrupt does not end a wait
        stop_if_cancelled()
        wait([future], POLL_SECONDS)
    return future.result()
