"""Names the temporary files of atomic writes, and removes those that killed writes left."""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\.spider-[0-9a-f]{8}\.tmp")
# A write takes seconds at most, so a file of this age has no writer, on this machine or another.
_STALE_SECONDS = 3600.0

_last_searches: dict[Path, float] = {}


def beside(path: Path) -> Path:
    return path.with_name(f".spider-{secrets.token_hex(4)}.tmp")


def remove_stale(just_written: Path) -> None:
    """Clears the folder of this file. A process lists each folder at most once an hour."""
    folder, now = just_written.parent, time.monotonic()
    if folder in _last_searches and now - _last_searches[folder] < _STALE_SECONDS:
        return
    _last_searches[folder] = now
    with suppress(OSError), os.scandir(folder) as entries:
        # Go by the folder's own clock: on a network drive it may differ from this machine's.
        oldest_live = just_written.stat().st_mtime - _STALE_SECONDS
        for entry in entries:
            with suppress(OSError):
                if _NAME.fullmatch(entry.name) and entry.stat().st_mtime < oldest_live:
                    Path(entry).unlink()
