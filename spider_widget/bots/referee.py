"""Plays one of a bot's games to its end, whatever the bot does, and records how it went."""

from typing import NamedTuple

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.rules.errors import IllegalMoveError
from spider_widget.engine.rules.moves import DEAL
from spider_widget.i18n.text import in_english, message_of, sentences, tr, verbatim

from .places import Place, place_of_error
from .runner import REASONS, Bot, Outcome, Runner, describe_error, play_out

_LOOP_MOVES_SHOWN = 4
_FORGOTTEN_RETURN = tr(
    "The bot resigned by returning None, though it could still deal. "
    "Is a `return` missing? A function that ends without one returns None."
)


class Fault(NamedTuple):
    """Why a game ended, and the line of the bot's code to look at."""

    outcome: Outcome
    message: str
    place: Place | None = None


class BotError(Exception):
    """What went wrong with a bot that runs in another process."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class Played(NamedTuple):
    """A finished game: its public row, and what rankings and feedback need besides."""

    row: Row
    turned_up: int
    went_wrong: bool
    place: Place | None
    output: str = ""
    was_dealt: bool = True
    """False for a game that was lost without the bot seeing it."""

    @property
    def merit(self) -> tuple[bool, int, int]:
        """What games are ranked by, the weightiest first."""
        return self.row["won"], self.row["runs"], self.turned_up


def play_game(bot: Bot, home: Place | None, suits: int, seed: int, max_moves: int) -> Played:
    """`home` is where the bot is defined, which is blamed when no one line of it raised."""
    game, runner = Game(suits, seed), Runner(bot, max_moves)
    result: Outcome | BaseException
    try:
        result = play_out(game, runner)
    except (Exception, SystemExit) as error:  # noqa: BLE001 (any error loses only this game)
        result = error
    ending, went_wrong = ending_of(result, runner, store_of(game).history, home)
    return _record(game, ending, went_wrong=went_wrong)


def ending_of(
    result: Outcome | BaseException, runner: Runner, history: History, home: Place | None
) -> tuple[Fault, bool]:
    """How a game ended, and whether the bot went wrong. It serves watched bots too."""
    if isinstance(result, BotError):
        fault = result.fault
    elif isinstance(result, BaseException):
        fault = fault_of(result)
        if fault.outcome is Outcome.ILLEGAL_MOVE and runner.answer and len(runner.answer) == 1:
            chosen = tr("The bot chose {move}.", move=runner.answer[0])
            fault = fault._replace(message=sentences(verbatim(fault.message), chosen))
    elif runner.answer is None and home and DEAL in history.position.legal_moves():
        fault = Fault(result, _FORGOTTEN_RETURN)
    elif result is Outcome.LOOPED:
        last = [str(move) for move, _ in history.played_turns()][-_LOOP_MOVES_SHOWN:]
        moves = tr("Its last moves were {moves}.", moves=" ".join(last))
        fault = Fault(result, sentences(REASONS[result], moves))
    else:
        return Fault(result, REASONS[result]), False
    return fault._replace(place=fault.place or home), True


def forfeit(suits: int, seed: int, fault: Fault) -> Played:
    """A game that the bot loses without playing."""
    return _record(Game(suits, seed), fault, went_wrong=True)._replace(was_dealt=False)


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, IllegalMoveError):
        return Fault(Outcome.ILLEGAL_MOVE, message_of(error), place_of_error(error))
    message, place = describe_error(error), place_of_error(error)
    if place and isinstance(error, SyntaxError):
        message = verbatim(message.removesuffix(f" ({place})"))  # which the reason gives anyway
    return Fault(Outcome.ERROR, message, place)


def _record(game: Game, ending: Fault, *, went_wrong: bool) -> Played:
    message = in_english(ending.message)
    row = {
        "suits": game.suits,
        "seed": game.seed,
        "won": ending.outcome is Outcome.WON,
        "outcome": ending.outcome.value,
        "reason": f"{message} ({ending.place})" if ending.place else message,
        "score": game.score,
        "runs": len(game.view.completed),
        "move_count": len(game.moves),
        "moves": " ".join(map(str, game.moves)),
    }
    turned_up = sum(game.start.view.face_down) - sum(game.view.face_down)
    return Played(row, turned_up, went_wrong, ending.place)
