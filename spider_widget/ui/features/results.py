"""The record of the games finished on a widget."""

from spider_widget.engine.core.rules import Status
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.game.store import GameStore
from spider_widget.ui.protocol.messages import ModeRecord


class Results:
    """A row a game. One that is finished again after an undo keeps its row, with its best end."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}
        self._wins: dict[int, int] = {}
        self._best: dict[int, int] = {}

    def note(self, store: GameStore) -> None:
        history = store.history
        status = history.position.status
        if status is Status.PLAYING:
            return
        won, suits = status is Status.WON, history.origin.suits
        score = history.score
        earlier = self._rows.get(store.round)
        if earlier and (earlier["won"], earlier["score"]) >= (won, score):
            return
        self._rows[store.round] = {
            "suits": suits,
            "seed": history.origin.seed,
            "won": won,
            "score": score,
            "runs": len(history.position.view.completed),
            "move_count": history.played,
        }
        if won:
            self._wins[suits] = self._wins.get(suits, 0) + (not (earlier and earlier["won"]))
            self._best[suits] = max(self._best.get(suits, score), score)

    def to_records(self) -> list[Row]:
        return [dict(row) for row in self._rows.values()]

    def describe(self) -> list[ModeRecord]:
        """Wins and the best winning score, for each suit mode that has a win."""
        return [
            {"suits": suits, "wins": wins, "best": self._best[suits]}
            for suits, wins in sorted(self._wins.items())
        ]
