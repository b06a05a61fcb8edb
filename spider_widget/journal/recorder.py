"""Keeps the record of all that is played in one `Game`. docs/journal.md has the rules."""

import atexit
from collections.abc import Callable, Collection

from spider_widget.engine.game.changes import COMPUTERS, Actor, Change, ChangeKind
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.messages.text import Text, tr

from .archive import Archive
from .entry import Entry
from .journal import Journal
from .memory import Memory
from .records import Effort, Player, Record, Summary
from .stats import Stats, counted, stats_of
from .writer import Writer

_LONGEST_CLOCK = 10**9
_EXIT_WAIT_SECONDS = 10


class Recorder:
    """Call it only with the game's lock held, and pass it each of the game's changes.

    Memory is always current. The journal is written only by `flush` and `close`, and at exit.
    `is_real_game` is asked as each game begins. One for which it is false is not recorded.
    """

    def __init__(
        self, game: Game, memory: Memory, is_real_game: Callable[[], bool] = lambda: True
    ) -> None:
        self._store = store_of(game)
        self._archive = Archive(memory)
        self._is_real_game = is_real_game
        self._given_up: set[str] = set()
        self._previous: Entry | None = None
        self._earlier: Summary | None = None
        self._is_fresh = True
        self._was_rewound = False
        """Whether the moves to redo are those of a replay, which the player never took back."""
        self._entry: Entry
        self._begin(self._store.history)

    # The game on the board

    @property
    def key(self) -> str:
        """Its key in `past_games`, if it is among them."""
        self._match()
        return self._entry.record.key

    @property
    def player(self) -> Player:
        return self._entry.record.player

    @property
    def seconds(self) -> float:
        return self._entry.record.effort.seconds

    @property
    def used_undo(self) -> bool:
        record = self._entry.record
        return (record.win or record).effort.undos > 0

    def note_loss(self, history: History, loss: float) -> None:
        """Keeps an analysis's loss, if it was of all the moves that the game is counted by."""
        self._match()
        record = self._entry.record
        counted_line = (record.win or record).history
        if history.played == counted_line.length and counted_line.begins_with(history):
            self._entry.record = record._replace(loss=loss)
            self._entry.update(record.history, record.effort)

    def note_clock(self, seconds: object) -> None:
        """Takes a page's clock, if that is a number and is ahead."""
        if isinstance(seconds, int | float) and self.seconds < seconds < _LONGEST_CLOCK:
            record = self._entry.record
            self._entry.update(record.history, record.effort._replace(seconds=float(seconds)))

    def note_hint(self) -> None:
        record = self._entry.record
        self._entry.update(record.history, record.effort._replace(hints=record.effort.hints + 1))

    def on_change(self, change: Change) -> None:
        was_rewound = self._was_rewound and change.before.played < change.before.length
        self._was_rewound = change.kind is ChangeKind.SEEK and (
            was_rewound or change.author.actor is Actor.REPLAY
        )
        if change.after is self._entry.record.history:  # `resume` has seen to it
            return
        if change.starts_over:
            self._leave()
            self._begin(change.after)
            return
        is_a_look = change.kind is ChangeKind.SEEK and change.author.actor is Actor.REPLAY
        if is_a_look and change.after.played < self._entry.record.history.played:
            return  # the game still counts as it was left
        if change.kind is ChangeKind.PLAY:
            self._before_new_move(change, was_rewound)
        effort = self._entry.record.effort
        if _is_undo(change):
            effort = effort._replace(undos=effort.undos + 1)
        self._entry.update(change.after, effort)

    def _before_new_move(self, change: Change, was_rewound: bool) -> None:
        actor, before = change.author.actor, change.before
        takes_over = self.player == "person" or before.played < before.length
        if was_rewound or (actor in COMPUTERS and takes_over):
            # The line so far stays whole, and play goes on in a record that is not counted.
            self._leave()
            fork = Record.new(before, "bot", self._entry.record.effort)._replace(win=None)
            self._entry = Entry(self._archive, fork, is_kept=self._entry.is_kept)
            self._entry.may_be_anyones = True
        if actor is Actor.HAND:
            self._match()
            self._entry.is_identified = True
        self._entry.may_be_anyones &= actor is Actor.REPLAY

    def _begin(self, history: History) -> None:
        is_bots = self._store.computer_has_moved
        record = Record.new(history, "bot" if is_bots else "person", Effort())
        self._entry = entry = Entry(self._archive, record, is_kept=self._is_real_game())
        entry.may_be_anyones = entry.exists and not is_bots
        entry.store()
        entry.match()
        self._offer_unfinished()

    def _leave(self) -> None:
        self._match(afresh=True)
        is_mere_replay = self._entry.is_repeat and self.player == "bot"
        if self._entry.exists and not is_mere_replay:
            record = self._entry.record
            self._given_up.add(record.key)
            self._previous, self._earlier, self._is_fresh = self._entry, record.summary(), False

    def _match(self, *, afresh: bool = False) -> None:
        self._entry.match(self._given_up, afresh=afresh)

    # The way back

    @property
    def earlier(self) -> Summary | None:
        """The game to offer back. It stays until it is dismissed, or another takes its place."""
        earlier, origin = self._earlier, self._entry.record.history.origin
        if earlier is None:
            return None
        # Each snapshot asks, and matching reads every move, so it is done only where it can tell.
        is_same_deal = (earlier.suits, earlier.seed) == (origin.suits, origin.seed)
        if is_same_deal and earlier.key not in self._given_up:
            self._match()
        return None if earlier.key == self._entry.record.key else earlier

    def dismiss_earlier(self) -> None:
        self._earlier, self._is_fresh = None, False

    def _offer_unfinished(self) -> None:
        """A new board may stand for one whose cell was run again, with or without some moves."""
        if not self._is_fresh:
            return
        history = self._entry.record.history
        origin, games = history.origin, self._archive.resumable()
        if not self._entry.is_identified:
            games = [game for game in games if game.key != self._entry.record.key]
        if self._entry.is_repeat:
            games = [game for game in games if game.length > history.length]
        last = next((game for game in games if game.outcome == "unfinished"), None)
        is_same_deal = last and (last.suits, last.seed) == (origin.suits, origin.seed)
        is_wanted = self._entry.is_kept and (is_same_deal or not history.length)
        self._earlier = last if is_wanted else None

    def past_games(self, limit: int) -> list[Summary]:
        """The one played last comes first. The game on the board is among them."""
        self._match()
        return self._archive.resumable()[:limit]

    def resume(self, key: str) -> None:
        """Puts that game on the board, or raises a `ValueError` and changes nothing."""
        if key == self.key:
            return
        entry = self._entry_for(key)
        self.dismiss_earlier()
        self._leave()
        self._entry = entry
        entry.update(entry.record.history, entry.record.effort)
        self._store.replace(entry.record.history, computer_has_moved=self.player == "bot")

    def best_line(self, key: str) -> History:
        """A game's best win, or else its moves. Raises a `ValueError` if it cannot be had."""
        record = self._entry.record if key == self.key else self._entry_for(key).record
        return record.win.history if record.win else record.history

    def _entry_for(self, key: str) -> Entry:
        if self._previous and self._previous.is_repeat and self._previous.record.key == key:
            return self._previous
        try:
            record = self._archive.take(key)
        except OSError as error:
            raise ValueError(
                tr("That game cannot be read. {cause}.", cause=error.strerror)
            ) from None
        if record is None:
            raise ValueError(tr("That game is no longer kept."))
        entry = Entry(self._archive, record)
        entry.is_identified = True
        return entry

    # Statistics: of the journal if there is one, and otherwise of the memory

    def stats(self, suits: int) -> Stats:
        """Unlike `Journal.stats`, it knows which game is under way, and so breaks no streak."""
        return stats_of(self.results(suits), under_way=self.key)

    def results(self, suits: int) -> list[Summary]:
        """The games that `stats` counts, oldest first."""
        self._match()
        return counted(self._archive.counted(), suits)

    # The journal

    def keep_in(self, journal: Journal) -> None:
        """Keeps this game and later ones there, in place of any other journal.

        Raises `OSError`, and changes nothing, if the file has to be made and cannot be.
        """
        if self._archive.writer and self._archive.writer.path == journal.path:
            return
        writer = Writer(journal.path)
        self.close()
        self._archive.writer = writer
        atexit.register(self._close_at_exit)
        entry = self._entry
        if entry.exists:
            is_known = entry.record.key in writer.lines(entry.record.history.origin)
            entry.is_identified, entry.is_repeat = is_known, False
            entry.store()
            self._match(afresh=True)
        self._offer_unfinished()

    def keys_in_journal(self) -> Collection[str]:
        return self._archive.writer.summaries().keys() if self._archive.writer else ()

    @property
    def problem(self) -> Text | None:
        """Why the last write failed, if it did. What it held is tried again with the next."""
        return self._archive.writer.problem if self._archive.writer else None

    @property
    def needs_flush(self) -> bool:
        return self._archive.writer is not None and self._archive.writer.is_behind

    def flush(self) -> None:
        """Writes what the journal lacks, in one transaction. A failure is kept in `problem`."""
        self._flush(patiently=False)

    def close(self) -> None:
        """Writes for the last time, or if that fails, once more at exit."""
        self._flush(patiently=True)
        if not self.needs_flush:
            atexit.unregister(self._close_at_exit)

    def _flush(self, *, patiently: bool) -> None:
        self._match(afresh=self.needs_flush or self._entry.is_repeat)  # others may have written
        moved = self._archive.flush(patiently=patiently)
        self._entry.record = moved.get(self._entry.record.key, self._entry.record)
        if self._earlier and self._earlier.key in moved:
            self._earlier = moved[self._earlier.key].summary()

    def _close_at_exit(self) -> None:
        if self._store.lock.acquire(timeout=_EXIT_WAIT_SECONDS):
            try:
                self._flush(patiently=True)
            finally:
                self._store.lock.release()


def _is_undo(change: Change) -> bool:
    """Rewinding for a replay is none."""
    return change.after.played < change.before.played and change.author.actor not in COMPUTERS
