"""What a search finds."""

from spider_widget.engine.rules.moves import Move
from spider_widget.support.frozen import read_only
from spider_widget.support.words import StringEnum, count_of

_MOVES_SHOWN = 8


class SolveStatus(StringEnum):
    """What is known of a position. Each member equals its name in lower case, such as "solved".

    Attributes:
        SOLVED: A win was found.
        UNSOLVABLE: It is proved that there is none.
        UNKNOWN: The time ran out first.
    """

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


@read_only
class Solution:
    """The result of `solve`: whether a position can be won, and how.

    Attributes:
        status: "solved" if a win was found, "unsolvable" if it is proved that there is none, or
            "unknown" if the time ran out first. It is a `SolveStatus`, equal to its string.
        moves: A tuple of `Move`s that wins, for `game.play`. It is short, but not always the
            shortest. It is empty unless `status` is "solved", and also if the game is already won.
        states: How many positions the search scored or visited, over all its threads.
        seconds: How long the search took by the clock, without any time spent compiling.

    Example:
        >>> from spider_widget import solve
        >>> solution = solve('''
        ...     0: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
        ...     1: AS
        ... ''', threads=1)
        >>> solution.status, solution.moves
        ('solved', (Move(1, 0, 1),))
    """

    status: SolveStatus
    moves: tuple[Move, ...] = ()
    states: int = 0
    seconds: float = 0.0

    def __repr__(self) -> str:
        effort = f"{self.states:,} state{'' if self.states == 1 else 's'}, {self.seconds:.2f} s"
        if self.status is SolveStatus.UNSOLVABLE:
            return f"Unsolvable: no series of moves wins ({effort})."
        if self.status is SolveStatus.UNKNOWN:
            return f"Unknown: no win was found, and none was ruled out ({effort})."
        if not self.moves:
            return "Solved: the game is already won."
        shown = " ".join(map(str, self.moves[:_MOVES_SHOWN]))
        more = " ..." if len(self.moves) > _MOVES_SHOWN else ""
        return f"Solved in {count_of(len(self.moves), 'move')} ({effort}): {shown}{more}"
