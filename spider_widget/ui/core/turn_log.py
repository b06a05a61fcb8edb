"""Who made the moves of a game, and which moves were a single gesture."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from spider_widget.engine.game.changes import PLAY, Actor, Change
from spider_widget.ui.protocol.messages import Winner


class _Gesture(NamedTuple):
    actor: Actor
    before: int
    """How many moves had been played before it."""
    after: int


_NAMES: dict[Actor, Winner] = {Actor.BOT: "bot", Actor.SOLUTION: "solver"}
_CELL = Actor.CELL


class TurnLog:
    """Any move that is not in the log counts as a cell's, so a script costs it nothing."""

    def __init__(self) -> None:
        self._gestures: list[_Gesture] = []

    def on_change(self, change: Change) -> None:
        kind, (actor, _, _), _, after, kept = change
        gestures = self._gestures
        while gestures and gestures[-1].after > kept:
            if (cut := gestures.pop()).before < kept:
                gestures.append(cut._replace(after=kept))
        if kind is PLAY and actor is not _CELL:
            gestures.append(_Gesture(actor, kept, after.played))

    def _with_move(self, number: int) -> _Gesture:
        index = bisect_left(self._gestures, number, key=attrgetter("after"))
        found = self._gestures[index] if index < len(self._gestures) else None
        actor = found.actor if found and found.before < number else _CELL
        return found if found and actor is Actor.HAND else _Gesture(actor, number - 1, number)

    def actor_of(self, number: int) -> Actor:
        return self._with_move(number).actor

    def before_undo(self, played: int) -> int:
        """The move count after taking back one gesture."""
        return self._with_move(played).before

    def after_redo(self, played: int) -> int:
        return self._with_move(played + 1).after

    def winner(self, played: int, *, is_own: bool) -> Winner | None:
        """Who made the last move, unless that was code of the user's own."""
        last = self.actor_of(played)
        if last is not Actor.HAND:
            return _NAMES.get(last)
        return "player" if is_own else "helped"
