"""A game: a position, its history, and whoever is watching it."""

import logging
import threading
from collections.abc import Callable, Iterable
from typing import Self, SupportsIndex

from spider_widget.engine.core import rules
from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.errors import IllegalMoveError, NotationError, Refusal
from spider_widget.engine.core.moves import DEAL, Move, as_moves
from spider_widget.engine.core.position import Position
from spider_widget.engine.core.rules import Status
from spider_widget.engine.core.view import View
from spider_widget.engine.core.words import count_of
from spider_widget.engine.formats import exports, files, saves, script
from spider_widget.engine.hints.adviser import Adviser, Hint
from spider_widget.engine.hints.dead_ends import DeadEnd, dead_end
from spider_widget.engine.render import picture, text_board

from .history import History, Origin, Turn, new_deal, origin_at, turns_from
from .step import Step, step_between

_logger = logging.getLogger("spider_widget")


class Game:
    """A game of Spider with 1, 2 or 4 suits. The same seed always gives the same deal.

    Every change is atomic, so that cells, threads and boards can share one game.

    >>> game = Game(suits=2, seed=7)
    >>> game.move(1, 5)
    Moved 9♥ from column 1 onto 10♠ in column 5. Turned up Q♠.
    >>> game.undo()
    True
    """

    def __init__(self, suits: SupportsIndex = 1, seed: SupportsIndex | None = None) -> None:
        self._begin(History(new_deal(suits, seed), [], 0))

    def _begin(self, history: History) -> None:
        self._lock = threading.RLock()
        self._subscribers: dict[object, Callable[[Game], object]] = {}
        self._refusal_listeners: list[Callable[[Refusal], object]] = []
        self._origin, self._turns, self._played = history
        self._revision = 0  # goes up with every change
        self._round = 0  # goes up with every restart and new deal
        self._adviser = Adviser()

    @classmethod
    def _from_history(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._begin(history)
        return game

    @classmethod
    def from_position(cls, position_or_text: Position | str) -> Self:
        """A game that starts from a `Position`, or from position text. Its seed is None."""
        if isinstance(position_or_text, str):
            position = Position.from_text(position_or_text)
        elif isinstance(position_or_text, Position):
            position = position_or_text
        else:
            kind = type(position_or_text).__name__
            raise TypeError(f"A game starts from a Position or position text, not from a {kind}.")
        return cls._from_history(History(origin_at(position), [], 0))

    # Playing

    def move(
        self, source: SupportsIndex, target: SupportsIndex, count: SupportsIndex | None = None
    ) -> Step:
        """Move cards between columns, or raise an `IllegalMoveError` that says why not.

        Without a count, this moves the group that fits the target, or the longest group if the
        target is empty.
        """
        columns = integer(source, "source"), integer(target, "target")
        return self._step(Move(*columns, None if count is None else integer(count, "count")))

    def deal(self) -> Step:
        """Deal one card onto each column, or raise an `IllegalMoveError`."""
        return self._step(DEAL)

    def play(self, moves: Move | str | Iterable[Move | str]) -> None:
        """Play a move, a string such as "2>5 deal", or an iterable: all of it, or nothing."""
        wanted = as_moves(moves)
        with self._lock:
            if wanted:
                self._extend(self._judged(wanted))

    def _step(self, move: Move) -> Step:
        with self._lock:
            before = self.position
            [(played, after)] = turns = self._judged([move])
            self._extend(turns)
        return step_between(before._layout, played, after._layout)

    def _judged(self, moves: list[Move]) -> list[Turn]:
        try:
            return turns_from(self._position_after(self._played), moves)
        except IllegalMoveError as error:
            self._report(Refusal(error.code, str(error)))
            raise

    def _report(self, refusal: Refusal) -> None:
        """A refusal changes nothing, but a lesson and the coach want to hear of it."""
        for listener in self._refusal_listeners.copy():
            listener(refusal)

    def _step_at(self, played: int) -> Step:
        """What move number `played` did, counting from 1."""
        move, after = self._turns[played - 1]
        return step_between(self._position_after(played - 1)._layout, move, after._layout)

    def _extend(self, turns: list[Turn]) -> None:
        # In this order, an interrupt between the lines leaves a sound game with moves to redo.
        self._turns[self._played :] = turns
        self._played = len(self._turns)
        self._notify()

    # History

    def undo(self) -> bool:
        """Take back the last move. Returns whether there was one."""
        with self._lock:
            return self._go_to(max(self._played - 1, 0))

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        with self._lock:
            return self._go_to(min(self._played + 1, len(self._turns)))

    def seek(self, n: SupportsIndex) -> None:
        """Undo or redo until `n` moves have been played."""
        played = integer(n, "n")
        with self._lock:
            if not 0 <= played <= len(self._turns):
                raise ValueError(
                    f"n must be from 0 to {len(self._turns)}, the number of moves in the "
                    f"history, not {quote(played)}."
                )
            self._go_to(played)

    def _go_to(self, played: int) -> bool:
        if played == self._played:
            return False
        self._played = played
        self._notify()
        return True

    def restart(self) -> None:
        """Begin again with the very same cards, and forget the history."""
        with self._lock:
            self._start_over(self._origin)

    def reset(self, suits: SupportsIndex | None = None, seed: SupportsIndex | None = None) -> None:
        """Start a new deal in this same object. By default: the same suits, and a fresh seed."""
        with self._lock:
            self._start_over(new_deal(self.suits if suits is None else suits, seed))

    def _start_over(self, origin: Origin) -> None:
        self._adopt(History(origin, [], 0))

    def _history(self) -> History:
        with self._lock:
            return History(self._origin, self._turns.copy(), self._played)

    def _adopt(self, history: History) -> None:
        self._origin, self._turns, self._played = history
        self._round += 1
        self._notify()

    def copy(self) -> Self:
        """An independent game with the same history, and no subscribers."""
        with self._lock:
            twin = self._from_history(self._history())
            twin._adviser = self._adviser.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    # Keeping

    def save(self, path: files.FileName) -> None:
        """Write the game to a JSON file, whole or not at all. It includes the hidden cards."""
        files.write(path, self.to_json())

    @classmethod
    def load(cls, path: files.FileName) -> Self:
        """Open a saved game, or raise a `NotationError` that names the file and the cause."""
        try:
            return cls.from_json(files.read(path, saves.MAX_SIZE))
        except NotationError as error:
            raise NotationError(f"{path}: {error}") from None

    def to_json(self) -> str:
        """What `save` writes: the start, every move, and the moves to redo."""
        return saves.write(self._history())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read what `to_json` gave, checking it by replaying every move."""
        return cls._from_history(saves.read(text))

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return self.from_json, (self.to_json(),)

    def to_records(self) -> list[exports.Row]:
        """A row for each move played, with the score and the state of the table after it."""
        origin, turns, played = self._history()
        states = ((move, position._visible) for move, position in turns[:played])
        return exports.move_records(origin.position._visible, states)

    def to_script(self) -> str:
        """Python that replays the game into a variable named `game`."""
        with self._lock:
            return script.write(self._origin, self.moves)

    # Asking

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in order of source, target and count, with `DEAL` last."""
        return self.position.legal_moves()

    def why_not(self, move: Move | str) -> Refusal | None:
        """Why `move` is not allowed, or None if it is."""
        return self.view.why_not(move)

    def compound_moves(self, move: Move | str) -> tuple[Move, ...]:
        """The legal moves that carry a mixed-suit sequence as if `move` were allowed."""
        return self.view.compound_moves(move)

    def hint(self) -> Hint | None:
        """A good move and the reason, from visible cards alone; None if no move helps."""
        return next(iter(self.hints()), None)

    def hints(self) -> tuple[Hint, ...]:
        """Every move worth a hint, best first. Midway through a plan, only its next step."""
        with self._lock:
            return self._adviser.hints(self.position._visible)

    # State

    @property
    def position(self) -> Position:
        """The current position, hidden cards included."""
        with self._lock:
            return self._position_after(self._played)

    def _position_after(self, played: int) -> Position:
        return self._turns[played - 1][1] if played else self._origin.position

    @property
    def start(self) -> Position:
        """The position that the game began from, hidden cards included."""
        return self._origin.position

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self.position.view

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far, without those undone."""
        with self._lock:
            return tuple([move for move, _ in self._turns[: self._played]])

    @property
    def score(self) -> int:
        """500, less 1 for each move or deal, plus 100 for each completed run."""
        with self._lock:
            return rules.score(self._played, len(self.position._visible.completed))

    @property
    def suits(self) -> int:
        """1, 2 or 4."""
        return self._origin.suits

    @property
    def seed(self) -> int | None:
        """The seed of the deal, or None if the game began from a given position."""
        return self._origin.seed

    @property
    def status(self) -> Status:
        """Equal to "playing", "won" or "lost"."""
        return self.position.status

    @property
    def dead_end(self) -> DeadEnd | None:
        """Equal to "too_few_cards" or "no_progress" if the game is seen to be hopeless."""
        return dead_end(self.position._visible)

    # Watching

    def subscribe(self, callback: Callable[["Game"], object]) -> Callable[[], None]:
        """Call `callback(game)` after each change. Returns a function that unsubscribes.

        An exception in a callback is logged; the change stands, and other callbacks still run.
        """
        if not callable(callback):
            raise TypeError(f"callback must be a function of the game, not {quote(callback)}.")
        key = object()
        with self._lock:
            self._subscribers[key] = callback

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers.pop(key, None)

        return unsubscribe

    def _notify(self) -> None:
        self._revision += 1
        if not self._subscribers:
            return
        for key, callback in list(self._subscribers.items()):
            try:
                if key in self._subscribers:
                    callback(self)
            except Exception:
                _logger.exception("A subscriber of the game raised an error. The change stands.")

    # Showing

    def _headline(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        progress = f"{count_of(self._played, 'move')}, score {self.score}"
        return f"Spider, {count_of(self.suits, 'suit')}{seed}: {self.status}, {progress}"

    def __repr__(self) -> str:
        with self._lock:
            return f"{self._headline()}\n{text_board.draw(self.position._visible)}"

    def _repr_svg_(self) -> str:
        with self._lock:
            return picture.draw(self.position._visible, self._headline())
