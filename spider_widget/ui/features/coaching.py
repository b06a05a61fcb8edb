"""The coach's word on a refusal or a slip. The expert's opinion comes in the background."""

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.game.changes import Author, Change
from spider_widget.teach.session.coach import Coach
from spider_widget.ui.core.feature import Feature, Mode
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Snapshot


class Coaching(Feature):
    modes = (Mode.GAME,)
    option = "coach"
    is_help = True

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._coach = Coach(board.game)

    def start(self) -> None:
        self._coach.start_afresh()

    def _forget(self) -> None:
        """Drops the remark, and any that is on its way."""
        self.job.cancel()
        self._coach.remark = None

    def on_option(self, option: str) -> None:
        if option in ("compound", "expert_hints"):
            self._forget()

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        self._forget()
        self._coach.on_refusal(refusal)
        self.board.refresh()

    def on_change(self, change: Change) -> None:
        self._forget()
        doubt = self._coach.on_change(change)
        if doubt is None:
            return
        expert = self.board.adviser()
        if expert is None or expert.knows(doubt.before):
            self._coach.consider(doubt, expert)
            return

        def finish(_outcome: object) -> None:
            self._coach.consider(doubt, expert if expert.knows(doubt.before) else None)

        self.job.start(lambda control: expert.think(doubt.before, control), finish, failed=finish)

    def add_to(self, snapshot: Snapshot) -> None:
        if remark := self._coach.remark:
            snapshot["coach"] = {"text": remark.text, "lesson": remark.lesson}
