"""Tells whether a game that code has played or loaded is one that a journal already has.

Code plays the same moves each time that it is run, and a save does not name its game. So a game
with all the moves of a known one goes on as that, and one with only its first moves is a repeat.
"""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor, has_hand, player_of

from .games import KEPT, OF_DEAL
from .records import Deal, text_of

_LINES = f"""SELECT key, moves, instr(movers, '{Actor.HAND.value}'),
    CASE outcome WHEN 'won' THEN coalesce(winning_moves, moves) ELSE '' END
    FROM games WHERE {OF_DEAL} AND {KEPT} AND +player = ? AND key != ? ORDER BY +updated DESC"""


class Match(NamedTuple):
    key: str | None = None
    """The known game that it goes on from, if there is one."""
    is_repeat: bool = False
    """Whether a known game holds all its moves, so that it is not worth a row of its own."""


def match(
    tables: Connection, history: History, own_key: str, is_won: bool, given_up: Collection[str]
) -> Match:
    """The games with the keys in `given_up` can be repeated, but not taken up again."""
    ours, by_hand = text_of(history), has_hand(history.movers)
    values = *Deal.of(history.origin), player_of(history.movers), own_key
    best, best_moves, is_repeat = None, "", False
    for key, moves, was_by_hand, win in tables.execute(_LINES, values):
        if win or not is_won:
            is_repeat = is_repeat or _begins_with(moves, ours) or _begins_with(win, ours)
        # A script that happens on a person's moves does not take their game from them.
        is_free = key not in given_up and (by_hand or not was_by_hand)
        if is_free and len(moves) > len(best_moves) and _begins_with(ours, moves):
            best, best_moves = key, moves
    return Match(best if best_moves == ours or not is_repeat else None, is_repeat)


def with_moves(tables: Connection, history: History) -> str | None:
    """The key of the person's latest game that stands exactly where this one does."""
    moves = text_of(history.cut(history.played))
    found = tables.execute(
        f"""SELECT key FROM games WHERE {OF_DEAL} AND {KEPT} AND +yours AND played = ?
        AND instr(moves || ' ', ? || ' ') = 1 ORDER BY +updated DESC""",
        (*Deal.of(history.origin), history.played, moves),
    ).fetchone()
    return found[0] if found else None


def _begins_with(moves: str, first: str) -> bool:
    return f"{moves} ".startswith(f"{first} ")
