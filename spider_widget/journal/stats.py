"""Statistics of a person's games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from spider_widget.engine.core.frozen import read_only

from .records import Summary


@read_only
@dataclass(frozen=True, slots=True)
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


def counted(games: Iterable[Summary], suits: int) -> list[Summary]:
    """A person's games with so many suits, in the order in which they were started."""
    own = [game for game in games if game.suits == suits and game.player == "person"]
    return sorted(own, key=attrgetter("started"))


def strictly(games: Iterable[Summary]) -> list[Summary]:
    """The strict record: the games that count in it, each with the outcome that it has there."""
    return [
        game._replace(outcome="lost") if game.strict == "ended" else game
        for game in games
        if game.counts_as_strict
    ]


def stats_of(games: Sequence[Summary], under_way: str | None = None) -> Stats:
    """The game with the key `under_way` has not been left, so it breaks no streak until lost."""
    wins = [game for game in games if game.outcome == "won"]
    ends = [g.outcome == "won" for g in games if g.key != under_way or g.outcome != "unfinished"]
    streaks = [sum(run) for _, run in groupby(ends)] or [0]
    return Stats(
        played=len(games),
        won=len(wins),
        win_rate=len(wins) / len(games) if games else 0.0,
        streak=streaks[-1],
        best_streak=max(streaks),
        best_score=max((game.score for game in wins), default=None),
        won_unaided=sum(game.is_unaided_win for game in wins),
    )
