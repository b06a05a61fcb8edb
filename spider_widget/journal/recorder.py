"""Keeps the record of all that is played in one `Game`. docs/reference/journal.md has the rules."""

from collections.abc import Callable, Sequence

from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.changes import PERSONS, PLAY, SEEK, Actor, Change
from spider_widget.engine.game.findings import Findings, Mistake
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.engine.positions.position import turns_from
from spider_widget.messages.text import tr

from .archive import Archive, Removed
from .entry import Entry, Standing
from .lines import played_by_a_person
from .memory import Memory
from .records import Effort, Player, Record, Summary, is_won
from .writer import Writer

_LONGEST_CLOCK = 10**9
_HAND = Actor.HAND


class Recorder:
    """Call it only with the game's lock held, and pass it each of the game's changes.

    The game says which of its moves are a person's. Those have one entry. Once a computer has
    moved, the whole line has a second, and the first stays as the person left it.

    No read changes anything. Records are stored by `settle` alone, which is called as a game
    begins, is won or is left, as a hand moves, as a computer takes over, and before each save.
    """

    def __init__(
        self, game: Game, memory: Memory, is_real_game: Callable[[], bool] = lambda: True
    ) -> None:
        """`is_real_game` is asked as each game begins. If it is false, that one is not recorded."""
        self.archive = Archive(memory)
        self.earlier: Summary | None = None
        """A person's unfinished game, which a new game or a new board has displaced."""
        self.wants_strict: Callable[[], bool] = lambda: False
        self._store = store_of(game)
        self._is_real_game = is_real_game
        self._given_up: set[str] = set()
        self._has_left_a_game = False
        self._shelf = self.archive
        """Where this game's records go. A lesson's go where nobody looks."""
        self._own: Entry
        self._entry: Entry
        """That of the line on the board."""
        self._loaded: History
        """The moves that the game came with, which may have been anyone's."""
        self._begin()

    # The game on the board

    @property
    def key(self) -> str:
        return self._entry.record.key

    @property
    def effort(self) -> Effort:
        return self._entry.effort

    @property
    def record(self) -> Record:
        """As it was last settled."""
        return self._entry.record

    @property
    def is_settled(self) -> bool:
        return self._entry.is_settled and self._own.is_settled

    def settle(self) -> None:
        self._own.settle(self._given_up)
        self._entry.settle(self._given_up)
        key = self.earlier and self.earlier.key
        if key and (key in (self.key, self._own.record.key) or self.archive.has_removed(key)):
            self.earlier = None

    @property
    def is_strict(self) -> bool:
        """Whether the board must give no help. A game becomes a strict one with its first move."""
        entry = self._entry
        if not entry.history.length:
            return self._shelf is self.archive and self.wants_strict()
        return entry.record.strict not in (None, "ended") and not entry.effort.undos

    @property
    def would_count(self) -> bool:
        """Whether the game on the board is, or will be, in the strict record."""
        history = self._entry.history
        if history.length:
            return self.record.strict != "repeat"
        return not (self.effort.hints or self.archive.has_seen(history.origin))

    def note_analysis(self, history: History, found: Findings, key: str | None = None) -> None:
        """Of the game on the board, or the past game with that key."""
        self._amend(key, lambda record: record.analysed(history, found))

    def note_practice(self, key: str, mistake: Mistake) -> None:
        self._amend(key, lambda record: record.practised(mistake))

    def _amend(self, key: str | None, change: Callable[[Record], Record]) -> None:
        self.settle()
        entry = next((x for x in (self._entry, self._own) if key in (None, x.record.key)), None)
        if entry and (amended := change(entry.record)) != entry.record:
            entry.record = amended
            self.settle()
        elif key and not entry and (record := self.archive.get(key)) and change(record) != record:
            self.archive.amend(change(record))

    def note_clock(self, seconds: object) -> None:
        """Takes a page's clock, if that is a number and is ahead."""
        if isinstance(seconds, int | float) and self.effort.seconds < seconds < _LONGEST_CLOCK:
            self._entry.effort = self.effort._replace(seconds=float(seconds))

    def note_help(self, key: str | None = None) -> None:
        """Counts a hint against the game on the board, or the past game with that key."""
        if key in (None, self.key):
            self._entry.effort = _with_hint(self.effort)
        elif key == self._own.record.key:
            self._own.effort = _with_hint(self._own.effort)
        else:
            self._amend(key, lambda record: record._replace(effort=_with_hint(record.effort)))

    def own_moves_among(self, moves: Sequence[Move]) -> int:
        """How many of the first of `moves`, played from here, a person has made in this deal."""
        self.settle()
        history = self._store.history
        line = history.extended(turns_from(history.position, moves))
        return max(0, self._played_by_a_person(line) - history.played)

    def own_moves_in(self, line: History) -> int:
        """The same, for a whole game of any deal."""
        self.settle()
        return played_by_a_person(line, self.archive.lines(line.origin))

    def _played_by_a_person(self, line: History) -> int:
        return played_by_a_person(line, self._shelf.lines(line.origin))

    # Its changes

    def on_change(self, change: Change) -> None:
        if change.kind is PLAY:
            self._on_play(change)
        elif change.kind is SEEK:
            self._on_seek(change)
        elif change.after is not self._entry.history:  # or else `resume` has seen to it
            self._leave()
            self._begin()

    def _on_seek(self, change: Change) -> None:
        """A replay winds the game back, and leaves the record ahead of it until it catches up."""
        entry, played = self._entry, change.after.played
        if played < entry.history.played:
            if change.author.actor not in PERSONS or change.before.played < entry.history.played:
                return
            entry.effort = entry.effort._replace(undos=entry.effort.undos + 1)
        entry.history = change.after
        if is_won(change.after):
            self.settle()

    def _on_play(self, change: Change) -> None:
        _, author, before, after, kept = change
        is_own = after.played <= self._store.own_turns
        if not before.length and is_own and self.is_strict:
            self._own.record = self.record._replace(strict="open" if self.would_count else "repeat")
        is_at_the_end = kept == self._entry.history.played == before.length
        if not is_at_the_end or is_own is not (self._entry is self._own):
            self._choose_entry(change, is_own)
        entry = self._entry
        if author.actor is _HAND:
            self.settle()  # what code has played so far may be a known game
            entry, self.earlier, self._has_left_a_game = self._entry, None, True
            entry.standing = Standing.KNOWN
        entry.history = after
        if author.actor is _HAND or is_won(after):
            self.settle()
        elif not kept:
            entry.note()  # when it was started

    def _choose_entry(self, change: Change, is_own: bool) -> None:
        """A move replaces moves only where a person has taken them back. Otherwise it forks."""
        entry, before, effort = self._entry, change.before, self.effort
        was_wound_back = before.played < entry.history.played
        if not is_own:
            if entry is self._own or was_wound_back or change.author.actor not in PERSONS:
                self._end_strict()
                self._entry = self._fork(before, "bot", effort)
            return
        if entry is not self._own:  # the computer's moves have been taken back
            self.settle()
            was_wound_back &= before.played < self._own.history.played
            effort = effort.at_least(self._own.effort).at_least(Effort(undos=1))
        if was_wound_back:
            self._end_strict()
            effort = effort._replace(undos=effort.undos + 1)
            if not self._own.record.win:  # which stands anyway, and must not count twice
                self._given_up.add(self._own.record.key)
                self._own = self._fork(before, "person", effort)
        self._entry = self._own
        self._entry.effort = effort

    def _end_strict(self) -> None:
        """Settles the person's game, which is not being played on."""
        self.settle()
        if self._own.record.strict == "open":
            self._own.record = self._own.record.left()
            self.settle()

    def _fork(self, before: History, player: Player, effort: Effort) -> Entry:
        """It has no moves of its own until it is given the history that the change led to."""
        start = History.starting_at(before.origin)
        return Entry(self._shelf, Record.new(start, player, effort), Standing.OPEN)

    def _begin(self) -> None:
        history = self._store.history
        self._shelf = self.archive if self._is_real_game() else Archive(Memory())
        self._entry = self._own = self._own_part()
        if self._store.own_turns < history.length:
            self._entry = Entry(self._shelf, Record.new(history, "bot", Effort()), Standing.OPEN)
        self._loaded = history
        self._look_up()

    def _look_up(self) -> None:
        """Settles a game that is new here, or new to a journal."""
        own = self._own
        is_loaded = own is self._entry and own.history.has_turns_of(self._loaded)
        own.settle(self._given_up, is_loaded=is_loaded)
        if own.record.player == "bot":
            self._put_on_the_board(own)
        self.settle()
        self._offer_unfinished()

    def _own_part(self) -> Entry:
        history, own_turns = self._store.history, self._store.own_turns
        line = history if own_turns == history.length else history.cut(own_turns)
        return Entry(self._shelf, Record.new(line, "person", Effort()), Standing.OPEN)

    def _put_on_the_board(self, entry: Entry) -> None:
        """For a known game. A record does not say where a computer took over, so that is found."""
        self._entry = self._own = entry
        self._store.own_turns = entry.history.length
        if entry.record.player == "bot":
            shared = self._played_by_a_person(entry.history)
            self._store.own_turns = min(shared, entry.history.length - 1)
            line = entry.history.cut(self._store.own_turns)
            self._own = Entry(self._shelf, Record.new(line, "person", Effort()), Standing.OPEN)

    def _leave(self) -> None:
        self._end_strict()
        left = [entry for entry in (self._own, self._entry) if entry.is_counted]
        self._given_up.update(entry.record.key for entry in left)
        if left and self._shelf is self.archive:
            summary, self._has_left_a_game = left[0].record.summary(), True
            self.earlier = summary if _is_worth_offering(summary) else None

    # The way back

    def dismiss_earlier(self) -> None:
        self.earlier, self._has_left_a_game = None, True

    def _offer_unfinished(self) -> None:
        """A new board may stand for one whose cell was run again, with or without some moves."""
        if self._has_left_a_game:
            return
        if self._shelf is not self.archive:
            self.earlier = self.last_if_unfinished()
            return
        own, history = self._own, self._store.history
        games = self.archive.resumable(self.archive.writers[-1] if self.archive.writers else None)
        if own.standing is Standing.REPEAT:
            games = [game for game in games if game.length > history.length]
        elif own.standing is Standing.OPEN:
            games = [game for game in games if game.key != own.record.key]
        last = next(filter(_is_worth_offering, games), None)
        deal = history.origin.suits, history.origin.seed
        is_wanted = last and (not history.length or (last.suits, last.seed) == deal)
        self.earlier = last if last and is_wanted and last.key != own.record.key else None

    def last_if_unfinished(self) -> Summary | None:
        """The person's latest game, for one who comes back from the lessons."""
        games = self.archive.resumable(self.archive.writers[-1] if self.archive.writers else None)
        last = next((game for game in games if game.player == "person"), None)
        return last if last and _is_worth_offering(last) else None

    def find(self, key: str) -> Record:
        """The record of that key. Raises a `ValueError` if it cannot be had."""
        record = self.record if key == self.key else self.archive.get(key)
        if record is None:
            raise ValueError(tr("That game is no longer kept."))
        return record

    def resume(self, key: str) -> None:
        """Puts that game on the board, or raises a `ValueError` and changes nothing."""
        self.settle()
        if key == self.key:
            return
        record = self.find(key)
        self._leave()
        self.dismiss_earlier()
        self._given_up.discard(key)
        self._shelf = self.archive
        self.archive.take(record)
        entry = Entry(self.archive, record, Standing.KNOWN)
        entry.record = record.changed(record.history, record.effort)  # so that it is listed first
        self._put_on_the_board(entry)
        self.settle()
        self._store.replace(entry.history, self._store.own_turns)

    def forget(self, key: str) -> Removed:
        """Removes a past game, and returns it for `Archive.put_back`."""
        if key in (self.key, self._own.record.key):
            raise ValueError(tr("That game is on the board. Start another before you forget it."))
        removed = self.archive.forget(self.find(key))
        if self.earlier and self.earlier.key == key:
            self.earlier = None
        return removed

    # Journals

    def add_writer(self, writer: Writer) -> None:
        """Keeps this game and later ones in that journal too."""
        self.settle()
        is_first = not self.archive.writers
        self.archive.writers += (writer,)
        for entry in (self._own, self._entry):
            writer.adopt(entry.record)
            is_known = writer.has(entry.record.key) or (entry.is_counted and not is_first)
            entry.reopen(Standing.KNOWN if is_known else Standing.OPEN)
        self._look_up()

    def note_diverged(self, record: Record) -> None:
        """Gives a new key to a record that another kernel has played on in another way."""
        apart = self.archive.put_apart(record)
        for entry in (self._own, self._entry):
            if entry.record.key == record.key:
                entry.moved(apart)
        if self.earlier and self.earlier.key == record.key:
            self.earlier = apart.summary()


def _with_hint(effort: Effort) -> Effort:
    return effort._replace(hints=effort.hints + 1)


def _is_worth_offering(game: Summary) -> bool:
    return game.player == "person" and game.outcome == "unfinished"
