"""A bot's results over many games."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import SupportsIndex

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import A_BOT
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.rules.moves import Move
from spider_widget.support.arguments import integer, quote
from spider_widget.support.frozen import read_only
from spider_widget.support.words import count_of

from .feedback import feedback
from .referee import Played

Z_95 = NormalDist().inv_cdf(0.975)
_parsed = cache(Move.parse)  # there are only about a thousand different moves


@read_only
class Report:
    """A bot's results over many games. `evaluate` returns these.

    If the bot went wrong, the report shows the first such game: the line of code and the position.

    Attributes:
        interrupted: Whether an interrupt, or the death of a worker, cut the run short.
    """

    _rows: tuple[Row, ...]
    interrupted: bool
    _feedback: str = ""

    @property
    def games(self) -> int:
        """How many games were finished."""
        return len(self._rows)

    @property
    def wins(self) -> int:
        """How many games were won."""
        return sum(row["won"] for row in self._rows)

    @property
    def win_rate(self) -> float:
        """The share of games won, from 0 to 1, or NaN if no game was finished."""
        return self.wins / self.games if self.games else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the win rate, as `(low, high)`."""
        wins, games = self.wins, self.games
        if not games:
            return 0.0, 1.0
        middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
        spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
        return middle - spread if wins else 0.0, middle + spread if wins < games else 1.0

    def to_records(self) -> list[Row]:
        """Export the games as rows, ready for pandas or Polars.

        Returns:
            A dict for each game, in the order of the seeds: `suits`, `seed`, `won`, `outcome`,
            `reason`, `score`, `runs`, `move_count` and `moves` (a string for `game.play`).
        """
        return [dict(row) for row in self._rows]

    def game(self, seed: SupportsIndex) -> Game:
        """Get one of the games, to look at, analyse or show on a board.

        Args:
            seed: Its seed.

        Returns:
            A new game, with the bot's moves played.

        Raises:
            ValueError: The report has no game with that seed.
        """
        number = integer(seed, "seed")
        if row := next((row for row in self._rows if row["seed"] == number), None):
            return _game_in(row)
        raise ValueError(f"The report has no game with the seed {quote(number)}.")

    def to_move_records(self) -> list[Row]:
        """Export every move of every game as rows, ready for pandas or Polars.

        Returns:
            The rows of `Game.to_records`, each with its game's `seed` and whether that was `won`.
        """
        return [
            {"seed": row["seed"], "won": row["won"]} | move
            for row in self._rows
            for move in _game_in(row).to_records()
        ]

    def __repr__(self) -> str:
        low, high = self.interval
        lines = [f"Won {self.wins} of {count_of(self.games, 'game')}"]
        if self.games:
            lines[0] += f": {self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
        if self.interrupted:
            lines.append("Interrupted: these are the games that had finished.")
        if self._feedback:
            lines.append(self._feedback)
        return "\n".join(lines)


def _game_in(row: Row) -> Game:
    game = Game(row["suits"], row["seed"])
    store_of(game).play(list(map(_parsed, row["moves"].split())), A_BOT)
    return game


def report_of(games: Sequence[Played], wanted: int) -> Report:
    """The report on `games`, which are those that finished of the `wanted`."""
    return Report(tuple(game.row for game in games), len(games) < wanted, feedback(games))
