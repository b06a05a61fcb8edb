"""The one interface between a board and what it can do."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import Author, Change
from spider_widget.ui.protocol.messages import Answer, Snapshot

from .reviewed import Reviewed
from .scheduler import Job

if TYPE_CHECKING:
    from .presenter import Presenter

_T = TypeVar("_T")


@dataclass(frozen=True)
class Later:
    """What a command returns if it needs the disk, or has other slow work. `later` makes one."""

    work: Callable[[], Any]
    finish: Callable[[Any], Answer | None]


def later(work: Callable[[], _T], finish: Callable[[_T], Answer | None]) -> Later:
    """`work` runs without the game's lock. Then `finish` gets its result, as the command's rest."""
    return Later(work, finish)


_Method = TypeVar("_Method", bound=Callable[..., Answer | Later | None])


class Mode(Enum):
    GAME = "game"
    """The player's game, which is recorded."""
    LESSON = "lesson"
    """A lesson or a puzzle. A few cards with no run to make are no dead end here."""
    REVIEW = "review"
    """A copy of a game, on which nothing counts."""


class Feature:
    """Override what you need. All but `save` runs under the game's lock, so it must be quick.

    A feature is on while the board is in one of its `modes`, and its `option`, if it has one, is
    set. Only then does it hear anything, or answer its commands.
    """

    modes: ClassVar[Iterable[Mode]] = tuple(Mode)
    option: ClassVar[str | None] = None
    is_help: ClassVar[bool] = False
    """If so, it is off in a strict game."""

    def __init__(self, board: "Presenter") -> None:
        self.board = board
        self.job = Job(board.lock, board.refresh)
        """For slow work. It is cancelled when the feature is turned off."""

    def is_wanted(self) -> bool:
        board = self.board
        if self.is_help and board.is_strict:
            return False
        return board.mode in self.modes and (not self.option or board.is_on(self.option))

    def answers(self, name: str) -> bool:
        """If not, that command of its own goes to the next feature that has one of that name."""
        return True

    def start(self) -> None:
        """It has been turned on."""

    def stop(self) -> None:
        """It has been turned off, or the board has closed."""

    def on_change(self, change: Change) -> None:
        """The game has changed. This must not change it again."""

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        """A move was refused."""

    def on_option(self, option: str) -> None:
        """One of the board's options has changed."""

    def add_to(self, snapshot: Snapshot) -> None:
        """Fills in its part of what the page draws. This must change nothing else."""

    def save(self) -> None:
        """Writes to the disk, without the lock, before each snapshot goes out."""


class ReviewFeature(Feature):
    """One that is on only in a review."""

    modes = (Mode.REVIEW,)

    @property
    def reviewed(self) -> Reviewed:
        assert self.board.reviewed is not None
        return self.board.reviewed


class Command(NamedTuple):
    fields: list[inspect.Parameter]
    may_be_stale: bool
    moves_cards: bool
    is_help: bool


def command(
    *, may_be_stale: bool = False, moves_cards: bool = True, is_help: bool = False
) -> Callable[[_Method], _Method]:
    """Lets the page call a feature's method, by its name and with its arguments as the fields.

    Its changes to the game count as made by hand. A `ValueError` is shown to the player.

    Args:
        may_be_stale: Run it even if the game has changed since the page sent it.
        moves_cards: Whether the page must distrust its legal moves until the reply.
        is_help: Refuse it in a strict game.
    """

    def declare(method: _Method) -> _Method:
        _, *fields = inspect.signature(method).parameters.values()
        vars(method)["command"] = Command(fields, may_be_stale, moves_cards, is_help)
        return method

    return declare


def commands_of(kind: type[Feature]) -> dict[str, Command]:
    return {name: each.command for name, each in vars(kind).items() if hasattr(each, "command")}
