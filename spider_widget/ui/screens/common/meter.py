"""The live meter of the chance of a win."""

from spider_widget.analysis import chances, display
from spider_widget.engine.history.changes import Change
from spider_widget.i18n.text import verbatim
from spider_widget.ui.protocol.shapes import MeterState
from spider_widget.ui.runtime.expert import EFFORT, PAUSE_SECONDS, what_is_missing, with_expert
from spider_widget.ui.runtime.screen import Screen, ScreenFeature


class Meter(ScreenFeature):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._chance: float | None = None
        self._missing = what_is_missing()

    def is_wanted(self) -> bool:
        return self.screen.hooks.is_on("show_chance") and not self.screen.is_strict

    def start(self) -> None:
        self._measure()

    def on_change(self, change: Change) -> None:
        if change.after.position != change.before.position:
            self._measure()

    def _measure(self) -> None:
        position, self._chance = self.screen.game.position, None
        if not self._missing:
            self.job.start(
                with_expert(lambda: chances.outlook(position.view, EFFORT).chance),
                self._note,
                delay=PAUSE_SECONDS,
            )

    def _note(self, chance: float) -> None:
        self._chance = chance

    def state(self) -> MeterState | None:
        if not self.is_on:
            return None
        return {
            "text": verbatim("…") if self._chance is None else display.percent(self._chance),
            "chance": self._chance,
            "is_working": self.job.is_working,
            "missing": self._missing,
        }
