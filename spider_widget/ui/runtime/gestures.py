"""Which moves of a game were one gesture of a hand, and so are undone and redone together."""

from spider_widget.engine.history.changes import PLAY, Change
from spider_widget.engine.history.movers import Actor


class Gestures:
    def __init__(self) -> None:
        self._spans: list[range] = []
        """The numbers of the moves in each gesture that made several."""

    def on_change(self, change: Change) -> None:
        kind, author, _, after, kept = change
        spans = self._spans
        while spans and spans[-1][-1] > kept:
            if rest := range(spans.pop().start, kept + 1):
                spans.append(rest)
        if after.played > kept + 1 and kind is PLAY and author.actor is Actor.HAND:
            spans.append(range(kept + 1, after.played + 1))

    def before_undo(self, played: int) -> int:
        """The move count after taking back one gesture."""
        return next((each[0] for each in self._spans if played in each), played) - 1

    def after_redo(self, played: int) -> int:
        return next((each[-1] for each in self._spans if played + 1 in each), played + 1)
