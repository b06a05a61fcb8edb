"""Checks on the arguments that `evaluate` and `tournament` share."""

import math
from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import SupportsIndex

from spider_widget.engine.rules.shuffle import checked_seed
from spider_widget.support.arguments import integer, quote

MAX_GAMES = 1_000_000


def checked_seeds(seeds: Iterable[SupportsIndex]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be several seeds, such as range(100), not {quote(seeds)}.")
    numbers = [checked_seed(seed) for seed in islice(seeds, MAX_GAMES + 1)]
    if not 0 < len(numbers) <= MAX_GAMES:
        raise ValueError(f"seeds must hold from 1 to {MAX_GAMES:,} seeds.")
    return numbers


def checked_games(games: SupportsIndex) -> int:
    if not 0 < (count := integer(games, "games")) <= MAX_GAMES:
        raise ValueError(f"games must be from 1 to {MAX_GAMES:,}, not {quote(count)}.")
    return count


def checked_jobs(n_jobs: SupportsIndex) -> int:
    jobs = integer(n_jobs, "n_jobs")
    if not jobs:
        raise ValueError("n_jobs must be a number of cores, or -1 for all of them, not 0.")
    return jobs


def checked_limit(limit: float | None, name: str) -> float:
    """A limit on time or memory, which is infinite for None."""
    if limit is None:
        return math.inf
    if isinstance(limit, bool) or not isinstance(limit, Real):
        raise TypeError(f"{name} must be a number, or None for no limit, not {quote(limit)}.")
    if not limit > 0:  # written so as to catch NaN
        raise ValueError(f"{name} must be above 0, or None for no limit, not {quote(limit)}.")
    return float(limit)
