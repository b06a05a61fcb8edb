"""Measures a bot over many deals."""

import math
import random
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from statistics import NormalDist
from typing import SupportsIndex

from joblib import Parallel, delayed
from tqdm.auto import tqdm

from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.core.errors import IllegalMoveError
from spider_widget.engine.core.frozen import read_only
from spider_widget.engine.core.shuffle import checked_seed, checked_suits
from spider_widget.engine.core.words import count_of
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.game.game import Game

from .runner import DEFAULT_MAX_MOVES, REASONS, Bot, Outcome, Runner, autoplay, describe_error

MAX_GAMES = 1_000_000
_GLOBAL_RANDOM_LOCK = threading.RLock()  # the generators are shared by all of a worker's threads
_Z = NormalDist().inv_cdf(0.975)

if sys.platform == "emscripten":
    tqdm.monitor_interval = 0  # the monitor is a thread, and the browser's Python can start none


@read_only
@dataclass(frozen=True, slots=True)
class Report:
    """A bot's results over many games. `evaluate` returns these.

    Attributes:
        interrupted: Whether an interrupt, or the death of a worker, cut the run short.
    """

    _rows: tuple[Row, ...]
    interrupted: bool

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
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return middle - spread if wins else 0.0, middle + spread if wins < games else 1.0

    def to_records(self) -> list[Row]:
        """Export the games as rows, ready for pandas or Polars.

        Returns:
            A dict for each game, in the order of the seeds: `suits`, `seed`, `won`, `outcome`,
            `reason`, `score`, `runs`, `move_count` and `moves` (a string for `game.play`).
        """
        return [dict(row) for row in self._rows]

    def __repr__(self) -> str:
        low, high = self.interval
        lines = [f"Won {self.wins} of {count_of(self.games, 'game')}"]
        if self.games:
            lines[0] += f": {self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
        if self.interrupted:
            lines.append("Interrupted: these are the games that had finished.")
        failures = (Outcome.LOOPED, Outcome.ILLEGAL_MOVE, Outcome.ERROR)
        if failed := [row for row in self._rows if row["outcome"] in failures]:
            first = f"seed {failed[0]['seed']}: {failed[0]['reason']}"
            lines.append(f"The bot went wrong in {count_of(len(failed), 'game')}, first on {first}")
        return "\n".join(lines)


def evaluate(
    bot: Bot,
    suits: SupportsIndex = 1,
    seeds: Iterable[SupportsIndex] = range(100),
    n_jobs: SupportsIndex = 1,
    *,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    progress: bool = True,
) -> Report:
    """Measure a bot's win rate by letting it play one game for each seed.

    A bot that loops, raises an error or plays an illegal move loses that game, and its row says
    why. The global generators of `random` and `numpy.random` are seeded for each game.

    Args:
        bot: A function from a `View` to a move, several moves, or None to resign.
        suits: 1 (the default), 2 or 4.
        seeds: The deals to play, from one to a million of them. The default is `range(100)`.
        n_jobs: How many cores to use, or -1 for all. The default is 1.
        max_moves: The most moves that the bot may make in a game. The default is 5,000.
        progress: Whether to show a progress bar. The default is True.

    Returns:
        A `Report`. After an interrupt, it has the games finished so far, and there is a warning.

    Raises:
        ValueError: An argument is out of range.

    Example:
        >>> from spider_widget import bots
        >>> evaluate(bots.random_bot, suits=4, seeds=range(5), progress=False)
        Won 0 of 5 games: 0.0% (95% interval 0.0% to 43.4%)
    """
    Runner(bot, max_moves)  # so that a bad argument is one error, not a row for every game
    mode, numbers, jobs = checked_suits(suits), _checked_seeds(seeds), integer(n_jobs, "n_jobs")
    if not jobs:
        raise ValueError("n_jobs must be a number of cores, or -1 for all of them, not 0.")
    games = (delayed(_play_game)(n, bot, mode, seed, max_moves) for n, seed in enumerate(numbers))
    rows: dict[int, Row] = {}
    try:
        with tqdm(total=len(numbers), unit="game", disable=not progress, leave=False) as bar:
            for n, row in Parallel(jobs, return_as="generator_unordered", batch_size=1)(games):
                rows[n] = row
                bar.update()
    except (KeyboardInterrupt, BrokenExecutor) as error:
        worker_died = isinstance(error, BrokenExecutor)
        if worker_died and not rows:
            raise
        cause = "A worker process died" if worker_died else "Interrupted"
        message = f"{cause}: the report has only {len(rows)} of {len(numbers)} games."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return Report(tuple(rows[n] for n in sorted(rows)), interrupted=len(rows) < len(numbers))


def _checked_seeds(seeds: Iterable[SupportsIndex]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be several seeds, such as range(100), not {quote(seeds)}.")
    numbers = [checked_seed(seed) for seed in islice(seeds, MAX_GAMES + 1)]
    if not 0 < len(numbers) <= MAX_GAMES:
        raise ValueError(f"seeds must hold from 1 to {MAX_GAMES:,} seeds.")
    return numbers


def _play_game(
    n: int, bot: Bot, suits: int, seed: int, max_moves: SupportsIndex
) -> tuple[int, Row]:
    game = Game(suits, seed)
    try:
        with _seeded_global_generators(seed):
            outcome = autoplay(game, bot, max_moves)
        reason = REASONS[outcome]
    except IllegalMoveError as error:
        outcome, reason = Outcome.ILLEGAL_MOVE, str(error)
    except (Exception, SystemExit) as error:  # noqa: BLE001 (any error loses only this game)
        outcome, reason = Outcome.ERROR, describe_error(error)
    return n, {
        "suits": suits,
        "seed": seed,
        "won": outcome is Outcome.WON,
        "outcome": outcome.value,
        "reason": reason,
        "score": game.score,
        "runs": len(game.view.completed),
        "move_count": len(game.moves),
        "moves": " ".join(map(str, game.moves)),
    }


@contextmanager
def _seeded_global_generators(seed: int) -> Iterator[None]:
    """Seeds the global generators for one game, so that any worker plays it the same."""
    with _GLOBAL_RANDOM_LOCK, ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        random.seed(f"bot {seed}")  # differs from the deal's seed, which would reveal its cards
        if numpy := sys.modules.get("numpy"):
            restore.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(random.Random(f"numpy {seed}").getrandbits(32))
        yield
