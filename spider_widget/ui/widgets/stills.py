"""Keeps a picture of each board in its notebook, for whoever opens that without its kernel.

Replacing a widget's own output would rebuild it under the player's hand. So each display of a board
gets a second output, which is kept current, and which a live board hides.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ipywidgets import Box, Widget, widget_serialization

from .notebook import running_shell

_VIEW = "application/vnd.jupyter.widget-view+json"
# In JupyterLab, a picture gives its board a second to appear, and hides "model not found".
_STYLE = (
    "<style>@keyframes sw-wait{from,to{height:0;overflow:hidden}}"
    ".lm-Widget .sw-still{animation:sw-wait 1s}"
    ".jp-OutputArea-child:has(.sw-still)+.jp-OutputArea-child:has(>.lm-Panel:last-child)"
    ":not(:has(>.lm-Panel:last-child>*)){display:none}</style>"
)
_of_board: dict[Widget, "Still"] = {}


class Still:
    def __init__(self, version: Callable[[], object], draw: Callable[[], tuple[str, str]]) -> None:
        """`draw` gives HTML and plain text. `version` gives a value that changes when they do."""
        self.name = f"sw-still-{secrets.token_hex(8)}"
        """Of its outputs, and their CSS class."""
        self._version, self._draw = version, draw
        self._shown: object = None

    def follow(self, board: Widget) -> None:
        _of_board[board] = self
        _watch_outputs(running_shell())

    def close(self, board: Widget) -> None:
        _of_board.pop(board, None)
        self._draw = lambda: ("", "")
        self.update(even_if_current=True)

    def show(self) -> None:
        """Adds an output to the running cell."""
        self._publish(update=False)

    def update(self, *, even_if_current: bool = False) -> None:
        if self._shown is not None and (even_if_current or self._shown != self._version()):
            self._publish(update=True)

    def _publish(self, *, update: bool) -> None:
        self._shown = self._version()
        html, text = self._draw()
        data = {
            "text/html": f'{_STYLE}<div class="sw-still {self.name}">{html}</div>',
            "text/plain": text,
        }
        running_shell().display_pub.publish(
            data, {"spider_widget": self.name}, transient={"display_id": self.name}, update=update
        )


def _watch_outputs(shell: Any) -> None:
    if not hasattr(getattr(shell, "display_pub", None), "register_hook"):
        return
    for way_out in (shell.display_pub, shell.displayhook):
        if hasattr(way_out, "register_hook"):
            way_out.unregister_hook(_on_output)
            way_out.register_hook(_on_output)
        elif _after_cell not in shell.events.callbacks["post_run_cell"]:
            # An older kernel, whose hooks do not see a cell's last value.
            shell.events.register("post_run_cell", _after_cell)


def will_follow() -> bool:
    """Whether the widget that is being formatted is a cell's last value, and gets a picture."""
    shell = running_shell()
    is_watched = hasattr(getattr(shell, "display_pub", None), "register_hook")
    return is_watched and bool(getattr(shell.displayhook, "msg", None))


def _stills_in(widget: object) -> Iterator[Still]:
    """Those of a board, or of the boards in a box or a tab."""
    if isinstance(widget, Widget) and widget.comm:
        if still := _of_board.get(widget):
            yield still
        for child in widget.children if isinstance(widget, Box) else ():
            yield from _stills_in(child)


def _on_output(message: dict[str, Any]) -> dict[str, Any]:
    """Leaves alone an output that has a name, which is its owner's to update."""
    content = message["content"]
    view = content.get("data", {}).get(_VIEW)
    if view and "display_id" not in (content.get("transient") or {}):
        with suppress(KeyError):  # the widget has been closed
            widget = widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)
            for still in _stills_in(widget):
                still.show()
                content["data"] = {_VIEW: view, "text/plain": ""}
    return message


def _after_cell(result: Any) -> None:
    for still in _stills_in(result and result.result):
        still.show()
