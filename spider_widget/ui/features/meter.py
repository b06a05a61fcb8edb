"""The live meter of the chance of a win."""

from spider_widget.analysis import chances, display
from spider_widget.engine.game.changes import Change
from spider_widget.messages.text import verbatim
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, what_is_missing, with_expert
from spider_widget.ui.core.feature import Feature, Mode
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Snapshot


class Meter(Feature):
    modes = (Mode.GAME, Mode.REVIEW)
    option = "show_chance"
    is_help = True

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._chance: float | None = None
        self._missing = what_is_missing()

    def start(self) -> None:
        self._measure()

    def on_change(self, change: Change) -> None:
        if change.after.position != change.before.position:
            self._measure()

    def _measure(self) -> None:
        position, self._chance = self.board.game.position, None
        if not self._missing:
            self.job.start(
                with_expert(lambda: chances.outlook(position.view, EFFORT).chance),
                self._note,
                delay=PAUSE_SECONDS,
            )

    def _note(self, chance: float) -> None:
        self._chance = chance

    def add_to(self, snapshot: Snapshot) -> None:
        snapshot["meter"] = {
            "text": verbatim("…") if self._chance is None else display.percent(self._chance),
            "chance": self._chance,
            "is_working": self.job.is_working,
            "missing": self._missing,
        }
