"""Statistics of a person's games."""

from collections.abc import Sequence
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from spider_widget.support.frozen import read_only

from . import games
from .games import KEPT
from .records import Summary, is_strict

_COUNTED = "player = 'person' AND suits = ?"
_MOVES_IN_A_WHOLE_GAME = 50  # a game that was left early has had little time to lose anything


@read_only
class Stats:
    """A person's record with one number of suits. `Journal.stats` returns these.

    Attributes:
        played: The games in which a move was made, finished or not.
        won: How many of them were won.
        win_rate: `won / played`, or 0.0 if none was played.
        streak: The wins in a row, up to the game that was started last.
        best_streak: The most wins in a row.
        best_score: The highest score of a win, or None if there is none.
        won_unaided: The wins without undo or hints.
    """

    played: int
    won: int
    win_rate: float
    streak: int
    best_streak: int
    best_score: int | None
    won_unaided: int


class Figures(NamedTuple):
    """All that a board shows of a person's games with one number of suits."""

    suits: int
    stats: Stats
    strict: Stats
    recent: list[Summary]
    """Oldest first, as are the losses."""
    losses: list[float]


_Result = tuple[bool, int, bool]
"""Whether a game was won, its score, and whether it was played unaided."""


def stats(tables: Connection, suits: int, under_way: Summary | None = None) -> Stats:
    """The game `under_way` has not been left, so it breaks no streak until it is lost."""
    going = under_way.started if under_way and under_way.outcome == "unfinished" else None
    rows = f"SELECT outcome = 'won', score, NOT (undos OR hints) FROM games WHERE {_COUNTED}"
    results = tables.execute(
        f"{rows} AND {KEPT} AND started IS NOT ? ORDER BY started", (suits, going)
    )
    others = tables.execute(f"{rows} AND {KEPT} AND started = ?", (suits, going))
    return _stats_of(results.fetchall(), len(others.fetchall()))


def strict_stats(tables: Connection, suits: int) -> Stats:
    """Forgotten games count too."""
    found = games.summaries(tables, f"{_COUNTED} AND strict = 'counted' ORDER BY started", suits)
    return _stats_of(
        [(x.outcome == "won" and is_strict(x), x.score, x.is_unaided_win) for x in found.values()]
    )


def figures(tables: Connection, suits: int, under_way: str, plotted: int = 0) -> Figures:
    """`under_way` is the key of the game on the board, and `plotted` how many games to list."""
    whole = f"loss NOT NULL AND (outcome != 'unfinished' OR length >= {_MOVES_IN_A_WHOLE_GAME})"
    recent, judged = (
        games.summaries(
            tables,
            f"{_COUNTED} AND {KEPT} AND {kind} ORDER BY started DESC LIMIT ?",
            suits,
            plotted,
        )
        for kind in ("1", whole)
    )
    return Figures(
        suits,
        stats(tables, suits, games.with_key(tables, under_way)),
        strict_stats(tables, suits),
        [*reversed(recent.values())],
        [game.loss or 0 for game in reversed(judged.values())],
    )


def _stats_of(results: Sequence[_Result], still_going: int = 0) -> Stats:
    wins, played = [each for each in results if each[0]], len(results) + still_going
    streaks = [sum(run) for _, run in groupby([each[0] for each in results])] or [0]
    return Stats(
        played=played,
        won=len(wins),
        win_rate=len(wins) / played if played else 0.0,
        streak=streaks[-1],
        best_streak=max(streaks),
        best_score=max((int(score) for _, score, _ in wins), default=None),
        won_unaided=sum(unaided for _, _, unaided in wins),
    )
