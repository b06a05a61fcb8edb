"""The journals behind one board, and the questions that are asked of them together.

All of it may use the disk, so call it without a game's lock.
"""

from typing import NamedTuple

from spider_widget.engine.history.findings import Findings
from spider_widget.engine.history.history import History
from spider_widget.i18n.text import tr

from . import games, matching, mistakes
from .database import Database, FileDatabase
from .records import Deal, Record, Summary


class Found(NamedTuple):
    record: Record
    home: Database


class Storage(NamedTuple):
    memory: Database
    """It has the games that no file does."""
    file: FileDatabase | None = None
    is_named: bool = False
    """A file that was named takes every game. The player's own takes those that a hand plays."""

    @property
    def main(self) -> Database:
        """The one with the statistics and the stars."""
        return self.file or self.memory

    @property
    def databases(self) -> tuple[Database, ...]:
        return (self.file, self.memory) if self.file else (self.memory,)

    def home_of(self, key: str) -> Database:
        is_in_memory = self.memory.read(games.with_key, key, even_forgotten=True)
        return self.memory if is_in_memory else self.main

    def summary(self, key: str) -> Summary | None:
        return self.home_of(key).read(games.with_key, key)

    def find(self, key: str) -> Found:
        """Raises a `ValueError` if the game cannot be had."""
        home = self.home_of(key)
        if record := home.read(games.load, key):
            return Found(record, home)
        raise ValueError(home.problem or tr("That game is no longer kept."))

    def with_moves(self, history: History) -> Found | None:
        """The person's own game that stands where this one does, if there is one."""
        keys = (each.read(matching.with_moves, history) for each in self.databases)
        return next((self.find(key) for key in keys if key), None)

    def recent(self, limit: int) -> tuple[list[Summary], bool]:
        """Up to `limit` of the person's games and as many others, and whether there are more."""
        listed, has_more = [], False
        for yours in (True, False):
            found = [x.read(games.recent, limit + 1, yours=yours) for x in self.databases]
            newest = games.newest_first([game for each in found for game in each])
            listed += newest[:limit]
            has_more |= len(newest) > limit
        return games.newest_first(listed), has_more

    def last_if_unfinished(self) -> Summary | None:
        """The person's latest game, for one who comes back from the lessons."""
        last = self._newest([each.read(games.latest) for each in self.databases])
        return last if last and last.is_to_come_back_to else None

    def latest_unfinished(self, deal: Deal | None, but: str) -> Summary | None:
        return self._newest([x.read(games.latest_unfinished, deal, but) for x in self.databases])

    def _newest(self, found: list[Summary | None]) -> Summary | None:
        return next(iter(games.newest_first(list(filter(None, found)))), None)

    def has_seen(self, deal: Deal) -> bool:
        return any(each.read(games.has_seen, deal) for each in self.databases)

    def analysed(self, limit: int = -1) -> list[Summary]:
        return [x for each in self.databases for x in each.read(mistakes.analysed, limit).values()]

    def note_findings(self, history: History, found: Findings) -> None:
        """For games that may be on any board, or on none."""
        for each in self.databases:
            if each.read(mistakes.are_wanted, history):
                each.write(mistakes.note_findings, history, found)
