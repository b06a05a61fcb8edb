"""The events that a game sends to the other parts: what happened, and who did it."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from spider_widget.engine.rules.errors import Refusal

from .history import History
from .movers import Actor


class Author(NamedTuple):
    """Who made a change."""

    actor: Actor
    id: str | None = None
    """Which command or playback it was."""


A_CELL = Author(Actor.CELL)
A_BOT = Author(Actor.BOT)


class ChangeKind(Enum):
    PLAY = auto()
    """One or more new moves."""
    SEEK = auto()
    """An undo, a redo or a jump. Only in a review can it lead to other turns."""
    RESTART = auto()
    NEW_GAME = auto()
    """A new deal, a lesson, or a game resumed from a file."""


# Every move asks for these, and an enum is slow to give its members.
PLAY, SEEK, RESTART, NEW_GAME = ChangeKind


class Change(NamedTuple):
    kind: ChangeKind
    author: Author
    before: History
    after: History
    turns_kept: int
    """How many turns, from the first, the two histories have in common."""

    @property
    def starts_over(self) -> bool:
        return self.kind is RESTART or self.kind is NEW_GAME


class Listener(Protocol):
    """Hears every event in order, under the lock. It must not change the game."""

    def on_change(self, change: Change) -> None: ...

    def on_refusal(self, refusal: Refusal, author: Author) -> str | None:
        """May return advice, which is added to the error as a note."""
        return None
