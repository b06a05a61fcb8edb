"""Whether a position can be won, and deals that can."""

import math
import sys
import time
from typing import SupportsIndex

from spider_widget.compiled.loading import wait_until_ready
from spider_widget.engine.game.game import Game
from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules import shuffle

from .limits import checked_threads, checked_time_limit
from .solution import Solution, SolveStatus

_UNLIMITED_ROUNDS = range(sys.maxsize)
_ROUNDS_PER_SEED = range(5)  # past these, it is quicker to draw another deal


def solve(
    game_or_position: Game | Position | str,
    time_limit: float = 10,
    threads: SupportsIndex | None = None,
    *,
    n_jobs: SupportsIndex | None = None,
) -> Solution:
    """Look for a series of moves that wins, with every card known.

    The solver sees the hidden cards too. It does not change the game. The first call ever prints a
    notice and compiles it.

    Args:
        game_or_position: Where to start: a `Game` (its current position), a `Position`, or
            position text.
        time_limit: The most seconds to search for, by the clock. The default is 10, and `math.inf`
            means no limit. Compiling does not count. The search returns as soon as it has an
            answer.
        threads: How many threads search at once. The default, None, is one for each core. A larger
            number is lowered to the number of cores, and at most 64 are used. With 1, a search
            that ends within its time always gives the same moves.
        n_jobs: The same as `threads`, by the name that `evaluate` has. -1 is every core.

    Returns:
        A `Solution`. Its `status` is "solved" (and its `moves` win), "unsolvable" (proved), or
        "unknown" (the time ran out).

    Raises:
        TypeError: If an argument has the wrong type. A `View` is refused, as it lacks the hidden
            cards.
        ValueError: If `time_limit` is negative or NaN, or `threads` is less than 1.
        NotationError: If the position text cannot be read.
        ImportError: If Numba, from the `solver` extra, is not installed.

    Example:
        >>> from spider_widget import Game, solve
        >>> game = Game(suits=1, seed=7)
        >>> solution = solve(game, threads=1)
        >>> solution.status
        'solved'
        >>> game.play(solution.moves)
        >>> game.status
        'won'
    """
    position = _as_position(game_or_position)
    seconds, count = checked_time_limit(time_limit), checked_threads(threads, n_jobs)
    wait_until_ready("solve", f"{__package__}.search")
    from .search import search

    return search(position, _UNLIMITED_ROUNDS, count, time.monotonic() + seconds)


def winnable_seed(
    suits: SupportsIndex = 1,
    threads: SupportsIndex | None = None,
    *,
    n_jobs: SupportsIndex | None = None,
) -> int:
    """Pick a random seed whose deal can be won.

    It draws short seeds until the solver wins one, so the result differs from call to call. The
    solver sees the hidden cards, so the deal may still be hard for a player. There is no time
    limit, but it usually takes well under a second. The first use of the solver ever prints a
    notice and compiles it.

    Args:
        suits: The number of suits in the deal: 1 (the default), 2 or 4.
        threads: How many threads search at once. The default, None, is one for each core. A larger
            number is lowered to the number of cores, and at most 64 are used.
        n_jobs: The same as `threads`, by the name that `evaluate` has. -1 is every core.

    Returns:
        A seed for `Game(suits, seed)`, with the same number of suits.

    Raises:
        TypeError: If `suits` is not an integer, or `threads` is neither an integer nor None.
        ValueError: If `suits` is not 1, 2 or 4, or `threads` is less than 1.
        ImportError: If Numba, from the `solver` extra, is not installed.

    Example:
        >>> from spider_widget import Game, solve, winnable_seed
        >>> game = Game(suits=2, seed=winnable_seed(suits=2))
        >>> solve(game).status
        'solved'
    """
    mode, count = shuffle.checked_suits(suits), checked_threads(threads, n_jobs)
    wait_until_ready("winnable_seed", f"{__package__}.search")
    from .search import search

    while True:
        seed = shuffle.short_seed()
        found = search(Position.shuffled(mode, seed), _ROUNDS_PER_SEED, count, math.inf)
        if found.status is SolveStatus.SOLVED:
            return seed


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
