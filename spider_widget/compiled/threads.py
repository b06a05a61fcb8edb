"""Spreads searches over the cores. Compiled code releases the GIL, so threads are enough."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from spider_widget.support import threads

from .cancelling import POLL_SECONDS, cancellable, stop_if_cancelled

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
    """Gives the results in order. Leaving the block cancels the work that is left."""
    cancel, waiting = threading.Event(), deque((item, Future[_Result]()) for item in items)
    results = [future for _, future in waiting]

    def serve() -> None:
        with suppress(IndexError), cancellable(cancel):
            while True:
                item, future = waiting.popleft()
                if future.set_running_or_notify_cancel():
                    threads.settle(future, partial(work, item))

    # An executor's threads would keep a kernel from restarting until all the work was done.
    for _ in range(min(core_count(), _MOST_THREADS)):
        if not threads.try_to_start(serve, "spider-search", daemon=True):
            serve()
    try:
        yield map(_result_of, results)
    finally:
        cancel.set()
        wait([each for each in results if not each.cancel()])


def _result_of(future: Future[_Result]) -> _Result:
    while not future.done():  # on Windows, an interrupt does not end a wait
        stop_if_cancelled()
        wait([future], POLL_SECONDS)
    return future.result()
