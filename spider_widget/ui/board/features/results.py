"""The record of the games finished on a widget."""

from spider_widget.engine.history.changes import Change
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.rules.rules import Status
from spider_widget.ui.board.presenter import BoardFeature, Presenter


class Results(BoardFeature):
    """A row a game. One that is finished again after an undo keeps its row, with its best end."""

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._rows: dict[int, Row] = {}

    def on_change(self, change: Change) -> None:
        history = change.after
        status = history.position.status
        if status is Status.PLAYING or self.board.stack.bottom.mode != "game":
            return
        won, suits = status is Status.WON, history.origin.suits
        score = history.score
        earlier = self._rows.get(self.board.store.round)
        if earlier and (earlier["won"], earlier["score"]) >= (won, score):
            return
        self._rows[self.board.store.round] = {
            "suits": suits,
            "seed": history.origin.seed,
            "won": won,
            "score": score,
            "runs": len(history.position.view.completed),
            "move_count": history.played,
        }

    def to_records(self) -> list[Row]:
        return [dict(row) for row in self._rows.values()]
