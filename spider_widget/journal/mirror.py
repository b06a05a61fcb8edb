"""A journal's rows in memory, so that a board can read them without waiting for the disk."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from spider_widget.engine.disk.files import stamp

from . import table
from .lines import DivergedError
from .records import Record
from .table import StoredGame


class Edit(NamedTuple):
    record: Record | None
    """None removes the game."""
    seen: float | None
    """When the row that it replaces was updated."""


class _Contents(NamedTuple):
    stamp: object
    games: Mapping[str, StoredGame]


class Mirror:
    """It needs no lock: its contents are replaced whole, with the stamp of the file they match.

    `refresh` and `write` use the disk, and raise `OSError` or `NotationError`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.removed: dict[str, int] = {}
        """The ids, by key, of the games that have gone from the file."""
        self._contents = _Contents(object(), {})

    @property
    def games(self) -> Mapping[str, StoredGame]:
        return self._contents.games

    def refresh(self, wait: float) -> None:
        if stamp(self.path) != self._contents.stamp:
            with self._opened(wait, write=False):
                pass

    def write(self, edits: Mapping[str, Edit], wait: float) -> tuple[list[str], list[str]]:
        """Writes all or nothing. Returns the keys that were stored, and those that diverged."""
        stored, diverged = [], []
        with self._opened(wait, write=True) as rows:
            games = dict(self.games)
            for key, (record, seen) in edits.items():
                try:
                    if record is None:
                        rows.remove(key, seen)
                    elif rows.put(record, seen, self.removed.get(key)):
                        stored.append(key)
                except DivergedError:
                    diverged.append(key)
                if game := rows.with_key(key):
                    games[key] = game
                else:
                    games.pop(key, None)
        self._take(_Contents(stamp(self.path), games))
        return stored, diverged

    @contextmanager
    def _opened(self, wait: float, *, write: bool) -> Iterator[table.Table]:
        with table.opened(self.path, write=write, wait=wait) as rows:
            if (now := stamp(self.path)) != self._contents.stamp:
                rows.check()
                self._take(_Contents(now, rows.games()))
            yield rows

    def _take(self, contents: _Contents) -> None:
        before, self._contents = self.games, contents
        if contents.stamp is not None:  # a file that was moved away has had no game removed
            gone = {key: before[key].id for key in before.keys() - contents.games.keys()}
            self.removed = {
                key: game_id
                for key, game_id in (self.removed | gone).items()
                if key not in contents.games
            }


_mirrors: WeakValueDictionary[Path, Mirror] = WeakValueDictionary()


def mirror_of(path: Path) -> Mirror:
    """The boards that use one file share one."""
    return _mirrors.setdefault(path, Mirror(path))
