"""The public `Game`. Its state lives in a `GameStore`, which the other parts use directly."""

import datetime
import warnings
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from types import MappingProxyType
from typing import Self, SupportsIndex

from spider_widget.engine.formats import line, replay_page, saves, script
from spider_widget.engine.hints.adviser import Hint
from spider_widget.engine.hints.dead_ends import DeadEnd, dead_end
from spider_widget.engine.history.headline import headline
from spider_widget.engine.history.history import History, new_deal, origin_at
from spider_widget.engine.history.notes import Note, note_on, with_note
from spider_widget.engine.history.step import Step
from spider_widget.engine.positions import exports
from spider_widget.engine.positions.position import Position
from spider_widget.engine.positions.table import PlayersTable
from spider_widget.engine.positions.view import View
from spider_widget.engine.render import text_board
from spider_widget.engine.render.marks import (
    MAX_CAPTION,
    MarksLike,
    as_marks,
    checked_text,
    one_line,
)
from spider_widget.engine.rules import shuffle
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.moves import DEAL, Move, MovesLike, as_moves
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import Text
from spider_widget.support import files
from spider_widget.support.arguments import check_callback, integer, quote

from .events import Event, EventSender
from .store import GameStore


class Game(PlayersTable):
    """A game of Spider Solitaire. Columns are numbered 0 to 9 from the left.

    Every change is atomic, so cells, threads and boards can share one game. A method that raises an
    error changes nothing. To play by hand, display `SpiderWidget(game)`.

    Args:
        suits: 1 (the default and the easiest), 2 or 4.
        seed: A whole number from 0 up. The same seed always gives the same deal. By default, one
            below a million is drawn.

    Raises:
        ValueError: `suits` or `seed` is out of range.

    Example:
        >>> game = Game(suits=2, seed=7)
        >>> game.move(1, 5)
        Moved 9♥ from column 1 onto 10♠ in column 5. Turned up Q♠.
        >>> game.undo()
        True
    """

    def __init__(self, suits: SupportsIndex = 1, seed: SupportsIndex | None = None) -> None:
        self._store = GameStore(History.starting_at(new_deal(suits, seed)))
        self._store.is_chosen = seed is not None

    @classmethod
    def _from_history(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._store = GameStore(history)
        return game

    @classmethod
    def from_position(cls, position_or_text: Position | str) -> Self:
        r"""Start a game from a given position.

        Args:
            position_or_text: A `Position`, or text that `Position.from_text` reads.

        Returns:
            A new game, whose `seed` is None.

        Raises:
            NotationError: The text is not a position.

        Example:
            >>> Game.from_position("0: 4H | 9S \n 1: TD").move(0, 1)
            Moved 9♠ from column 0 onto 10♦ in column 1. Turned up 4♥.
        """
        if isinstance(position_or_text, str):
            position = Position.from_text(position_or_text)
        elif isinstance(position_or_text, Position):
            position = position_or_text
        else:
            kind = type(position_or_text).__name__
            raise TypeError(f"A game starts from a Position or position text, not from a {kind}.")
        return cls._from_history(History.starting_at(origin_at(position)))

    @classmethod
    def daily(cls, suits: SupportsIndex = 1, date: datetime.date | str | None = None) -> Self:
        """Start the deal of the day, which is the same for everyone. Its seed is the date.

        Args:
            suits: 1 (the default), 2 or 4.
            date: A `datetime.date`, or text such as "2027-01-31". By default, today in the time
                zone of the computer that runs Python.

        Returns:
            A new game.

        Raises:
            ValueError: `suits` is out of range, or the text is not a date.

        Example:
            >>> Game.daily(suits=2, date="2027-01-31").seed
            20270131
        """
        return cls(suits, shuffle.daily_seed(date))

    # Playing

    def move(
        self, source: SupportsIndex, target: SupportsIndex, count: SupportsIndex | None = None
    ) -> Step:
        """Move cards from the end of one column to another.

        Args:
            source: The column that the cards leave, from 0 to 9.
            target: The column that they go to, from 0 to 9.
            count: How many cards. By default, the group that fits the target, or the longest
                group if the target is empty.

        Returns:
            A `Step` that says what happened.

        Raises:
            IllegalMoveError: The rules forbid the move. The message says why.
        """
        columns = integer(source, "source"), integer(target, "target")
        return self._step(Move(*columns, None if count is None else integer(count, "count")))

    def deal(self) -> Step:
        """Deal one card from the stock onto each column.

        Returns:
            A `Step` that says what happened.

        Raises:
            IllegalMoveError: The stock is used up, or a column is empty.
        """
        return self._step(DEAL)

    def play(self, moves: MovesLike) -> None:
        """Play one or more moves as a single change: all of them, or none.

        Args:
            moves: A `Move`, a tuple such as `(3, 7, 2)`, a string of moves, or an iterable of any
                of these. A string may be as in "2>5 3>7:2 deal", "1. 2->5; 2. deal" or "cf dh2".

        Raises:
            IllegalMoveError: The rules forbid one of the moves.
            NotationError: A string cannot be read as moves.

        Example:
            >>> game = Game(suits=2, seed=7)
            >>> game.play("1>5 deal")
            >>> game.moves
            (Move(1, 5, 1), DEAL)
        """
        if wanted := (moves,) if type(moves) is Move else as_moves(moves):
            self._store.play(wanted)

    def _step(self, move: Move) -> Step:
        history = self._store.play([move])
        return history.step(history.played)

    # History

    def undo(self) -> bool:
        """Take back the last move. Returns whether there was one."""
        store = self._store
        return store.lock.run(lambda: store.seek(store.history.played - 1))

    def redo(self) -> bool:
        """Make the last undone move again. Returns whether there was one."""
        store = self._store
        return store.lock.run(lambda: store.seek(store.history.played + 1))

    def seek(self, n: SupportsIndex) -> None:
        """Undo or redo to a point in the history.

        Args:
            n: How many moves are to have been played. 0 is the start.

        Raises:
            ValueError: `n` is negative, or beyond the last move that can be redone.
        """
        store = self._store
        store.lock.run(lambda: store.seek(_checked_point(store.history, n, "n")))

    def restart(self) -> None:
        """Begin again with the same cards, and forget the history. `seek(0)` keeps it."""
        self._store.restart()

    def reset(self, suits: SupportsIndex | None = None, seed: SupportsIndex | None = None) -> None:
        """Start a new deal in this same object, so that boards and subscribers stay attached.

        Args:
            suits: 1, 2 or 4. By default, the same as now.
            seed: A whole number from 0 up. By default, a new one is drawn.

        Raises:
            ValueError: `suits` or `seed` is out of range.
        """
        origin = new_deal(self.suits if suits is None else suits, seed)
        self._store.start(origin, is_chosen=seed is not None)

    def copy(self) -> Self:
        """An independent game with the same history, and no subscribers."""
        duplicate = self._from_history(self._store.history)
        duplicate._store.is_copy = True
        duplicate._store.adviser = copy(self._store.adviser)
        return duplicate

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    # Notes

    def annotate(
        self,
        text: str,
        marks: MarksLike = (),
        *,
        line: MovesLike = (),
        at: SupportsIndex | None = None,
    ) -> None:
        """Put a note on a position, in place of any that it has. It goes if its move is replaced.

        Boards show notes, and saves, `to_text` and `to_html` keep them.

        Args:
            text: Plain text, of up to 5,000 characters. With nothing else, "" removes the note.
            marks: Any `Arrow`s and `Highlight`s to draw there.
            line: A side line: other moves from there. It stops where a card would show.
            at: The number of moves that lead to the position. By default, those played.

        Raises:
            IllegalMoveError: The rules forbid a move of the side line.
            ValueError: The game has no such position, a mark does not fit it, or a limit is passed.

        Warns:
            UserWarning: The side line goes on after a move that shows a card, and was cut there.

        Example:
            >>> game = Game(suits=2, seed=7)
            >>> game.annotate("The nine can move.", line="1>5")
            >>> game.notes[0].line
            (Move(1, 5, 1),)
        """
        store, moves, drawn = self._store, as_moves(line), as_marks(marks)

        def annotate() -> Note:
            history = store.history
            number = history.played if at is None else _checked_point(history, at, "at")
            note = note_on(history.position_after(number), text, drawn, moves)
            store.set_notes(with_note(history.notes, number, note))
            return note

        if len(kept := store.lock.run(annotate).line) < len(moves):
            warnings.warn(f"The side line stops at {kept[-1]}, which shows a card.", stacklevel=2)

    @property
    def notes(self) -> Mapping[int, Note]:
        """Each `Note`, by the number of moves that lead to its position. This is read-only."""
        return MappingProxyType(dict(self._store.history.notes))

    # Saving and exporting

    def save(self, path: files.FileName) -> None:
        """Write the game, with its history and hidden cards, to a JSON file for `Game.load`.

        Args:
            path: The file. If it exists, it is replaced whole or not at all.

        Raises:
            OSError: The file cannot be written.
        """
        files.write(path, self.to_json())

    @classmethod
    def load(cls, path: files.FileName) -> Self:
        """Open a saved game.

        Args:
            path: A file that `save` wrote.

        Returns:
            A new game, with the saved history.

        Raises:
            NotationError: The file is not a valid save. The message names the file and the cause.
            OSError: The file cannot be read.
        """
        try:
            return cls.from_json(files.read(path, saves.MAX_SIZE))
        except NotationError as error:
            raise NotationError(f"{path}: {error}") from None

    def to_text(self) -> str:
        """The game as text to paste into a chat, which `Game.from_text` reads.

        A dealt game is one line, with its suits, its seed, the moves played and their notes. One
        that began from a position is written as a save. Either gives away the hidden cards.

        Example:
            >>> game = Game(suits=2, seed=7)
            >>> game.play("1>5 deal")
            >>> game.to_text()
            'Spider v1: 2 suits, seed 7, 2 moves: 1>5:1 deal'
        """
        return line.write(self._store.history)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a game from text, even if a chat or a mail program has quoted or wrapped it.

        Args:
            text: What `to_text` returned, a save, position text, or a deal of PySolFC's, as in
                "PySolFC 12345, 2 suits".

        Returns:
            A new game, with its moves played. A journal takes them for someone else's.

        Raises:
            NotationError: The text is none of those. The message names the cause.
        """
        return cls._from_history(line.read(text))

    def to_json(self) -> str:
        """The JSON text that `save` writes: the start, and every move with who made it."""
        return saves.write(self._store.history)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read a game from JSON text, and check it by replaying every move.

        Args:
            text: What `to_json` returned, as a string or bytes.

        Returns:
            A new game, with the saved history.

        Raises:
            NotationError: The text is not a valid save.
        """
        return cls._from_history(saves.read(text))

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return self.from_json, (self.to_json(),)

    def to_records(self) -> list[exports.Row]:
        """Export the moves played as rows, ready for pandas or Polars.

        Returns:
            A dict for each move: `number` (from 1), `move`, `source`, `target`, `count`, its
            first `card`, whether it was `in_suit` and whether it `turned_up` a card; and after it,
            the `score` and each of `View.features`.
        """
        history = self._store.history
        states = ((move, position._visible) for move, position in history.played_turns())
        return exports.move_records(history.origin.position._visible, states)

    def to_script(self) -> str:
        """Python source that replays the moves played into a variable named `game`."""
        return script.write(self._store.history)

    def to_html(self, title: str = "") -> str:
        """A web page that steps and plays through the moves played, with no Python or network.

        It holds only the cards that showed. Its heading has the seed, which gives the deal away.
        It shows the notes, and where scripts do not run, is an article with a diagram for each.

        Args:
            title: Plain text to put over it, of up to 500 characters.

        Returns:
            A string to write to a file, or to paste into another page. At the end of a cell, it
            displays as the page.
        """
        heading = one_line(checked_text(title, "title", MAX_CAPTION))
        return replay_page.write(self._store.history, languages.default(), heading)

    # Hints

    def hint(self) -> Hint | None:
        """Suggest a move, from the visible cards alone. Play it with `game.play(hint.move)`.

        Returns:
            The best `Hint`, or None if the game is over, in a dead end, or has no useful move.
        """
        return next(iter(self.hints()), None)

    def hints(self) -> tuple[Hint, ...]:
        """Every `Hint`, best first. Midway through a plan of several moves, only its next step."""
        return self._store.adviser.hints(self._visible)

    # State

    @property
    def position(self) -> Position:
        """The current `Position`, hidden cards included."""
        return self._store.history.position

    @property
    def start(self) -> Position:
        """The `Position` that the game began from, hidden cards included."""
        return self._store.history.origin.position

    @property
    def view(self) -> View:
        """The `View`: what the player sees now."""
        return self.position.view

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far, without those undone."""
        return tuple([move for move, _ in self._store.history.played_turns()])

    @property
    def score(self) -> int:
        """The score: 500, less 1 for each move or deal, plus 100 for each completed run."""
        return self._store.history.score

    @property
    def suits(self) -> int:
        """The number of suits: 1, 2 or 4."""
        return self._store.history.origin.suits

    @property
    def seed(self) -> int | None:
        """The seed of the deal, or None if the game began from a given position."""
        return self._store.history.origin.seed

    @property
    def dead_end(self) -> DeadEnd | None:
        """A `DeadEnd` if the visible cards show that the game cannot be won, and otherwise None."""
        return dead_end(self._visible)

    @property
    def _visible(self) -> VisibleState:
        return self._store.history.position._layout.visible

    # Subscribing

    def subscribe(self, callback: Callable[["Game"], object]) -> Callable[[], None]:
        """Call a function after each change to the game.

        Args:
            callback: Called as `callback(game)`, before the call that made the change returns. It
                may read or play any game. If it raises an error, that is logged and shown on the
                game's boards, the change stands, and the other callbacks still run.

        Returns:
            A function of no arguments that unsubscribes.

        Example:
            >>> game = Game(suits=2, seed=7)
            >>> unsubscribe = game.subscribe(lambda game: print(game.score))
            >>> game.play("1>5")
            499
        """
        if not callable(callback):
            raise TypeError(f"callback must be a function of the game, not {quote(callback)}.")
        return self._store.subscribe(partial(callback, self))

    def on_event(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Call a function after each change and each refused move, and tell it what happened.

        Args:
            callback: Called as `callback(event)` with an `Event`, and otherwise as by `subscribe`.

        Returns:
            A function of no arguments that unsubscribes.

        Raises:
            TypeError: `callback` cannot be called so.

        Example:
            >>> game = Game(suits=2, seed=7)
            >>> unsubscribe = game.on_event(print)
            >>> game.play("1>5")
            <Event: play by cell: 1>5:1>
        """
        check_callback(callback, "event")
        return EventSender(self._store, callback).stop

    # Display

    def _subject(self) -> tuple[VisibleState, Text]:
        history = self._store.history
        return history.position._visible, headline(history)

    def __repr__(self) -> str:
        return text_of(self, languages.default())


def read_games(text: str) -> list[Game]:
    """Find every game whose line is in a text, such as a chat or a mail.

    Args:
        text: Any text. The lines in it are as `Game.to_text` writes them.

    Returns:
        A new game for each line, in order.

    Raises:
        NotationError: One of the lines cannot be played. The message says which.

    Example:
        >>> [game.seed for game in read_games("Try Spider v1: 2 suits, seed 7\\nIt is hard!")]
        [7]
    """
    games: list[Game] = []
    lines = line.read_lines(line.unquoted(text))
    try:
        games.extend(map(game_of, lines))
    except NotationError as error:
        raise NotationError(f"Game {len(games) + 1}: {error}") from None
    return games


def _checked_point(history: History, given: SupportsIndex, name: str) -> int:
    if not 0 <= (number := integer(given, name)) <= history.length:
        raise ValueError(
            f"{name} must be from 0 to {history.length}, the number of moves in the history, "
            f"not {quote(number)}."
        )
    return number


def store_of(game: Game) -> GameStore:
    """The store behind `game`, for use by other subpackages."""
    return game._store


def game_of(history: History) -> Game:
    """A new game with this history."""
    return Game._from_history(history)


def text_of(game: Game, language: Language) -> str:
    history = game._store.history
    table = text_board.draw(history.position._visible, language)
    return f"{headline(history).into(language)}\n{table}"
