"""Keeps a picture of each board in its notebook, for whoever opens that without its kernel.

Replacing a widget's own output would rebuild it under the player's hand. So each display of a
board, or of a box of boards, gets a second output. That is kept current, and a live board hides it.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ipywidgets import Box, Widget, widget_serialization

from spider_widget.engine.render import picture, text_board
from spider_widget.engine.render.markup import image

from .notebook import running_shell

_VIEW = "application/vnd.jupyter.widget-view+json"
# In JupyterLab, a picture gives its board a second to appear, and hides "model not found".
_STYLE = (
    "<style>@keyframes sw-wait{from,to{height:0;overflow:hidden}}"
    ".lm-Widget .sw-still{animation:sw-wait 1s}"
    ".jp-OutputArea-child:has(.sw-still)+.jp-OutputArea-child:has(>.lm-Panel:last-child)"
    ":not(:has(>.lm-Panel:last-child>*)){display:none}</style>"
)


class Still(NamedTuple):
    name: str
    """The CSS class by which its board hides it."""
    scene: picture.Scene


_boards: dict[Widget, Callable[[], Still]] = {}
_outputs: dict[str, tuple[Widget, list[Still]]] = {}
"""By name: the widget that each stands for, and what it shows."""


def follow(board: Widget, still: Callable[[], Still]) -> None:
    _boards[board], shell = still, running_shell()
    if not _can_watch(shell):
        return
    events: dict[str, Callable[..., None]] = {"post_execute": update}
    for way_out in (shell.display_pub, shell.displayhook):
        if hasattr(way_out, "register_hook"):
            way_out.unregister_hook(_on_output)
            way_out.register_hook(_on_output)
        else:  # an older kernel, whose hooks do not see a cell's last value
            events["post_run_cell"] = _after_cell
    for event, callback in events.items():
        if callback not in shell.events.callbacks[event]:
            shell.events.register(event, callback)


def forget(board: Widget) -> None:
    _boards.pop(board, None)


def will_follow() -> bool:
    """Whether the widget that is being formatted is a cell's last value, and gets a picture."""
    shell = running_shell()
    return _can_watch(shell) and bool(getattr(shell.displayhook, "msg", None))


def update(*, also: str = "") -> None:
    """Renews those that are behind, and `also` those that have the still of that name."""
    for name, (widget, shown) in list(_outputs.items()):
        if shown != [*_stills_in(widget)] or any(still.name == also for still in shown):
            _publish(name, widget, is_update=True)
        if not widget.comm:
            _outputs.pop(name, None)


def _can_watch(shell: Any) -> bool:
    return hasattr(getattr(shell, "display_pub", None), "register_hook")


def _stills_in(widget: object) -> Iterator[Still]:
    if isinstance(widget, Widget) and widget.comm:
        if still := _boards.get(widget):
            yield still()
        for child in widget.children if isinstance(widget, Box) else ():
            yield from _stills_in(child)


def _show(widget: object) -> bool:
    """Adds an output to the running cell, if the widget has any board. Returns whether it did."""
    if has_a_board := any(_stills_in(widget)):
        _publish(secrets.token_hex(16), widget, is_update=False)
    return has_a_board


def _publish(name: str, widget: Widget, *, is_update: bool) -> None:
    stills = [*_stills_in(widget)]
    _outputs[name] = widget, stills
    pictures, texts = [], []
    for still, scene in stills:
        headline, words = scene.headline.into(scene.language), picture.spoken(scene)
        drawn = image(picture.draw(*scene), f"{headline}. {words}".strip())
        pictures.append(f'<div class="sw-still {still}">{drawn}</div>')
        texts += [headline, text_board.draw(scene.visible, scene.language), words]
    data = {"text/html": _STYLE + "".join(pictures), "text/plain": "\n".join(filter(None, texts))}
    running_shell().display_pub.publish(
        data, {"spider_widget": name}, transient={"display_id": name}, update=is_update
    )


def _on_output(message: dict[str, Any]) -> dict[str, Any]:
    """Leaves alone an output that has a name, which is its owner's to update."""
    content = message["content"]
    view = content.get("data", {}).get(_VIEW)
    if view and "display_id" not in (content.get("transient") or {}):
        with suppress(KeyError):  # the widget has been closed
            if _show(widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)):
                content["data"] = {_VIEW: view, "text/plain": ""}
    return message


def _after_cell(result: Any) -> None:
    _show(result and result.result)
