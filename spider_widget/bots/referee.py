"""Plays one of a bot's games to its end, whatever the bot does, and records how it went."""

from typing import NamedTuple

from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.moves import DEAL, Move, as_moves
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.game.game import Game
from spider_widget.engine.positions.view import View
from spider_widget.messages.text import in_english, message_of

from .places import Place, place_of_error
from .runner import REASONS, Bot, Outcome, autoplay, describe_error

_LOOP_MOVES_SHOWN = 4
_FORGOTTEN_RETURN = (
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
    game = Game(suits, seed)
    answer: list[Move] | None = []

    def ask(view: View) -> list[Move] | None:
        nonlocal answer
        answer = []
        moves = bot(view)
        answer = None if moves is None else as_moves(moves)
        return answer

    try:
        outcome = autoplay(game, ask, max_moves)
    except BotError as error:
        fault = error.fault
    except (Exception, SystemExit) as error:  # noqa: BLE001 (any error loses only this game)
        fault = fault_of(error)
        if fault.outcome is Outcome.ILLEGAL_MOVE and answer and len(answer) == 1:
            fault = fault._replace(message=f"{error} The bot chose {answer[0]}.")
    else:
        if answer is None and home and DEAL in game.legal_moves():
            fault = Fault(outcome, _FORGOTTEN_RETURN)
        elif outcome is Outcome.LOOPED:
            last = " ".join(map(str, game.moves[-_LOOP_MOVES_SHOWN:]))
            fault = Fault(outcome, f"{in_english(REASONS[outcome])} Its last moves were {last}.")
        else:
            return _record(game, Fault(outcome, in_english(REASONS[outcome])), went_wrong=False)
    return _record(game, fault._replace(place=fault.place or home), went_wrong=True)


def forfeit(suits: int, seed: int, fault: Fault) -> Played:
    """A game that the bot loses without playing."""
    return _record(Game(suits, seed), fault, went_wrong=True)._replace(was_dealt=False)


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, IllegalMoveError):
        return Fault(Outcome.ILLEGAL_MOVE, in_english(message_of(error)), place_of_error(error))
    message, place = in_english(describe_error(error)).removesuffix(": "), place_of_error(error)
    if place and isinstance(error, SyntaxError):
        message = message.removesuffix(f" ({place})")  # which the reason gives anyway
    return Fault(Outcome.ERROR, message, place)


def _record(game: Game, ending: Fault, *, went_wrong: bool) -> Played:
    row = {
        "suits": game.suits,
        "seed": game.seed,
        "won": ending.outcome is Outcome.WON,
        "outcome": ending.outcome.value,
        "reason": f"{ending.message} ({ending.place})" if ending.place else ending.message,
        "score": game.score,
        "runs": len(game.view.completed),
        "move_count": len(game.moves),
        "moves": " ".join(map(str, game.moves)),
    }
    turned_up = sum(game.start.view.face_down) - sum(game.view.face_down)
    return Played(row, turned_up, went_wrong, ending.place)
