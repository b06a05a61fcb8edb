"""Waits for a file that another program has open, as virus scanners and sync clients briefly do."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

_Result = TypeVar("_Result")

# Only Windows refuses access to a file for being open. Elsewhere, waiting would not help.
_OPEN_FILES_ARE_REFUSED = os.name == "nt"
_WAIT_SECONDS = 2.0
_PAUSE_SECONDS = 0.02
# A file that stays busy must not delay every autosaved move. So after a wait has failed, there
# is no other until an attempt succeeds, or none has been made for this long.
_FORGET_SECONDS = 60.0

_last_failures: dict[tuple[str, Path], float] = {}


def retry(
    action: Callable[[], _Result], verb: Literal["read", "replace", "remove"], path: Path
) -> _Result:
    """Calls `action`, which does `verb` to `path`, until it is allowed or the wait is over."""
    start = time.monotonic()
    failed_at = _last_failures.pop((verb, path), None)
    failed_lately = failed_at is not None and start - failed_at < _FORGET_SECONDS
    deadline = start if failed_lately else start + _WAIT_SECONDS
    while True:
        try:
            return action()
        except PermissionError as error:
            if not _OPEN_FILES_ARE_REFUSED or path.is_dir():
                raise
            if time.monotonic() >= deadline:
                _last_failures[verb, path] = time.monotonic()
                cause = "Access is denied, perhaps because another program has the file open"
                raise PermissionError(error.errno, cause, str(path)) from None
        time.sleep(_PAUSE_SECONDS)
