"""What an analysis tells a game's record."""

from typing import NamedTuple


class Mistake(NamedTuple):
    """A marked decision. The first five fields are as in a row of `analyze`."""

    position: int
    key_move: int
    kind: str
    loss: float
    better: str
    due: float
    """When to practise it next, in seconds since 1970."""
    recall: tuple[float, float, float] | None = None
    """Once it has been practised: when that last was, and FSRS's stability and difficulty."""


class Findings(NamedTuple):
    loss: float
    level: float | None
    """The mean loss of the decisions in doubt, if there were enough of those."""
    mistakes: tuple[Mistake, ...]
    """Those that have been explained so far."""
