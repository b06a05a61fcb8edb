"""Follows all that is played in one `Game`. docs/reference/journal.md has the rules."""

from collections.abc import Callable
from dataclasses import dataclass

from spider_widget.engine.game.store import GameStore
from spider_widget.engine.history.changes import PLAY, SEEK, Change
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import PERSONS, Actor, player_of

from . import games
from .database import Database
from .records import Deal, Effort, Record, is_lost, is_strict, is_won
from .storage import Found, Storage

_LONGEST_CLOCK = 10**9
_HAND = Actor.HAND


@dataclass(eq=False)
class Entry:
    """One game, from when it comes onto a board until the saver has stored the last of it."""

    record: Record
    is_real: bool = True
    """A lesson is not, and is never stored."""
    is_copy: bool = False
    is_kept: bool = False
    """Whether a hand has played it, so that the player's own journal takes it."""
    is_claimed: bool = False
    """Whether it has been resumed, and any other board that has it is yet to be told."""
    before_hand: History | None = None
    """As code had left it when a hand first moved. That tells which known game it is, if any."""

    # The saver sets the rest.
    settled: Record | None = None
    """The record, when the saver last dealt with it."""
    stored: Found | None = None
    """Its row, when that was last read or written."""
    is_known: bool = False
    """Whether it is beyond doubt which game this is."""
    is_taken: bool = False
    """Whether another board has taken it up since. Nothing more of it is stored from here."""

    @property
    def home(self) -> Database | None:
        return self.stored.home if self.stored else None

    @property
    def is_behind(self) -> bool:
        is_wanted = self.is_real and not self.is_taken and self.record.history.length > 0
        return is_wanted and self.record != self.settled


