"""`bots.expert`, which checks its arguments and loads the compiled search on first use."""

import numbers

from spider_widget.compiled import loading
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move
from spider_widget.support.arguments import quote

from .recent_plans import RecentPlans

MAX_EFFORT = 100
_PLANNING = f"{__package__}.planning"
_recent_plans = RecentPlans()


def expert(view: View, effort: float = 1) -> tuple[Move, ...] | None:
    """The strongest built-in bot: plan the moves up to the next turn-up, deal or win.

    It sees only what a player sees. The same view and effort give the same plan, except that
    partway along a recent plan it gives the rest of that. So you may play one move and ask again.
    The first call ever prints a notice and compiles the search.

    Args:
        view: What the player sees, such as `game.view`.
        effort: How hard to search: a number above 0 and at most 100. The default is 1. It scales
            how many positions are looked at, and so the time taken. There is no time limit.

    Returns:
        A tuple of `Move`s for `game.play`. If a run can be completed but no turn-up, deal or win
        is found after it, the plan ends with that run. None means that the bot resigns, which does
        not prove the game lost, or that the game is already won.

    Raises:
        TypeError: If `view` is not a `View`, or `effort` is not a number.
        ValueError: If `effort` is not above 0 and at most 100.
        ImportError: If Numba, from the `solver` extra, is not installed.

    Example:
        >>> from spider_widget import Game, bots
        >>> game = Game.from_position('''
        ...     0: KS QS JS TS 9S 8S 7S
        ...     1: 3S 2S AS 6S 5S 4S
        ... ''')
        >>> bots.expert(game.view)
        (Move(1, 0, 3), Move(1, 0, 3))
    """
    asked = _checked_view(view), checked_effort(effort)
    plan = _recent_plans.rest(*asked)
    if plan is None:
        plan = new_plan(*asked)
        _recent_plans.add(*asked, plan or ())
    return plan


def new_plan(view: View, effort: float = 1.0) -> tuple[Move, ...] | None:
    """As `expert`, but always from a new search."""
    wait_until_loaded("bots.expert")
    from .planning import plan

    return plan(view, effort) or None


def wait_until_loaded(feature: str) -> None:
    """Without Numba, the error names `feature`."""
    loading.wait_until_ready(feature, _PLANNING)


def is_loaded() -> bool:
    """Whether the expert can answer without waiting to be compiled or loaded. It never blocks."""
    return loading.is_ready(_PLANNING)


def _checked_view(view: View) -> View:
    if not isinstance(view, View):
        advice = " Use its .view." if hasattr(view, "view") else ""
        raise TypeError(f"expert takes a View, not a {type(view).__name__}.{advice}")
    return view


def checked_effort(effort: float) -> float:
    if isinstance(effort, bool) or not isinstance(effort, numbers.Real):
        raise TypeError(f"effort must be a number, not {quote(effort)}.")
    if not 0 < effort <= MAX_EFFORT:  # written so as to catch NaN
        raise ValueError(f"effort must be above 0 and at most {MAX_EFFORT}, not {quote(effort)}.")
    return float(effort)
