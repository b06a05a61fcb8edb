"""What a board needs from IPython, if it runs there: its cell, the end of each, and its outputs."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""An output's data and metadata, by MIME type."""


def _shell() -> Any:
    """None outside IPython, which is then not imported just to ask."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def after_each_cell(callback: Callable[[], None]) -> Callable[[], None]:
    """Calls back on the cell's own thread, before the kernel reports that it is idle.

    IPython does the same after any widget's message. Returns a function to undo this.
    """
    shell = _shell()
    if shell is None:
        return lambda: None
    shell.events.register("post_execute", callback)
    return lambda: shell.events.unregister("post_execute", callback)


def is_one_persons_process() -> bool:
    """A server of many people may imitate `get_ipython`, but runs no real shell."""
    shells = sys.modules.get("IPython.core.interactiveshell")
    return shells is not None and isinstance(_shell(), shells.InteractiveShell)


class CellRun(NamedTuple):
    cell: str
    run: str


def running_cell() -> CellRun | None:
    """None if no cell is running, or if the host does not name its cells."""
    request = getattr(_shell(), "parent_header", None) or {}
    metadata = request.get("metadata") or {}
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None


class Outputs:
    """The places where a board is displayed.

    Each holds a still picture, for readers with no kernel. Replacing that would rebuild a live
    board under the player's hand, so it is kept current only until a page is heard from.
    """

    def __init__(self, bundle: Callable[[], Bundle]) -> None:
        self._bundle = bundle
        self._handles: list[tuple[Any, int]] = []
        self._is_live = False

    def show(self, revision: int) -> None:
        from IPython.display import display

        data, metadata = self._bundle()
        handle = display(data, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        if handle and not self._is_live:
            self._handles.append((handle, revision))

    def note_live_page(self) -> None:
        self._is_live, self._handles = True, []

    def update(self, revision: int) -> None:
        if behind := [handle for handle, shown in self._handles if shown != revision]:
            data, metadata = self._bundle()
            self._handles = [(handle, revision) for handle, _ in self._handles]
            for handle in behind:
                handle.update(data, metadata=metadata, raw=True)