class Recorder:
    """Call it only with the game's lock held, and pass it each of the game's changes.

    It never uses the disk: it only notes what its `Saver` is to store.
    """

    def __init__(
        self,
        store: GameStore,
        storage: Storage,
        is_real_game: Callable[[], bool],
        wants_strict: Callable[[], bool],
        may_keep: Callable[[], bool],
    ) -> None:
        """`may_keep` tells whether what a hand does may go into the player's own journal."""
        self.storage = storage
        self.wants_strict = wants_strict
        self.left: list[Entry] = []
        """The games that have left the board since the last save."""
        self.notes: list[Callable[[Storage], object]] = []
        """The other changes that wait for it."""
        self.given_up: set[str] = set()
        """The keys of games that were left. Code that plays their moves again begins another."""
        self.table_has_changed = False
        self.offer: Entry | str | bool = True
        """The game to offer back, or its key. True asks for the latest, and "" is none found."""
        self.opened_with: History | None = None
        """The moves that the game came with, until it changes."""
        self._store = store
        self._is_real_game = is_real_game
        self._may_keep = may_keep
        self._resumed: Entry | None = None
        self.entry = self._begin()

    @property
    def record(self) -> Record:
        return self.entry.record

    @property
    def is_strict(self) -> bool:
        """Whether the board must give no help. A game becomes a strict one with its first move."""
        record = self.record
        if not record.history.length:
            return self.entry.is_real and self.wants_strict()
        if not is_strict(record):
            return False
        # Going back into one that is over is no strict game.
        now = self._store.history
        if record.win:
            return is_won(now)
        return now.played == record.history.played or not is_lost(record.history)

    @property
    def is_behind(self) -> bool:
        return bool(self.left or self.notes or self.table_has_changed or self.entry.is_behind)

    # What happens beside the moves

    def note_clock(self, seconds: object) -> None:
        """Takes a page's clock, if that is a number and is ahead."""
        effort = self.record.effort
        if isinstance(seconds, int | float) and effort.seconds < seconds < _LONGEST_CLOCK:
            self.entry.record = self.record._replace(effort=effort._replace(seconds=float(seconds)))

    def note_help(self, key: str | None = None) -> None:
        """Counts a hint against the game on the board, or the past game with that key."""
        entry = self.entry
        if (key := key or entry.record.key) != entry.record.key or entry.is_taken:
            self.notes.append(lambda storage: storage.home_of(key).write(games.note_help, key))
            return
        entry.record = entry.record.helped(hints=1)
        self._note_hand(is_move=False)
        if entry.is_real and not entry.record.history.length:
            deal, may_keep = Deal.of(entry.record.history.origin), self._may_keep()
            self.notes.append(
                lambda x: (x.main if may_keep else x.memory).write(games.note_seen, deal)
            )

    def keep(self) -> None:
        """For a game that a hand has put on the table with moves that are not its own."""
        self._note_hand(is_move=True)
        self.entry.is_known = True

    def resume(self, found: Found) -> None:
        """Puts that game on the board, and takes it from any other."""
        record, is_in_file = found.record, found.home is self.storage.file
        self._resumed = Entry(record, stored=found, is_known=True, is_claimed=True)
        self._resumed.is_kept = is_in_file
        self._store.replace(record.history)
        self.given_up.discard(record.key)
        self.offer = False

    # The game's changes

    def on_change(self, change: Change) -> None:
        is_by_hand, self.opened_with = change.author.actor is _HAND, None
        if change.kind is PLAY:
            self._on_play(change)
        elif change.kind is SEEK:
            self._on_seek(change)
        else:
            if is_by_hand:
                self._note_hand(is_move=False)
            self._leave()
            self.entry = self._begin()
        if is_by_hand:
            self._note_hand(is_move=change.kind is PLAY)

    def _note_hand(self, *, is_move: bool) -> None:
        entry = self.entry
        if entry.is_real and not entry.is_taken and self._may_keep():
            self.table_has_changed = self.storage.file is not None
            if not entry.is_kept and (is_move or entry.home is self.storage.main):
                entry.is_kept, entry.settled = True, None

    def _on_seek(self, change: Change) -> None:
        """A replay winds the game back, and leaves the record ahead of it until it catches up."""
        record = self.record
        if change.after.played < record.history.played:
            if change.author.actor not in PERSONS or change.before.played < record.history.played:
                return
            record = record.helped(undos=1)
        self.entry.record = record.moved(change.after)

    def _on_play(self, change: Change) -> None:
        _, author, before, after, kept = change
        entry = self.entry
        if not before.length:
            if self.is_strict and after.is_own:
                entry.record = entry.record._replace(strict="counted")
        elif (
            after.movers is not before.movers
            or not kept == entry.record.history.played == before.length
        ):
            entry = self.entry = self._entry_for(change)
        if author.actor is _HAND:
            self.offer = False
            if entry.before_hand is None and not entry.is_kept:
                entry.before_hand = entry.record.history
        entry.record = entry.record.moved(after)

    def _entry_for(self, change: Change) -> Entry:
        """A game never changes its player, and loses moves only where a person took them back.

        Otherwise it stays as it stood, and the move begins another.
        """
        entry, before, after = self.entry, change.before, change.after
        record, player = entry.record, player_of(after.movers)
        was_wound_back = before.played < record.history.played
        is_by_a_person = change.author.actor in PERSONS
        if entry.is_taken:
            return entry
        if player == record.player and is_by_a_person and was_wound_back and record.win:
            entry.record = record.helped(undos=1)  # the win stands anyway, and must not count twice
            return entry
        may_replace = is_by_a_person or before.played == before.length
        if player == record.player and not was_wound_back and may_replace:
            return entry
        self._put_away()
        # One who takes back a computer's moves is in their own game again, which these moves find.
        start = before.cut(before.played if player != record.player else 0)
        effort = record.helped(undos=was_wound_back and is_by_a_person).effort
        if player == record.player:
            self.given_up.add(record.key)
        return Entry(Record.new(start, effort), entry.is_real)

    def _begin(self) -> Entry:
        history = self.opened_with = self._store.history
        entry, self._resumed = self._resumed, None
        return entry or Entry(
            Record.new(history, Effort()), self._is_real_game(), self._store.is_copy
        )

    def _put_away(self) -> None:
        self.entry.record = self.record.left()
        self.entry.is_claimed = False  # so any other board that has it may keep it
        self.left.append(self.entry)

    def _leave(self) -> None:
        entry = self.entry
        if entry.is_real and entry.record.history.length:
            self._put_away()
            self.given_up.add(entry.record.key)
            self.offer = entry
        elif isinstance(self.offer, str) and not self.given_up:
            self.offer = True  # nothing was played here, so it depends on the new deal
