"""What a search finds."""

from dataclasses import dataclass

from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.words import StringEnum, count_of

_MOVES_SHOWN = 8


class Verdict(StringEnum):
    """What is known of a position. Each member equals its lower-case name."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    """The result of `solve`. If `status` is "solved", `game.play(solution.moves)` wins.

    "unsolvable" is proved. "unknown" means that the search stopped without an answer. `states`
    counts the positions looked at, and `seconds` leaves out any time spent compiling.
    """

    status: Verdict
    moves: tuple[Move, ...] = ()
    states: int = 0
    seconds: float = 0.0

    def __repr__(self) -> str:
        effort = f"{self.states:,} state{'' if self.states == 1 else 's'}, {self.seconds:.2f} s"
        if self.status is Verdict.UNSOLVABLE:
            return f"Unsolvable: no series of moves wins ({effort})."
        if self.status is Verdict.UNKNOWN:
            return f"Unknown: no win was found, and none was ruled out ({effort})."
        if not self.moves:
            return "Solved: the game is already won."
        shown = " ".join(map(str, self.moves[:_MOVES_SHOWN]))
        more = " ..." if len(self.moves) > _MOVES_SHOWN else ""
        return f"Solved in {count_of(len(self.moves), 'move')} ({effort}): {shown}{more}"
