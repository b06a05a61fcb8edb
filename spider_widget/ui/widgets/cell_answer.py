"""A line under the cell that tried a scripting lesson, as its board may be out of sight."""

import secrets
from collections.abc import Callable

from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import tr
from spider_widget.ui.protocol.shapes import Snapshot

from .notebook import running_shell

_PLAYING = tr("The bot is playing on the board…")


class CellAnswer:
    def __init__(self, language: Callable[[], Language]) -> None:
        self._language = language
        self._name: str | None = None
        """Of the output, until it has its last words."""
        self._shown = ""

    def show(self, snapshot: Snapshot) -> None:
        """Call it as the cell ends."""
        self._name, self._shown = secrets.token_hex(16), ""
        self.update(snapshot)

    @property
    def is_open(self) -> bool:
        return self._name is not None

    def update(self, snapshot: Snapshot) -> None:
        name, lesson, shell = self._name, snapshot["lesson"], running_shell()
        if not (name and lesson and shell):
            self._name = None
            return
        notice, lines = lesson["notice"], [snapshot["remark"] or ""]
        if notice:
            lines += [f"{notice['title']} {'★' * notice.get('stars', 0)}".strip(), notice["text"]]
        if not snapshot["playback"]:
            self._name = None
        elif not notice:
            lines.append(_PLAYING.into(self._language()))
        text = "\n".join(filter(None, lines))
        if text and text != self._shown:
            is_update, self._shown = bool(self._shown), text
            shell.display_pub.publish(
                {"text/plain": text}, {}, transient={"display_id": name}, update=is_update
            )
