"""Who made each move of a game, and which moves were a single gesture."""

from typing import NamedTuple

from spider_widget.engine.game.changes import Actor, Change, ChangeKind
from spider_widget.engine.game.history import History
from spider_widget.ui.protocol.messages import Winner


class _Gesture(NamedTuple):
    actor: Actor
    before: int
    """How many moves had been played before it."""
    after: int


_NAMES: dict[Actor, Winner] = {Actor.BOT: "bot", Actor.SOLUTION: "solver"}


class TurnLog:
    """Moves from before the log began count as a cell's."""

    def __init__(self, history: History) -> None:
        self._gestures: list[_Gesture] = []
        """One for each turn of the history."""
        self._add_singly(Actor.CELL, history.length)

    def on_change(self, change: Change) -> None:
        del self._gestures[change.turns_kept :]
        actor, kept, length = change.author.actor, change.turns_kept, change.after.length
        if change.kind is not ChangeKind.PLAY:
            self._add_singly(Actor.CELL, length)
            return
        if kept and (cut := self._gestures[-1]).after > kept:
            self._gestures[cut.before :] = [cut._replace(after=kept)] * (kept - cut.before)
        if actor is Actor.HAND:
            self._gestures += [_Gesture(actor, kept, length)] * (length - kept)
        else:
            self._add_singly(actor, length)

    def _add_singly(self, actor: Actor, length: int) -> None:
        self._gestures += [_Gesture(actor, n, n + 1) for n in range(len(self._gestures), length)]

    def before_undo(self, played: int) -> int:
        """The move count after taking back one gesture."""
        return self._gestures[played - 1].before

    def after_redo(self, played: int) -> int:
        return self._gestures[played].after

    def winner(self) -> Winner | None:
        """Who made the last move, unless that was code of the user's own."""
        last = self._gestures[-1].actor if self._gestures else Actor.CELL
        if last is not Actor.HAND:
            return _NAMES.get(last)
        return "helped" if any(each.actor in _NAMES for each in self._gestures) else "player"
