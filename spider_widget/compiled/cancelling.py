"""How a search is cancelled, and how its caller learns that it waits for the compiler.

Both go with the thread's context, and not by arguments, which would be part of caches' keys.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.02
"""How often a waiting caller checks for a cancellation or a keyboard interrupt."""

cancel_event: ContextVar[threading.Event] = ContextVar("cancel_event", default=threading.Event())  # noqa: B039 (it is never set)
on_compile: ContextVar[Callable[[], object] | None] = ContextVar("on_compile", default=None)


@contextmanager
def cancellable(
    cancel: threading.Event, compiling: Callable[[], object] | None = None
) -> Iterator[None]:
    """Once `cancel` is set, a search within the block raises `CancelledError`.

    `compiling` is called in place of the printed notice, if the search must wait for the compiler.
    """
    tokens = cancel_event.set(cancel), on_compile.set(compiling)
    try:
        yield
    finally:
        cancel_event.reset(tokens[0])
        on_compile.reset(tokens[1])


def stop_if_cancelled() -> None:
    """Raises, so that nothing keeps the result of a search that was cut short."""
    if cancel_event.get().is_set():
        raise CancelledError
