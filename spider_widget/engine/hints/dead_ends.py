"""Tells, from visible cards alone, that a game with legal moves left can no longer be won."""

from functools import lru_cache

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, VisibleState
from spider_widget.i18n.text import tr
from spider_widget.support.words import StringEnum

from . import lookahead
from .lookahead import MovePath

MAX_TABLES = 1000
"""How far to look after every move."""
MAX_TABLES_FOR_A_HINT = 60_000
"""How far to look before telling a player that there is no hint."""


class DeadEnd(StringEnum):
    """Why a game cannot be won. Each member equals its name in lower case.

    Attributes:
        TOO_FEW_CARDS: Stock is left, but not the ten cards needed to fill the columns for a deal.
        NO_PROGRESS: No stock is left, and no series of moves turns up a card or completes a run.
    """

    TOO_FEW_CARDS = "too_few_cards"
    NO_PROGRESS = "no_progress"


EXPLANATIONS = {
    DeadEnd.TOO_FEW_CARDS: tr(
        "Too few cards are left to fill every column, so the stock can never be dealt."
    ),
    DeadEnd.NO_PROGRESS: tr(
        "The stock is used up, and no series of moves turns up a card or completes a run."
    ),
}


def dead_end(visible: VisibleState) -> DeadEnd | None:
    """The dead end that `visible` is in, or None if it is in none or the search cannot tell."""
    if visible.deals_left:
        return DeadEnd.TOO_FEW_CARDS if rules.cards_on_table(visible) < COLUMNS else None
    if any(visible.up) and way_forward(visible) is DeadEnd.NO_PROGRESS:
        return DeadEnd.NO_PROGRESS
    return None


@lru_cache(maxsize=256)
def way_forward(visible: VisibleState, max_tables: int | None = None) -> MovePath | DeadEnd | None:
    """A path that turns up a card or completes a run, NO_PROGRESS if none exists, or else None."""
    if not may_make_progress(visible):
        return DeadEnd.NO_PROGRESS
    for tried, path in enumerate(lookahead.paths(visible)):
        if path.is_irreversible:
            return path
        if tried >= (MAX_TABLES if max_tables is None else max_tables):
            return None
    return DeadEnd.NO_PROGRESS


def distant_way_forward(visible: VisibleState) -> MovePath | DeadEnd | None:
    """The same after a longer search, which is made only if the short one cannot tell."""
    if visible.deals_left or not any(visible.up):
        return None
    return way_forward(visible) or way_forward(visible, MAX_TABLES_FOR_A_HINT)


def may_make_progress(visible: VisibleState) -> bool:
    """False only if there is no progress even when one spare card or gap can be used many times.

    That takes no search, so it decides tables that have too many useless moves to search.
    """
    up, face_down = visible.up, visible.face_down
    groups = list(map(_last_group, up))
    uncovered = looked_at = 0  # sets of ranks, with a bit for each
    for tail, _, _ in groups:
        uncovered |= tail
    while uncovered != looked_at:
        looked_at = uncovered
        for column, (_, place, under) in enumerate(groups):
            while place & uncovered:
                if face_down[column] and not under:
                    return True
                tail, place, under = groups[column] = _last_group(under)
                uncovered |= tail
    liftable = b"".join([pile[len(group[2]) :] for pile, group in zip(up, groups, strict=True)])
    return rules.runs_among(liftable) > 0


@lru_cache(maxsize=8192)
def _last_group(pile: bytes) -> tuple[int, int, bytes]:
    """The bit of its last card's rank, that of the rank which it fits on, and the cards under it.

    An empty column has every bit, as any group fits there.
    """
    if not pile:
        return -1, 0, b""
    rank, length = pile[-1] & RANK_MASK, rules.group_length(pile)
    return 1 << rank, 1 << rank + length, pile[:-length]
