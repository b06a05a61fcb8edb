"""Checks on the limits that callers give a search."""

import math
import numbers
from typing import SupportsIndex

from spider_widget.compiled.threads import core_count
from spider_widget.support.arguments import integer, quote

MAX_THREADS = 64


def checked_time_limit(time_limit: float) -> float:
    if isinstance(time_limit, bool) or not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds, not {quote(time_limit)}.")
    if not time_limit >= 0:  # written so as to catch NaN
        raise ValueError(f"time_limit must be 0 or more seconds, not {quote(time_limit)}.")
    try:
        return float(time_limit)
    except OverflowError:
        return math.inf


def checked_threads(threads: SupportsIndex | None, n_jobs: SupportsIndex | None = None) -> int:
    """How many threads to use: by default, and at most, one for each core that is available.

    `n_jobs` counts as in joblib: -1 is every core, and -2 all but one.
    """
    if n_jobs is not None:
        if threads is not None:
            raise TypeError("Give either n_jobs or threads, but not both. They do the same.")
        if not (jobs := integer(n_jobs, "n_jobs")):
            raise ValueError("n_jobs must be a number of cores, or -1 for all of them, not 0.")
        threads = jobs if jobs > 0 else max(1, core_count() + 1 + jobs)
    number = MAX_THREADS if threads is None else integer(threads, "threads")
    if number < 1:
        raise ValueError(f"threads must be 1 or more, or None for all cores, not {quote(number)}.")
    return min(number, core_count(), MAX_THREADS)
