"""What a board needs from IPython, if it runs there: its cell, and the end of each."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple


def running_shell() -> Any:
    """None outside IPython, which is then not imported just to ask."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def after_each_cell(callback: Callable[[], None]) -> Callable[[], None]:
    """Calls back on the cell's own thread, before the kernel reports that it is idle.

    IPython does the same after any widget's message. Returns a function to undo this.
    """
    shell = running_shell()
    if shell is None:
        return lambda: None
    shell.events.register("post_execute", callback)
    return lambda: shell.events.unregister("post_execute", callback)


def is_one_persons_process() -> bool:
    """A server of many people may imitate `get_ipython`, but runs no real shell."""
    shells = sys.modules.get("IPython.core.interactiveshell")
    return shells is not None and isinstance(running_shell(), shells.InteractiveShell)


def is_unattended() -> bool:
    """Whether a program such as nbconvert runs the cell, and may save all that a board sends."""
    request = getattr(running_shell(), "parent_header", None) or {}
    return (request.get("content") or {}).get("allow_stdin") is False


class CellRun(NamedTuple):
    cell: str
    run: str


def running_cell() -> CellRun | None:
    """None if no cell is running, or if the host does not name its cells."""
    request = getattr(running_shell(), "parent_header", None) or {}
    metadata = request.get("metadata") or {}
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None
