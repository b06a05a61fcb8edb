"""The inside of a `Game`, which is how the other parts read it, change it and hear from it."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from spider_widget.engine.hints.adviser import Adviser
from spider_widget.engine.history.changes import (
    A_CELL,
    NEW_GAME,
    PLAY,
    RESTART,
    SEEK,
    Author,
    Change,
    ChangeKind,
    Listener,
)
from spider_widget.engine.history.findings import Findings
from spider_widget.engine.history.history import History, Origin
from spider_widget.engine.history.notes import Notes
from spider_widget.engine.positions.position import turns_from
from spider_widget.engine.rules.errors import IllegalMoveError, Refusal, refusal_behind
from spider_widget.engine.rules.moves import Move

from .lock import GameLock, afterwards

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_logger = logging.getLogger("spider_widget")


class GameStore:
    """Holds the current `History`, replaces it in one step, and says so. Get it from `store_of`.

    Reading `history` needs no lock.
    """

    def __init__(self, history: History) -> None:
        self.lock = GameLock()
        self.history = history
        self.is_chosen = True
        """Whether someone asked for this very deal. If not, its seed was drawn."""
        self.is_copy = False
        """Whether it is a copy of another game, and so is never taken for that game itself."""
        self.revision = 0
        """Goes up with every change."""
        self.round = 0
        """Goes up with every restart and new game."""
        self.adviser = Adviser()
        self.on_analysis: Callable[[History, Findings], None] | None = None
        """Hears what an analysis has found, and the history that it was of."""
        self.on_notes: Callable[[], None] | None = None
        """Hears that the notes have changed. No listener does, as no card has moved."""
        self.on_failure: Callable[[Exception], None] | None = None
        """Hears, without the lock, of an error in a user's callback."""
        self.author = A_CELL
        """Of any change that is made now. Set it with `act`."""
        self._listeners: tuple[Listener, ...] = ()
        self._subscribers: tuple[Callable[[], None], ...] = ()

    # Changing

    def act(self, author: Author, action: Callable[[], _Result]) -> _Result:
        """Runs `action` under the lock, with this author's name on its changes and refusals."""
        return self.lock.run(self._act, author, action)

    def _act(self, author: Author, action: Callable[[], _Result]) -> _Result:
        outer = self.author
        try:
            self.author = author
            return action()
        finally:
            self.author = outer

    def play(self, moves: Sequence[Move], author: Author | None = None) -> History:
        """Plays all of `moves` or none. Returns the history that they led to."""
        with self.lock.still:
            if not (self._listeners or self._subscribers):  # so there is nothing to put off
                return self._play(moves, author)
        return self.lock.run(self._play, moves, author)

    def _play(self, moves: Sequence[Move], author: Author | None) -> History:
        before, author = self.history, author or self.author
        try:
            history = before.extended(turns_from(before.position, moves), author.actor)
        except IllegalMoveError as error:
            for advice in self._report(refusal_behind(error), author):
                error.add_note(advice)
            raise
        self._commit(PLAY, author, history, before.played)
        return history

    def seek(self, played: int) -> bool:
        """Goes to that point of the history, if there is one. Returns whether the game changed."""
        return self.lock.run(self._seek, played)

    def _seek(self, played: int) -> bool:
        history = self.history
        if played == history.played or not 0 <= played <= history.length:
            return False
        self._commit(SEEK, self.author, history.at(played), history.length)
        return True

    def switch_to(self, history: History) -> None:
        """Goes to another line of the same deal, as if by undo and redo. Only a review does."""

        def switch() -> None:
            self._commit(SEEK, self.author, history, history.turns_shared_with(self.history))

        self.lock.run(switch)

    def set_notes(self, notes: Notes) -> None:
        """Call it within `lock.run`."""
        if notes != self.history.notes:
            self.history = self.history._replace(notes=notes)
            if self.on_notes:
                self.on_notes()

    def restart(self) -> None:
        self.lock.run(lambda: self._start_over(RESTART, self.history.cut(0), self.is_chosen))

    def start(self, origin: Origin, *, is_chosen: bool = True) -> None:
        self.lock.run(self._start_over, NEW_GAME, History.starting_at(origin), is_chosen)

    def replace(self, history: History) -> None:
        """Takes up another game."""
        self.lock.run(self._start_over, NEW_GAME, history, True)

    def _start_over(self, kind: ChangeKind, history: History, is_chosen: bool) -> None:
        self.round += 1
        self.is_chosen, self.is_copy = is_chosen, False
        self._commit(kind, self.author, history, 0)

    def _commit(self, kind: ChangeKind, author: Author, history: History, kept: int) -> None:
        before, self.history = self.history, history
        self.revision += 1
        if self._listeners:
            change = Change(kind, author, before, history, kept)
            for listener in self._listeners:
                try:
                    listener.on_change(change)
                except Exception:
                    _logger.exception("A board failed to follow a change. The change stands.")
        for call in self._subscribers:
            afterwards(call)

    # Listening

    def listen(self, listener: Listener) -> None:
        with self.lock.still:
            self._listeners += (listener,)

    def stop_listening(self, listener: Listener) -> None:
        with self.lock.still:
            self._listeners = tuple(each for each in self._listeners if each is not listener)

    def subscribe(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Calls back after each change, without the lock. Returns a function to undo this.

        Unlike a listener, `callback` may run users' code, and so may change any game.
        """

        def call() -> None:
            if call in self._subscribers:
                self.call_back(callback)

        def unsubscribe() -> None:
            with self.lock.still:
                self._subscribers = tuple(each for each in self._subscribers if each is not call)

        with self.lock.still:
            self._subscribers += (call,)
        return unsubscribe

    def call_back(self, callback: Callable[[*_Arguments], object], *arguments: *_Arguments) -> None:
        """The one way in which users' callbacks are run. Call it without the lock."""
        try:
            callback(*arguments)
        except Exception as error:
            _logger.exception("A callback raised an error. The game goes on.")
            if on_failure := self.on_failure:
                on_failure(error)

    def report(self, refusal: Refusal) -> None:
        """Tells listeners of a refused move, which a lesson counts."""
        self.lock.run(lambda: self._report(refusal, self.author))

    def _report(self, refusal: Refusal, author: Author) -> list[str]:
        """Returns the listeners' advice."""
        return list(filter(None, [each.on_refusal(refusal, author) for each in self._listeners]))

    def note_analysis(self, history: History, found: Findings) -> None:
        self.lock.run(lambda: self.on_analysis and self.on_analysis(history, found))
