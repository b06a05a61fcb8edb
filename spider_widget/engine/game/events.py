"""What `Game.on_event` tells its callbacks."""

from collections.abc import Callable
from typing import Literal

from spider_widget.engine.history.changes import NEW_GAME, PLAY, RESTART, Author, Change
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.history.step import Step
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.errors import Refusal
from spider_widget.support.frozen import read_only

from .lock import afterwards
from .store import GameStore

Kind = Literal["play", "undo", "redo", "restart", "new_game", "refusal"]
Who = Literal["hand", "cell", "bot", "replay"]

_KINDS: dict[object, Kind] = {PLAY: "play", RESTART: "restart", NEW_GAME: "new_game"}
_WHO: dict[Actor, Who] = {
    Actor.HAND: "hand",
    Actor.CELL: "cell",
    Actor.BOT: "bot",
    Actor.REPLAY: "replay",
    Actor.SOLUTION: "replay",
    Actor.PASTE: "replay",
}


@read_only
class Event:
    """Something that happened in a game. `Game.on_event` gives these to its callback.

    Attributes:
        kind: "play", "undo", "redo", "restart", "new_game" or "refusal".
        by: "hand" (on a board), "cell", "bot" or "replay".
        steps: A `Step` for each move that was played or redone. Other kinds have none.
        refusal: The `Refusal` of a move that was not allowed, and otherwise None.
        view: The `View` just after the event.
    """

    kind: Kind
    by: Who
    steps: tuple[Step, ...]
    refusal: Refusal | None
    view: View

    def __repr__(self) -> str:
        what = self.refusal or " ".join(str(step.move) for step in self.steps[:8])
        more = " ..." if len(self.steps) > 8 else ""
        return f"<Event: {self.kind} by {self.by}{f': {what}' if what else ''}{more}>"


class EventSender:
    """Listens to a game for one callback, until `stop`."""

    def __init__(self, store: GameStore, callback: Callable[[Event], object]) -> None:
        self._store = store
        self._callback = callback
        self._is_on = True
        store.listen(self)

    def stop(self) -> None:
        self._is_on = False
        self._store.stop_listening(self)

    def on_change(self, change: Change) -> None:
        afterwards(lambda: self._send(_event_of(change)))

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        event = Event("refusal", _WHO[author.actor], (), refusal, self._store.history.position.view)
        afterwards(lambda: self._send(event))

    def _send(self, event: Event) -> None:
        if self._is_on:
            self._store.call_back(self._callback, event)


def _event_of(change: Change) -> Event:
    before, after = change.before.played, change.after.played
    kind = _KINDS.get(change.kind) or ("undo" if after < before else "redo")
    numbers = () if change.starts_over else range(before + 1, after + 1)
    steps = tuple(map(change.after.step, numbers))
    return Event(kind, _WHO[change.author.actor], steps, None, change.after.position.view)
