"""Stores what a recorder has noted, and reads what its boards show of the journal."""

import threading
from typing import NamedTuple

from spider_widget.engine.game.store import GameStore
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import has_hand

from . import games, matching, player, stats, takeover
from .database import Database
from .recorder import Entry, Recorder
from .records import Deal, Record, Summary, has_same_moves, is_won, new_key, now
from .stats import Figures
from .storage import Found, Storage


class Shown(NamedTuple):
    """What the boards show of the journal. It was read at the last save."""

    earlier: Summary | None = None
    """An unfinished game to offer back."""
    seen: Deal | None = None
    """The deal on the board, if it is too late for that to count as a strict game."""
    figures: Figures | None = None
    """Once a person has won the game on the board."""


class Saver:
    """Call it without the game's lock, which it takes only for moments."""

    def __init__(self, recorder: Recorder, store: GameStore) -> None:
        self.shown = Shown()
        self._recorder = recorder
        self._store = store
        self._still = store.lock.still
        self._one_at_a_time = threading.RLock()
        self._unflushed: set[Deal] = set()
        self._figures_of: object = None

    @property
    def _storage(self) -> Storage:
        return self._recorder.storage

    @property
    def is_behind(self) -> bool:
        return self._recorder.is_behind or self._storage.main.is_behind

    def use(self, storage: Storage) -> None:
        """From now on, the game on the board and those after it go there."""
        if self._storage.file:
            self.save()
        with self._one_at_a_time, self._still:
            self._recorder.storage = storage
            self._recorder.entry.settled = None

    def save(self, *, patiently: bool = False) -> None:
        """Unless it is to wait `patiently`, it leaves a busy file for the next save."""
        recorder = self._recorder
        with self._one_at_a_time:
            with self._still:
                entry, left, notes = recorder.entry, recorder.left[:], recorder.notes[:]
            for each in (*left, entry):
                self._settle(each)
            self._store_the_table(entry)
            for note in notes:
                self._flush()
                note(self._storage)
            with self._still:
                del recorder.left[: len(left)], recorder.notes[: len(notes)]
            self._flush(patiently=patiently)
            if not self._catch_up(entry):
                self._settle(entry)
                self._flush()
            self.shown = Shown(self._earlier(entry), self._seen(entry), self._figures(entry))

    def _flush(self, *, patiently: bool = False) -> None:
        self._storage.main.flush(patiently=patiently)
        self._unflushed.clear()

    # Storing a game

    def _settle(self, entry: Entry) -> None:
        storage = self._storage
        with self._still:
            if not entry.is_behind:
                return
            record, before_hand, entry.before_hand = entry.record, entry.before_hand, None
            target = storage.main if storage.is_named or entry.is_kept else storage.memory
            if entry.home is storage.file is not target and entry.settled:
                # It only shows a game of the player's own journal, which code does not change.
                if record.history is entry.settled.history:
                    entry.settled = record
                    return
                record = self._detach(entry)
        if entry.home is not target or not entry.is_known:
            found = self._identify(entry, record, before_hand, target)
            if found is None:
                return
            record = found
        if entry.home in (target, None):
            self._write(entry, record, target)
        entry.settled = record

    def _identify(
        self, entry: Entry, record: Record, before_hand: History | None, target: Database
    ) -> Record | None:
        """Joins it to the known game that it is, or else readies `target` for it.

        Returns the record as it then is, or None if it only repeats a known game.
        """
        deal = Deal.of(record.history.origin)
        if deal in self._unflushed:
            self._flush()
        self._unflushed.add(deal)
        older, is_repeat = self._match(entry, record, before_hand or record.history, target)
        is_repeat &= before_hand is None and not entry.is_known
        stored, is_first = entry.stored, entry.stored is None
        if stored and not (older or is_repeat) and stored.home is not target:
            copy = stored.home.read(takeover.copy_games, "key = ?", record.key)
            target.write(takeover.paste_games, copy)
            entry.stored = Found(stored.record, target)
        is_redundant = older or is_repeat or entry.home is not (stored and stored.home)
        if stored and is_redundant and stored.home in (target, self._storage.memory):
            stored.home.write(games.withdraw, stored.record)
        entry.is_known |= bool(older or before_hand or entry.is_kept)
        if older:
            with self._still:
                entry.stored, entry.record = older, entry.record.continuing(older.record)
            return record.continuing(older.record)
        if is_repeat:
            entry.stored, entry.settled = None, record
            return None
        if is_first and record.strict and self._storage.has_seen(deal):
            with self._still:
                entry.record = entry.record._replace(strict="repeat")
            return record._replace(strict="repeat")
        return record

    def _match(
        self, entry: Entry, record: Record, line: History, target: Database
    ) -> tuple[Found | None, bool]:
        """The known game that it goes on from, and whether it is a repeat of any."""
        is_repeat = False
        with self._still:
            given_up = self._recorder.given_up - {entry.record.key}
        for each in dict.fromkeys((self._storage.main, target)) if line.length else ():
            found = each.read(matching.match, line, record.key, bool(record.win), given_up)
            is_repeat |= found.is_repeat
            is_wanted = found.key and not entry.is_copy and (each is target or found.is_repeat)
            if is_wanted and (older := each.read(games.load, found.key or "")):
                return Found(older, each), is_repeat
        return None, is_repeat

    def _write(self, entry: Entry, record: Record, target: Database) -> None:
        before = entry.stored.record if entry.stored else None
        if before and not entry.is_claimed and _has_same_state(before, record):
            after = record._replace(updated=before.updated)
            if _is_worth_writing(before, after):
                target.write(games.change, before, after)
                entry.stored = Found(after, target)
            return
        after = record._replace(updated=now(before.updated if before else 0))
        if before:
            target.write(games.change, before, after)
        else:
            target.write(games.add, after)
            if target is self._storage.memory:
                target.write(games.trim)
        entry.stored, entry.is_claimed = Found(after, target), False

    def _detach(self, entry: Entry) -> Record:
        """Makes it a game of its own. Call it with the lock."""
        entry.record = entry.record._replace(key=new_key(), strict=None, forfeited=False)
        entry.stored, entry.settled, entry.is_known = None, None, False
        return entry.record

    def _store_the_table(self, entry: Entry) -> None:
        recorder = self._recorder
        with self._still:
            if entry is not recorder.entry or not recorder.table_has_changed:
                return
            recorder.table_has_changed = False
            record, played = entry.record, self._store.history.played
            wound_back_to = played if played < record.history.played else None
            about = (
                record.key if record.history.length else None,
                record.history.origin,
                wound_back_to,
            )
            table = player.LastTable(*about, record.effort.hints > 0, recorder.wants_strict())
        if entry.is_real and (entry.home is self._storage.main or not record.history.length):
            self._storage.main.write(player.set_last_table, table)

    # Reading

    def _catch_up(self, entry: Entry) -> bool:
        """With what other boards have done to the game. Returns False if it now has no row."""
        if entry.is_taken or not (stored := entry.stored):
            return True
        before = stored.record
        row = stored.home.read(games.with_key, before.key, even_forgotten=True)
        with self._still:
            if row and row.updated != before.updated:
                # Two scripts may well play the same moves, and neither has the other's game.
                entry.is_taken = entry.is_kept or has_hand(entry.record.history.movers)
                if not entry.is_taken:
                    self._detach(entry)
                return entry.is_taken
            if row and not before.win and (hints := row.hints - before.effort.hints) > 0:
                was_settled = entry.settled == entry.record
                entry.stored = Found(before.helped(hints=hints), stored.home)
                entry.record = entry.record.helped(hints=hints)
                entry.settled = entry.record if was_settled else entry.settled
        return True

    def _earlier(self, entry: Entry) -> Summary | None:
        recorder, storage = self._recorder, self._storage
        with self._still:
            offer, record, is_chosen = recorder.offer, entry.record, self._store.is_chosen
        if not offer:
            return None
        if offer is not True:
            game = storage.summary(offer if isinstance(offer, str) else offer.record.key)
        elif not entry.is_real:
            game = None  # a lesson offers only a game that it has displaced
        else:
            deal = Deal.of(record.history.origin) if is_chosen or record.history.length else None
            game = storage.latest_unfinished(deal, but=record.key)
            if game and entry.is_known and game.updated < record.updated:
                game = None  # the board has the latest already
        if not (game and game.is_to_come_back_to and game.key != record.key):
            game = None
        with self._still:
            if recorder.offer is offer:
                recorder.offer = game.key if game else ""
        return game

    def _seen(self, entry: Entry) -> Deal | None:
        history = entry.record.history
        if history.length or not self._recorder.wants_strict():
            return None
        deal = Deal.of(history.origin)
        return deal if self._storage.has_seen(deal) else None

    def _figures(self, entry: Entry) -> Figures | None:
        """They take as long as the journal is large, so they are read once for each win."""
        record, main = entry.record, self._storage.main
        is_counted = entry.home is main or (entry.home is None and entry.is_real)
        if not (is_counted and is_won(record.history) and record.player == "person"):
            self._figures_of = None
            return None
        if self._figures_of != (record.key, record.win, main):
            self._figures_of = record.key, record.win, main
            return main.read(stats.figures, record.history.origin.suits, record.key)
        return self.shown.figures


def _has_same_state(before: Record, after: Record) -> bool:
    old, new = before.history, after.history
    is_same = old.played == new.played and old.length == new.length == old.turns_shared_with(new)
    return is_same and old.notes == new.notes and has_same_moves(before.line, after.line)


def _is_worth_writing(before: Record, after: Record) -> bool:
    """A page tells the time with each message, so the clock is written only as its second turns."""
    old, new = (before.win or before).effort, (after.win or after).effort
    is_later = int(new.seconds) > int(old.seconds)
    return is_later or old[1:] != new[1:] or before.forfeited != after.forfeited
