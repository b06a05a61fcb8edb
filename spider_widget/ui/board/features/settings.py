"""Keeps the player's settings in their own journal."""

from typing import get_args

from spider_widget.i18n import languages
from spider_widget.journal import player
from spider_widget.journal.database import Database
from spider_widget.ui.board.presenter import BoardFeature, Presenter
from spider_widget.ui.protocol.shapes import Setting
from spider_widget.ui.runtime.feature import Later, command, later


def remembered(journal: Database | None) -> dict[str, object]:
    """Those that this release knows. It uses the disk."""
    settings = journal.read(player.settings) if journal else {}
    return {name: value for name, value in settings.items() if _is_valid(name, value)}


def _is_valid(name: str, value: object) -> bool:
    if name == "theme":
        return value in ("auto", "light", "dark")
    if name == "language":
        return isinstance(value, str) and value in languages.known()
    return name in get_args(Setting) and isinstance(value, bool)


class Settings(BoardFeature):
    """The page sets the options itself. Without a journal, only its browser remembers them."""

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._journal: Database | None = None
        self._is_personal = False

    def keep_in(self, journal: Database | None, kept: dict[str, object], is_personal: bool) -> None:
        """Where the process `is_personal`, cells' words follow the language."""
        self._journal, self.board.settings, self._is_personal = journal, kept, is_personal

    @command(may_be_stale=True, moves_cards=False, anywhere=True)
    def remember(self, name: Setting, value: str | bool, is_choice: bool) -> Later:
        """One that is no choice is what the browser remembers, which overrules nothing."""
        if not _is_valid(name, value):
            raise ValueError(f"The board sent a value that {name} cannot have.")
        if name == "language" and self._is_personal and self.board.hooks.language().tag == value:
            languages.follow(self.board.hooks.language())
        journal = None if self.board.is_for_show else self._journal

        def write() -> None:
            if journal:
                journal.write(player.set_setting, name, value, replace=is_choice)
                journal.flush()

        def tell(_: None) -> None:
            if is_choice and self._journal:
                self.board.settings[name] = value

        return later(write, tell)
