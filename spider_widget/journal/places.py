"""Where the player's own journal lies, and where older releases kept their things."""

import os
from pathlib import Path

from spider_widget.support import files

from . import connection, takeover
from .database import FileDatabase

VARIABLE = "SPIDER_WIDGET_JOURNAL"
_BROWSER_DRIVE = Path("/drive")


def own_path() -> Path:
    if named := os.environ.get(VARIABLE):
        return files.resolved(named)
    if connection.IN_BROWSER and _BROWSER_DRIVE.is_dir():  # nothing else outlasts a reload there
        return _BROWSER_DRIVE / "spider.db"
    from platformdirs import user_data_path

    return files.resolved(user_data_path("spider-widget", appauthor=False) / "spider.db")


def examples_folder() -> Path:
    """Where the command puts the example notebooks and the manual."""
    return Path.home() / "Spider Widget"


def old_example_folders() -> list[Path]:
    """The examples kept their games and stars beside them. The variable asks for a fresh start."""
    if os.environ.get(VARIABLE):
        return []
    folders = {examples_folder() / "examples", Path(), _BROWSER_DRIVE / "examples"}
    return sorted({x.resolve() for x in folders if os.path.exists(x / "01_play.ipynb")})  # noqa: PTH110 (it never raises)


def take_over_old_games(own: FileDatabase) -> None:
    for folder in old_example_folders():
        takeover.take_over(own, folder / "spider.db", takeover.read_journal)
