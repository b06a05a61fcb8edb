"""The events that a game sends to the other parts: what happened, and who did it."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from spider_widget.engine.core.errors import Refusal

from .history import History


class Actor(Enum):
    HAND = auto()
    """A person, on a board."""
    CELL = auto()
    """Any code that calls the game's methods."""
    BOT = auto()
    REPLAY = auto()
    SOLUTION = auto()
    """The solver or a lesson, showing the way."""


COMPUTERS = (Actor.BOT, Actor.REPLAY, Actor.SOLUTION)
"""The actors whose moves a person only watches."""


class Author(NamedTuple):
    """Who made a change."""

    actor: Actor
    id: str | None = None
    """Which command or playback it was."""


class ChangeKind(Enum):
    PLAY = auto()
    """One or more new moves."""
    SEEK = auto()
    """An undo, a redo or a jump. The turns stay as they were."""
    RESTART = auto()
    NEW_GAME = auto()
    """A new deal, a lesson, or a game resumed from a file."""


class Change(NamedTuple):
    kind: ChangeKind
    author: Author
    before: History
    after: History

    @property
    def starts_over(self) -> bool:
        return self.kind in (ChangeKind.RESTART, ChangeKind.NEW_GAME)

    @property
    def turns_kept(self) -> int:
        """How many turns, from the first, the two histories have in common."""
        if self.starts_over:
            return 0
        return self.before.played if self.kind is ChangeKind.PLAY else self.before.length


class Listener(Protocol):
    """Hears every event in order, before any subscriber does. It must not change the game."""

    def on_change(self, change: Change) -> None: ...

    def on_refusal(self, refusal: Refusal, author: Author) -> str | None:
        """May return advice, which is added to the error as a note."""
