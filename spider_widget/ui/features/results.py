"""The record of the games finished on a widget."""

from spider_widget.engine.core.rules import Status
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.game.store import GameStore


class Results:
    """A row a game. One that is finished again after an undo keeps its row, with its best end."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}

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

    def to_records(self) -> list[Row]:
        return [dict(row) for row in self._rows.values()]
