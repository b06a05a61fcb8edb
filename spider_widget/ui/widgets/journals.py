"""Chooses the journals of a new board, by its `journal` argument and by who may be using it."""

import atexit
import os
import sys
import threading
from pathlib import Path
from typing import Literal, NamedTuple

from spider_widget.journal import games, places
from spider_widget.journal.database import Database, FileDatabase
from spider_widget.journal.storage import Storage
from spider_widget.support import files
from spider_widget.teach.session.progress import take_over_progress

from . import notebook

_kernel_memory = Database()
_marimo_session = threading.local()
_files: dict[tuple[Path, bool], FileDatabase] = {}
"""Boards share one for each file, so that what it could not yet write outlasts any of them."""
_has_one_person = False


class Kept(NamedTuple):
    storage: Storage
    settings: Database | None
    """They are the player's, and so stay in their own journal even if games go to another."""
    is_personal: bool
    is_default: bool


def for_board(journal: files.FileName | Literal[False] | None) -> Kept:
    """Raises `OSError` or `NotationError` for a named file that will not do."""
    memory, is_personal = _memory(), _is_personal()
    named = None if journal is None or journal is False else _named(journal)
    own = _own() if is_personal and journal is not False else None
    return Kept(Storage(memory, named or own, named is not None), own, is_personal, journal is None)


def note_one_person() -> None:
    """For a program of our own, which knows that it serves no visitors."""
    global _has_one_person
    _has_one_person = True


def _is_personal() -> bool:
    """Whether it is certain that this process is one person's own."""
    if _has_one_person:
        return True
    if (marimo := sys.modules.get("marimo")) and marimo.running_in_notebook():
        return bool(marimo.app_meta().mode == "edit")
    is_served = "VOILA_KERNEL_ID" in os.environ
    return notebook.is_one_persons_process() and not (is_served or notebook.is_unattended())


def _memory() -> Database:
    """That of the person who is making a board. If it is unclear who that is, a new one."""
    marimo = sys.modules.get("marimo")
    if marimo and marimo.running_in_notebook():  # which gives each visitor a thread
        own: Database = vars(_marimo_session).setdefault("memory", Database())
        return own
    return _kernel_memory if notebook.is_one_persons_process() else Database()


def _opened(path: Path, *, is_own: bool) -> FileDatabase:
    file = _files.setdefault((path, is_own), FileDatabase(path, is_own=is_own))
    take_over_progress(file, path.with_name(f"{path.stem}_progress.json"))
    return file


def _own() -> FileDatabase:
    own = _opened(places.own_path(), is_own=True)
    own.read(games.latest)  # which finds out whether it can be used
    places.take_over_old_games(own)
    for folder in places.old_example_folders():
        for name in ("my_progress.json", "spider_progress.json"):
            take_over_progress(own, folder / name)
    return own


def _named(name: files.FileName) -> FileDatabase:
    path = files.resolved(files.checked_name(name, "A journal"))
    files.check_folder(path)
    file = _opened(path, is_own=False)
    try:
        file.write_or_raise(lambda _: None)  # which makes it, or upgrades it
    except OSError:
        if not file.read_or_raise(games.latest):  # games that are there can still be looked at
            raise
    return file


@atexit.register
def flush() -> None:
    """A last try to write what is waiting."""
    for file in _files.values():
        if file.is_behind:
            file.flush(patiently=True)
