"""Whether a position can be won, and deals that can."""

import math
import sys
import time
from typing import SupportsIndex

from spider_widget.compiled.control import SearchControl
from spider_widget.compiled.loading import wait_until_ready
from spider_widget.engine.core import shuffle
from spider_widget.engine.core.position import Position
from spider_widget.engine.game.game import Game

from .limits import checked_threads, checked_time_limit
from .solution import Solution, Verdict

_ENDLESS = range(sys.maxsize)
_ROUNDS_A_DEAL = range(5)  # past these, it is quicker to draw another deal


def solve(
    game_or_position: Game | Position | str,
    time_limit: float = 10,
    threads: SupportsIndex | None = None,
) -> Solution:
    """Look for a win from a game's current position, a `Position` or position text.

    It looks at the hidden cards, and leaves the game as it is. It uses all cores unless told
    otherwise; with `threads=1`, a search that ends within its time always gives the same moves.
    """
    return solve_cancellable(game_or_position, time_limit, threads, control=SearchControl())


def solve_cancellable(
    game_or_position: Game | Position | str,
    time_limit: float = 10,
    threads: SupportsIndex | None = None,
    *,
    control: SearchControl,
) -> Solution:
    """`solve`, for a background thread. If it is cancelled without an answer, that is "unknown"."""
    position = _as_position(game_or_position)
    seconds, count = checked_time_limit(time_limit), checked_threads(threads)
    if not wait_until_ready("solve", control, f"{__package__}.search"):
        return Solution(Verdict.UNKNOWN)
    from .search import search

    return search(position, _ENDLESS, count, time.monotonic() + seconds, control.cancel)


def winnable_seed(suits: SupportsIndex = 1, threads: SupportsIndex | None = None) -> int:
    """A short random seed whose deal the solver has won, for `Game(suits, seed)`."""
    seed = winnable_seed_cancellable(suits, threads, control=SearchControl())
    assert seed is not None  # nobody else holds that watch, so nobody can cancel
    return seed


def winnable_seed_cancellable(
    suits: SupportsIndex = 1, threads: SupportsIndex | None = None, *, control: SearchControl
) -> int | None:
    """`winnable_seed`, for a background thread. If it is cancelled, there is no seed."""
    mode, count = shuffle.checked_suits(suits), checked_threads(threads)
    if not wait_until_ready("winnable_seed", control, f"{__package__}.search"):
        return None
    from .search import search

    while not control.cancel.is_set():
        seed = shuffle.short_seed()
        found = search(
            Position.shuffled(mode, seed), _ROUNDS_A_DEAL, count, math.inf, control.cancel
        )
        if found.status is Verdict.SOLVED:
            return seed
    return None


def _as_position(value: Game | Position | str) -> Position:
    if isinstance(value, Game):
        return value.position
    if isinstance(value, Position):
        return value
    if isinstance(value, str):
        return Position.from_text(value)
    advice = " Use its .game." if hasattr(value, "game") else ""
    raise TypeError(
        f"solve takes a Game, a Position or position text, not a {type(value).__name__}.{advice}"
    )
