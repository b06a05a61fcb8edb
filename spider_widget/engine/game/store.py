"""The inside of a `Game`, which is how the other parts read it, change it and hear from it."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from spider_widget.engine.core.errors import IllegalMoveError, Refusal, refusal_behind
from spider_widget.engine.core.moves import Move
from spider_widget.engine.hints.adviser import Adviser

from .changes import COMPUTERS, Actor, Author, Change, ChangeKind, Listener
from .history import History, Origin, turns_from

_A_CELL = Author(Actor.CELL)
_logger = logging.getLogger("spider_widget")


class GameStore:
    """Holds the current `History`, replaces it in one step, and says so. Get it from `store_of`.

    Reading `history` needs no lock. Hold `lock` to keep the game still over several steps.
    """

    def __init__(self, history: History) -> None:
        self.lock = threading.RLock()
        self.history = history
        self.revision = 0
        """Goes up with every change."""
        self.round = 0
        """Goes up with every restart and new game."""
        self.computer_has_moved = False
        """Whether one of `COMPUTERS` has made a move since the game began, on a board or not."""
        self.adviser = Adviser()
        self.on_analysis: Callable[[History, float], None] | None = None
        """Hears the loss that an analysis has found, and the history that it was of."""
        self.author = _A_CELL
        """Of any change that is made now. Set it with `changed_by`."""
        self._listeners: list[Listener] = []
        self._subscribers: dict[object, Callable[[], object]] = {}

    # Changing

    @contextmanager
    def changed_by(self, author: Author) -> Iterator[None]:
        """Holds the lock, and puts this author's name to the changes and refusals within."""
        with self.lock:
            outer, self.author = self.author, author
            try:
                yield
            finally:
                self.author = outer

    def play(self, moves: Sequence[Move]) -> History:
        """Plays all of `moves` or none. Returns the history that they led to."""
        with self.lock:
            try:
                turns = turns_from(self.history.position, moves)
            except IllegalMoveError as error:
                for advice in self.report(refusal_behind(error)):
                    error.add_note(advice)
                raise
            history = self.history.extended(turns)
            self.computer_has_moved |= self.author.actor in COMPUTERS
            self._commit(ChangeKind.PLAY, history)
            return history

    def seek(self, played: int) -> bool:
        """Goes to that point of the history, if there is one. Returns whether the game changed."""
        with self.lock:
            history = self.history
            if played == history.played or not 0 <= played <= history.length:
                return False
            self._commit(ChangeKind.SEEK, history.at(played))
            return True

    def restart(self) -> None:
        with self.lock:
            self.computer_has_moved = False
            self._commit(ChangeKind.RESTART, History.starting_at(self.history.origin))

    def start(self, origin: Origin) -> None:
        self.replace(History.starting_at(origin))

    def replace(self, history: History, *, computer_has_moved: bool = False) -> None:
        """Takes up another game."""
        with self.lock:
            self.computer_has_moved = computer_has_moved
            self._commit(ChangeKind.NEW_GAME, history)

    def _commit(self, kind: ChangeKind, history: History) -> None:
        before, self.history = self.history, history
        self.revision += 1
        self.round += kind is ChangeKind.RESTART or kind is ChangeKind.NEW_GAME
        if self._listeners or self._subscribers:
            self._notify(Change(kind, self.author, before, history))

    # Listening

    def listen(self, listener: Listener) -> None:
        with self.lock:
            self._listeners.append(listener)

    def stop_listening(self, listener: Listener) -> None:
        with self.lock:
            self._listeners.remove(listener)

    def subscribe(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Calls back after the listeners have heard a change. Returns a function to undo this.

        Unlike a listener, `callback` may run users' code, and so may change the game again.
        """
        key = object()
        with self.lock:
            self._subscribers[key] = callback

        def unsubscribe() -> None:
            with self.lock:
                self._subscribers.pop(key, None)

        return unsubscribe

    def report(self, refusal: Refusal) -> list[str]:
        """Tells listeners of a refused move, which a lesson counts. Returns their advice."""
        with self.lock:
            answers = [each.on_refusal(refusal, self.author) for each in self._listeners.copy()]
        return list(filter(None, answers))

    def note_loss(self, history: History, loss: float) -> None:
        with self.lock:
            if self.on_analysis:
                self.on_analysis(history, loss)

    def _notify(self, change: Change) -> None:
        with self.changed_by(_A_CELL):
            for listener in self._listeners.copy():
                with _logging_errors():
                    listener.on_change(change)
            for key, callback in list(self._subscribers.items()):
                if key in self._subscribers:
                    with _logging_errors():
                        callback()


@contextmanager
def _logging_errors() -> Iterator[None]:
    try:
        yield
    except Exception:
        _logger.exception("A subscriber of the game raised an error. The change stands.")
