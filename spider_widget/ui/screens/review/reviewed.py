"""What a board in review is about, which the features of a review share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spider_widget.analysis.decisions import Judgement
from spider_widget.analysis.explanations import Explanation
from spider_widget.analysis.story import Story
from spider_widget.engine.game.store import GameStore
from spider_widget.engine.history.history import History
from spider_widget.engine.render.page_marks import Mark
from spider_widget.ui.protocol.shapes import (
    Notice,
    NoticeAction,
)
from spider_widget.ui.runtime.screen import Screen, ScreenFeature


class Said(NamedTuple):
    """What one of a review's features has to say about the position on the table."""

    notice: Notice | None
    marks: Sequence[Mark] = ()
    lesson: str | None = None


@dataclass
class Reviewed:
    line: History
    """The moves that the game played. The screen's copy may leave them, to try an idea."""
    story: Story | None = None
    explanations: list[Explanation] = field(default_factory=list)
    """Of the game's mistakes, as they are found."""
    idea: Explanation | None = None
    """What is wrong with the idea that the player has just tried."""
    trying: Explanation | None = None
    """The mistake that the player is trying again, whose answer is not shown meanwhile."""

    @property
    def faults(self) -> list[Judgement]:
        """The worst first."""
        return self.story.faults if self.story else []

    def decision_at(self, played: int) -> Judgement | None:
        """The game's decision that goes on from that position."""
        judgements = self.story.judgements if self.story else ()
        return next((each for each in judgements if played < each.decision.end), None)

    def why(self, judged: Judgement | None) -> Explanation | None:
        return next((each for each in self.explanations if each.judged == judged), None)

    def why_at(self, history: History) -> Explanation | None:
        """Of the mistake in which the copy stands, or in which it left the game's moves."""
        return self.why(self.decision_at(self.parted(history)))

    def number_at(self, history: History) -> int:
        """Likewise, its place among the mistakes, from 1. It is 0 outside them."""
        judged = self.trying.judged if self.trying else self.decision_at(self.parted(history))
        return self.faults.index(judged) + 1 if judged and judged.verdict != "good" else 0

    def ways_on(self, history: History) -> tuple[NoticeAction, ...]:
        """From the end of an idea or a plan."""
        has_next = 0 < self.number_at(history) < len(self.faults)
        return ("rejoin", "next_mistake") if has_next else ("rejoin",)

    def parted(self, history: History) -> int:
        """How many of the moves played on the copy are the game's."""
        return min(history.played, history.turns_shared_with(self.line))

    def note_change(self, history: History) -> None:
        """Going along the game's moves, past the mistake that is being tried, ends the try."""
        trying, played = self.trying, history.played
        is_past = trying and not trying.position <= played <= trying.judged.decision.end
        if is_past and self.parted(history) == played:
            self.trying = None

    def keep_to_line(self, store: GameStore) -> None:
        """Where the copy has only the game's moves behind it, puts the game's moves ahead of it."""
        history = store.history
        if not history.has_turns_of(self.line) and self.parted(history) == history.played:
            self.go_to(store, history.played, self.trying)

    def go_to(self, store: GameStore, played: int, trying: Explanation | None = None) -> None:
        """To a position of the game. Raises a `ValueError` if it has no such position."""
        if not 0 <= played <= self.line.length:
            raise ValueError(f"The game has no position after move {played}.")
        self.trying = trying
        store.switch_to(self.line.at(played))


class ReviewFeature(ScreenFeature):
    def __init__(self, screen: Screen, reviewed: Reviewed) -> None:
        super().__init__(screen)
        self.reviewed = reviewed
