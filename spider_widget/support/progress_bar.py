"""The progress bar of the slow functions."""

import builtins
import sys
from typing import NoReturn

from tqdm import tqdm

if sys.platform == "emscripten":
    tqdm.monitor_interval = 0  # the monitor is a thread, and the browser's Python can start none


def progress_bar(total: int, unit: str, *, shown: bool) -> "tqdm[NoReturn]":
    """It is text, because a widget that has closed leaves an error behind when a page reloads."""
    # A notebook shows standard error in red.
    stream = sys.stdout if hasattr(builtins, "__IPYTHON__") else sys.stderr
    return tqdm(total=total, unit=unit, disable=not shown, leave=False, file=stream)
