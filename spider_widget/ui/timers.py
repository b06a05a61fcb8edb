"""Calls a function later, in any host."""

import asyncio
import threading
from collections.abc import Callable


def call_later(seconds: float, callback: Callable[[], None]) -> None:
    """A thread fires even while a cell blocks the event loop, but Pyodide cannot start one."""
    timer = threading.Timer(seconds, callback)
    timer.daemon = True
    try:
        timer.start()
    except RuntimeError:
        asyncio.get_event_loop().call_later(seconds, callback)
