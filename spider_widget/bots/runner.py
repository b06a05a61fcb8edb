"""Lets a bot play one game."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import SupportsIndex

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import A_BOT
from spider_widget.engine.history.history import checked_moves
from spider_widget.engine.positions.position import Position
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move, MovesLike, as_moves
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import Text, message_of, tr
from spider_widget.support.arguments import integer, quote
from spider_widget.support.words import StringEnum

Bot = Callable[[View], MovesLike | None]

DEFAULT_MAX_MOVES = 5000
# A random bot may revisit a position, so only this many visits count as a loop.
MAX_VISITS = 50


class Outcome(StringEnum):
    """How a bot's game ended. Each member equals its name in lower case, such as "won".

    Attributes:
        WON: The game is won.
        LOST: There is no stock and no legal move.
        RESIGNED: The bot returned None, or no moves.
        LOOPED: The bot met one position 50 times.
        MOVE_LIMIT: The bot made `max_moves` moves.
        ILLEGAL_MOVE: The bot broke a rule. `autoplay` raises the error instead.
        ERROR: The bot raised an error, or its process ended. `autoplay` never gives this either.
        TIMEOUT: The bot took longer than the `move_seconds` of `evaluate` or `tournament`.
    """

    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    LOOPED = "looped"
    MOVE_LIMIT = "move_limit"
    ILLEGAL_MOVE = "illegal_move"
    ERROR = "error"
    TIMEOUT = "timeout"


REASONS = {
    Outcome.WON: tr("The bot won."),
    Outcome.LOST: tr("The stock is used up and no card can move."),
    Outcome.RESIGNED: tr("The bot resigned."),
    Outcome.LOOPED: tr(
        "The bot went round in circles: it met one position {times} times.", times=MAX_VISITS
    ),
    Outcome.MOVE_LIMIT: tr("The bot reached the limit on moves."),
}


class Runner:
    """Asks a bot for its moves, and says when its game has ended."""

    def __init__(self, bot: Bot, max_moves: SupportsIndex) -> None:
        if not callable(bot):
            raise TypeError(f"A bot must be a function of a View, not {quote(bot)}.")
        self.bot = bot
        self.answer: list[Move] | None = []
        """The last that the bot gave. It is empty if the bot raised an error."""
        self._moves_left = integer(max_moves, "max_moves")
        if self._moves_left < 0:
            raise ValueError(f"max_moves must be 0 or more, not {quote(max_moves)}.")
        self._visits: dict[Position, Iterator[int]] = {}

    def next(self, position: Position) -> list[Move] | Outcome:
        """Legal moves to play from `position`. The bot's errors and illegal moves are raised."""
        answer = self.ask(position)
        return answer if isinstance(answer, Outcome) else checked_moves(position, answer)

    def ask(self, position: Position) -> list[Move] | Outcome:
        """Like `next`, for a caller that plays the moves at once, and so checks them anyway."""
        if (status := position.status) is not Status.PLAYING:
            return Outcome(status.value)
        if not self._moves_left:
            return Outcome.MOVE_LIMIT
        if next(self._visits.setdefault(position, count(1))) >= MAX_VISITS:
            return Outcome.LOOPED
        self.answer = []
        answer = self.bot(position.view)
        self.answer = None if answer is None else as_moves(answer)
        moves = self.answer[: self._moves_left] if self.answer else []
        self._moves_left -= len(moves)
        return moves or Outcome.RESIGNED


def autoplay(game: Game, bot: Bot, max_moves: SupportsIndex = DEFAULT_MAX_MOVES) -> Outcome:
    """Let a bot play a game at full speed. To watch it, use `SpiderWidget.autoplay`.

    Args:
        game: The game to play, from where it stands. It is changed in place.
        bot: A function from a `View` to a move, several moves, or None to resign.
        max_moves: The most moves that the bot may make. The default is 5,000.

    Returns:
        The `Outcome`: "won", "lost", "resigned", "looped" or "move_limit".

    Raises:
        IllegalMoveError: The bot chose an illegal move. After this, or any error that the bot
            itself raises, the game is at the position that the bot was last given.

    Example:
        >>> from spider_widget import bots
        >>> autoplay(Game(suits=1, seed=0), bots.greedy)
        'won'
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {quote(game)}.")
    return play_out(game, Runner(bot, max_moves))


def play_out(game: Game, runner: Runner) -> Outcome:
    store = store_of(game)
    while not isinstance(answer := runner.ask(game.position), Outcome):
        store.play(answer, A_BOT)
    return answer


def describe_error(error: BaseException) -> Text:
    """The type and message of an exception."""
    kind, message = type(error).__name__, message_of(error)
    return Text(lambda language: f"{kind}: {message.into(language)}".removesuffix(": "))
