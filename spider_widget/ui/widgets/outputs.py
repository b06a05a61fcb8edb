"""Keeps the still picture in a board's outputs current, for readers with no kernel."""

import secrets
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from .notebook import running_shell

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""An output's data and metadata, by MIME type."""

_VIEW = "application/vnd.jupyter.widget-view+json"
_of_model: "WeakValueDictionary[str, Outputs]" = WeakValueDictionary()


class Outputs:
    """IPython displays a board as it does any widget. Each output is only given a name on its way.

    Replacing an output would rebuild a live board under the player's hand, so the pictures are kept
    current only until a page is heard from.
    """

    def __init__(self, bundle: Callable[[], Bundle], revision: Callable[[], int]) -> None:
        self._bundle = bundle
        self._revision = revision
        self._shown: dict[str, int] = {}
        """The revision in each output, by its name."""
        self._is_live = False

    def expect(self, model_id: str) -> None:
        """The board is being formatted, perhaps for an output."""
        shell = running_shell()
        publisher = getattr(shell, "display_pub", None)
        if self._is_live or not hasattr(publisher, "register_hook"):
            return
        _of_model[model_id] = self
        shell.display_pub.unregister_hook(_named)
        shell.display_pub.register_hook(_named)
        # A cell's last value goes out another way, in a message that the kernel has just begun.
        if result := getattr(shell.displayhook, "msg", None):
            self.name(result)

    def name(self, message: dict[str, Any]) -> None:
        """Leaves alone an output that has a name already, which is its owner's to update."""
        transient = message["content"].get("transient") or {}
        if not self._is_live and "display_id" not in transient:
            name = secrets.token_hex(16)
            message["content"]["transient"] = {**transient, "display_id": name}
            self._shown[name] = self._revision()

    def note_live_page(self) -> None:
        self._is_live, self._shown = True, {}

    def update(self) -> None:
        revision = self._revision()
        if behind := [name for name, shown in self._shown.items() if shown != revision]:
            data, metadata = self._bundle()
            self._shown = dict.fromkeys(self._shown, revision)
            for name in behind:
                running_shell().display_pub.publish(
                    data, metadata, transient={"display_id": name}, update=True
                )


def _named(message: dict[str, Any]) -> dict[str, Any]:
    view = message["content"].get("data", {}).get(_VIEW, {})
    if outputs := _of_model.get(view.get("model_id")):
        outputs.name(message)
    return message
