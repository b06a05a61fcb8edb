"""What a board in review is about, which the features of a review share."""

import itertools
from dataclasses import dataclass, field

from spider_widget.analysis.decisions import Judgement
from spider_widget.analysis.story import Story
from spider_widget.engine.game.history import History
from spider_widget.engine.game.store import GameStore
from spider_widget.journal.records import Record
from spider_widget.ui.protocol.messages import Opening

_numbers = itertools.count(1)


@dataclass
class Reviewed:
    record: Record
    """As it was when the review began."""
    line: History
    """The moves that the game played. The board's copy may leave them, to try an idea."""
    round: int | None
    """That of the player's game, if this is of that game."""
    opening: Opening | None
    """What to show at once."""
    number: int = field(default_factory=lambda: next(_numbers))
    story: Story | None = None
    trying: Judgement | None = None
    """The mistake that the player is trying again, whose answer is not shown meanwhile."""
    has_helped: bool = False

    @property
    def is_going(self) -> bool:
        """Whether the player could still go back and win it unaided."""
        return self.record.player == "person" and self.record.summary().outcome == "unfinished"

    def parted(self, history: History) -> int:
        """How many of the moves played on the copy are the game's."""
        return min(history.played, history.turns_shared_with(self.line))

    def keep_to_line(self, store: GameStore) -> None:
        """Where the copy has only the game's moves behind it, puts the game's moves ahead of it."""
        history = store.history
        if not history.has_turns_of(self.line) and self.parted(history) == history.played:
            self.go_to(store, history.played, self.trying)

    def go_to(self, store: GameStore, played: int, trying: Judgement | None = None) -> None:
        """To a position of the game. Raises a `ValueError` if it has no such position."""
        if not 0 <= played <= self.line.length:
            raise ValueError(f"The game has no position after move {played}.")
        self.trying = trying
        store.switch_to(self.line.at(played))
