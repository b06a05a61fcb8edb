"""The way in to the expert."""

import numbers

from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core.arguments import quote
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.view import View

MAX_EFFORT = 100
_PLANNING = f"{__package__}.planning"


def _print_notice() -> None:
    print("Compiling the expert. This takes about ten seconds, the first time only.", flush=True)


def expert(view: View, effort: float = 1) -> tuple[Move, ...] | None:
    """The strongest bot. It plans up to the next turn-up, deal or win, or resigns with None.

    `effort`, above 0 and up to 100, scales how many tables it looks at, and so its time. The same
    view and effort always give the same plan. It needs the `solver` extra.
    """
    return expert_cancellable(view, effort, control=SearchControl(on_compile=_print_notice))


def expert_cancellable(
    view: View, effort: float = 1, *, control: SearchControl
) -> tuple[Move, ...] | None:
    """`expert`, for a background thread. If it is cancelled, the answer is None."""
    if not isinstance(view, View):
        advice = " Use its .view." if hasattr(view, "view") else ""
        raise TypeError(f"expert takes a View, not a {type(view).__name__}.{advice}")
    amount = _checked_effort(effort)
    if not loading.wait_until_ready("bots.expert", control, _PLANNING):
        return None
    from .planning import plan

    moves = plan(view, amount, control.cancel)
    return None if control.cancel.is_set() else moves or None


def is_loaded() -> bool:
    """Whether the expert can answer without waiting to be compiled or loaded. It never blocks."""
    return loading.is_ready(_PLANNING)


def _checked_effort(effort: float) -> float:
    if isinstance(effort, bool) or not isinstance(effort, numbers.Real):
        raise TypeError(f"effort must be a number, not {quote(effort)}.")
    if not 0 < effort <= MAX_EFFORT:  # written so as to catch NaN
        raise ValueError(f"effort must be above 0 and at most {MAX_EFFORT}, not {quote(effort)}.")
    return float(effort)
