"""Reads files up to a limit, and writes them whole or not at all."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

FileName = str | os.PathLike[str]


def resolved(name: FileName) -> Path:
    """The real file behind `name`, which a later change of directory does not move."""
    return Path(name).expanduser().resolve()


def read(name: FileName, limit: int) -> bytes:
    """At most one byte more than `limit`: enough to tell that a file is too large."""
    with resolved(name).open("rb") as file:
        return file.read(limit + 1)


def write(name: FileName, text: str) -> None:
    """Whenever the process dies, the file is left with its old contents or its new."""
    path = resolved(name)
    draft = path.with_name(f".spider-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        with suppress(OSError):
            draft.unlink()
