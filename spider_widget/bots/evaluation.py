"""Measures a bot over many deals."""

from collections.abc import Iterable
from functools import partial
from typing import SupportsIndex

from spider_widget.engine.rules.shuffle import checked_suits

from .arguments import checked_games, checked_jobs, checked_limit, checked_seeds
from .isolation.functions import function_entrant
from .isolation.process import Limits, require_processes
from .isolation.schedule import play_all
from .places import place_of_bot
from .referee import Played, play_game
from .report import Report, report_of
from .runner import DEFAULT_MAX_MOVES, Bot, Runner
from .workers import Run

_DEFAULT_SEEDS = range(100)


def evaluate(
    bot: Bot,
    suits: SupportsIndex = 1,
    seeds: Iterable[SupportsIndex] = _DEFAULT_SEEDS,
    n_jobs: SupportsIndex = 1,
    *,
    games: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    move_seconds: float | None = None,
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
        games: How many deals to play, in place of `seeds`: 200 is short for `seeds=range(200)`.
        max_moves: The most moves that the bot may make in a game. The default is 5,000.
        move_seconds: How long the bot may take over one answer. By default there is no limit.
            With one, the bot runs in a process of its own, as in a `tournament`.
        progress: Whether to show a progress bar. The default is True.

    Returns:
        A `Report`. After an interrupt, it has the games finished so far, and there is a warning.

    Raises:
        TypeError: There are both `seeds` and `games`.
        ValueError: An argument is out of range.
        RuntimeError: There is a `move_seconds`, and this Python cannot start a process.

    Example:
        >>> from spider_widget import bots
        >>> evaluate(bots.random_bot, suits=4, seeds=range(5), progress=False)
        Won 0 of 5 games: 0.0% (95% interval 0.0% to 43.4%)
    """
    Runner(bot, max_moves)  # so that a bad argument is one error, not a row for every game
    if games is not None:
        if seeds is not _DEFAULT_SEEDS:
            raise TypeError("Give either seeds or a number of games, but not both.")
        seeds = range(checked_games(games))
    mode, numbers, jobs = checked_suits(suits), checked_seeds(seeds), checked_jobs(n_jobs)
    run = Run(jobs, len(numbers), progress)
    if move_seconds is None:
        played = list(run.play_each(partial(_play, mode, int(max_moves)), bot, numbers).values())
    else:
        require_processes("evaluate with move_seconds")
        limits = Limits(int(max_moves), checked_limit(move_seconds, "move_seconds"))
        [played] = play_all([function_entrant("bot", bot)], mode, numbers, limits, run)
    run.warn_if_cut_short(len(played))
    return report_of(played, len(numbers))


def _play(suits: int, max_moves: int, bot: Bot, seed: int) -> Played:
    return play_game(bot, place_of_bot(bot), suits, seed, max_moves)
