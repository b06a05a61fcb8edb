"""The public `Game`. Its state lives in a `GameStore`, which the other parts use directly."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Self, SupportsIndex

from spider_widget.engine.core import rules
from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.errors import NotationError, Refusal
from spider_widget.engine.core.moves import DEAL, Move, as_moves
from spider_widget.engine.core.position import Position
from spider_widget.engine.core.rules import Status
from spider_widget.engine.core.view import View
from spider_widget.engine.core.words import count_of
from spider_widget.engine.formats import exports, files, saves, script
from spider_widget.engine.hints.adviser import Hint
from spider_widget.engine.hints.dead_ends import DeadEnd, dead_end
from spider_widget.engine.render import picture, text_board

from .history import History, new_deal, origin_at
from .step import Step
from .store import GameStore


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
        self._store = GameStore(History.starting_at(new_deal(suits, seed)))

    @classmethod
    def _from_history(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._store = GameStore(history)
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
        return cls._from_history(History.starting_at(origin_at(position)))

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
        if wanted := as_moves(moves):
            self._store.play(wanted)

    def _step(self, move: Move) -> Step:
        history = self._store.play([move])
        return history.step(history.played)

    # History

    def undo(self) -> bool:
        """Take back the last move. Returns whether there was one."""
        with self._store.lock:
            return self._store.seek(self._store.history.played - 1)

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        with self._store.lock:
            return self._store.seek(self._store.history.played + 1)

    def seek(self, n: SupportsIndex) -> None:
        """Undo or redo until `n` moves have been played."""
        played = integer(n, "n")
        with self._store.lock:
            length = self._store.history.length
            if not 0 <= played <= length:
                raise ValueError(
                    f"n must be from 0 to {length}, the number of moves in the history, "
                    f"not {quote(played)}."
                )
            self._store.seek(played)

    def restart(self) -> None:
        """Begin again with the very same cards, and forget the history."""
        self._store.restart()

    def reset(self, suits: SupportsIndex | None = None, seed: SupportsIndex | None = None) -> None:
        """Start a new deal in this same object. By default: the same suits, and a fresh seed."""
        with self._store.lock:
            self._store.start(new_deal(self.suits if suits is None else suits, seed))

    def copy(self) -> Self:
        """An independent game with the same history, and no subscribers."""
        duplicate = self._from_history(self._store.history)
        duplicate._store.adviser = self._store.adviser.copy()
        return duplicate

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    # Saving and exporting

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
        return saves.write(self._store.history)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read what `to_json` gave, checking it by replaying every move."""
        return cls._from_history(saves.read(text))

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return self.from_json, (self.to_json(),)

    def to_records(self) -> list[exports.Row]:
        """A row for each move played, with the score and the state of the table after it."""
        history = self._store.history
        states = ((move, position._visible) for move, position in history.played_turns())
        return exports.move_records(history.origin.position._visible, states)

    def to_script(self) -> str:
        """Python that replays the game into a variable named `game`."""
        return script.write(self._store.history)

    # Legal moves and hints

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
        return self._store.adviser.hints(self.position._visible)

    # State

    @property
    def position(self) -> Position:
        """The current position, hidden cards included."""
        return self._store.history.position

    @property
    def start(self) -> Position:
        """The position that the game began from, hidden cards included."""
        return self._store.history.origin.position

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self.position.view

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far, without those undone."""
        return tuple([move for move, _ in self._store.history.played_turns()])

    @property
    def score(self) -> int:
        """500, less 1 for each move or deal, plus 100 for each completed run."""
        history = self._store.history
        return rules.score(history.played, len(history.position._visible.completed))

    @property
    def suits(self) -> int:
        """1, 2 or 4."""
        return self._store.history.origin.suits

    @property
    def seed(self) -> int | None:
        """The seed of the deal, or None if the game began from a given position."""
        return self._store.history.origin.seed

    @property
    def status(self) -> Status:
        """Equal to "playing", "won" or "lost"."""
        return self.position.status

    @property
    def dead_end(self) -> DeadEnd | None:
        """Equal to "too_few_cards" or "no_progress" if the game is seen to be hopeless."""
        return dead_end(self.position._visible)

    # Subscribing

    def subscribe(self, callback: Callable[["Game"], object]) -> Callable[[], None]:
        """Call `callback(game)` after each change. Returns a function that unsubscribes.

        An exception in a callback is logged; the change stands, and other callbacks still run.
        """
        if not callable(callback):
            raise TypeError(f"callback must be a function of the game, not {quote(callback)}.")
        return self._store.subscribe(partial(callback, self))

    # Display

    def _headline(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        progress = f"{count_of(self._store.history.played, 'move')}, score {self.score}"
        return f"Spider, {count_of(self.suits, 'suit')}{seed}: {self.status}, {progress}"

    def __repr__(self) -> str:
        with self._store.lock:
            return f"{self._headline()}\n{text_board.draw(self.position._visible)}"

    def _repr_svg_(self) -> str:
        return picture_of(self)


def store_of(game: Game) -> GameStore:
    """The store behind `game`, for use by other subpackages."""
    return game._store


def picture_of(game: Game) -> str:
    """The game as SVG."""
    with game._store.lock:
        return picture.draw(game.position._visible, game._headline())
