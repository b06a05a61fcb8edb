"""Lets a caller cancel a running search, and learn that it is waiting for the compiler."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from spider_widget.engine.core.frozen import read_only

POLL_SECONDS = 0.02
"""How often a waiting caller checks for a cancellation or a keyboard interrupt."""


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
