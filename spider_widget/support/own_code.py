"""Tells a user's own code from that of libraries, this one included."""

import os
import re
from pathlib import Path, PureWindowsPath

PACKAGE = Path(__file__).parents[1]

_PYTHON = f"{Path(os.__file__).parent}{os.sep}"
_LIBRARIES = (_PYTHON, f"{PACKAGE}{os.sep}")
_INSTALLED = re.compile(r"^<frozen |[\\/](site|dist)-packages[\\/]")
_CELL = re.compile(r"ipykernel_\d+[\\/]|^<ipython-input-|__marimo__cell")


def is_own(file: str) -> bool:
    return not file.startswith(_LIBRARIES) and not _INSTALLED.search(file)


def is_standard(file: str) -> bool:
    """Whether it is of Python's standard library, apart from what imports modules."""
    if file.startswith("<frozen "):
        return "importlib" not in file
    return file.startswith(_PYTHON) and not _INSTALLED.search(file)


def place_in_words(file: str, line: int | None, function: str) -> str:
    # A Windows path is split at either kind of slash.
    name = "a cell" if _CELL.search(file) else PureWindowsPath(file).name
    inside = "" if function.startswith("<") else f", in {function}"
    return f"{name}, line {line}{inside}"
