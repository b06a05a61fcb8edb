"""Finds the moves that finish a game in which nothing is hidden and little is left to think out."""

from functools import lru_cache
from itertools import islice

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.rules import ColumnMove, VisibleState

from . import lookahead

MAX_TABLES = 150
"""How far to look for each next gain. A win that needs more is not a plain one."""


@lru_cache(maxsize=16)
def plain_finish(visible: VisibleState) -> tuple[ColumnMove, ...]:
    """Moves that win, each few of which join cards in suit. Empty if none are found."""
    if visible.deals_left or any(visible.face_down):
        return ()
    moves: tuple[ColumnMove, ...] = ()
    while any(visible.up):
        links = rules.suit_links(visible.up)
        paths = islice(lookahead.paths(visible), MAX_TABLES)
        gain = next((p for p in paths if p.completes or rules.suit_links(p.up) > links), None)
        if gain is None:
            return ()
        moves += gain.column_moves
        visible = visible._replace(up=gain.up)
    return moves
