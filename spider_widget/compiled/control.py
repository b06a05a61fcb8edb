"""Lets a caller cancel a running search, and learn that it is waiting for the compiler."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from dataclasses import dataclass, field

from spider_widget.engine.core.frozen import read_only

POLL_SECONDS = 0.02
"""How often a waiting caller checks for a cancellation or a keyboard interrupt."""

cancel_event: ContextVar[threading.Event] = ContextVar("cancel_event", default=threading.Event())  # noqa: B039 (it is never set)
"""That of the running job. Cached searches read it here, since it must be no part of their keys."""


def stop_if_cancelled() -> None:
    """Raises, so that no cache keeps the result of a search that was cut short."""
    if cancel_event.get().is_set():
        raise CancelledError


def _print_notice() -> None:
    print("Compiling the solver. This takes about ten seconds, the first time only.", flush=True)


@read_only
@dataclass(frozen=True, slots=True)
class SearchControl:
    """Setting `cancel` ends the search as if its time had run out.

    `on_compile` is called at most once, in the caller's thread, if the search must wait for the
    compiler.
    """

    cancel: threading.Event = field(default_factory=threading.Event)
    on_compile: Callable[[], object] = _print_notice
