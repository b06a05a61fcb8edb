"""The games that are remembered with no file."""

import threading

from spider_widget.engine.game.history import Origin

from .lines import Line, may_replace
from .records import Record, Summary

CAPACITY = 50


class Memory:
    """One person's latest games, whole, and summaries of the older ones for the statistics.

    The recorders of several games share it, each under its own game's lock, so it has a lock too.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._records: dict[str, Record] = {}  # the one changed longest ago comes first
        self._forgotten: dict[str, Summary] = {}

    def get(self, key: str) -> Record | None:
        return self._records.get(key)

    def put(self, record: Record, seen: float | None) -> bool:
        """Stores it as the successor of the version that was updated at `seen`.

        If another version has come between, `may_replace` decides. Returns whether it was stored.
        """
        with self._lock:
            stored = self._records.get(record.key)
            is_news = stored is not None and stored.updated != seen
            if stored and is_news and not may_replace(Line.of(record), Line.of(stored)):
                return False
            self._records.pop(record.key, None)
            self._forgotten.pop(record.key, None)
            self._records[record.key] = record
            if len(self._records) > CAPACITY:
                oldest = self._records.pop(next(iter(self._records)))
                self._forgotten[oldest.key] = oldest.summary()
            return True

    def remove(self, key: str, seen: float | None) -> None:
        """Does nothing if another recorder has changed the record since `seen`."""
        with self._lock:
            if key in self._records and self._records[key].updated == seen:
                del self._records[key]
            self._forgotten.pop(key, None)

    def records(self, origin: Origin | None = None) -> list[Record]:
        """All the whole games, or those of one deal."""
        with self._lock:
            return [r for r in self._records.values() if origin in (None, r.history.origin)]

    def forgotten(self) -> list[Summary]:
        with self._lock:
            return list(self._forgotten.values())
