"""The difference between two bots, over the deals that both played."""

import math
import statistics
from collections.abc import Sequence

from spider_widget.support.arguments import quote
from spider_widget.support.frozen import read_only
from spider_widget.support.words import count_of

from .feedback import printable
from .referee import Played
from .report import Z_95

_MEASURES = ("wins", "runs", "turned_up")  # in the order of a game's merit
_SENTENCES = {
    "wins": "{a} minus {b}, over {deals}: {:+.1%} in win rate (95% interval {:+.1%} to {:+.1%})",
    "runs": "{a} minus {b}, over {deals}: {:+.2f} runs a game (95% interval {:+.2f} to {:+.2f})",
    "turned_up": (
        "{a} minus {b}, over {deals}: {:+.1f} cards turned up a game "
        "(95% interval {:+.1f} to {:+.1f})"
    ),
}


@read_only
class Comparison:
    """How far one bot is ahead of another. `Tournament.compare` returns these.

    Attributes:
        difference: The first bot's mean less the second's. For wins, that is a share of the games.
        interval: Its 95% interval, as `(low, high)`. If that holds 0, the lead may be luck.
        games: How many deals both bots played.
    """

    difference: float
    interval: tuple[float, float]
    games: int
    _names: tuple[str, str]
    _measure: str

    def __repr__(self) -> str:
        a, b = map(printable, self._names)
        low, high = self.interval
        figures = _SENTENCES[self._measure].format(
            self.difference, low, high, a=a, b=b, deals=count_of(self.games, "deal")
        )
        if low <= 0 <= high:
            return f"{figures}\nThese deals do not show which is better."
        return f"{figures}\n{a if low > 0 else b} is better, by more than luck explains."


def compare(
    names: tuple[str, str], first: Sequence[Played], second: Sequence[Played], measure: str
) -> Comparison:
    if measure not in _MEASURES:
        raise ValueError(f"measure must be 'wins', 'runs' or 'turned_up', not {quote(measure)}.")
    part = _MEASURES.index(measure)
    # A deal that is played twice is no new evidence, so each counts once.
    ours, theirs = ({g.row["seed"]: g.merit[part] for g in games} for games in (first, second))
    leads = [ours[seed] - theirs[seed] for seed in ours if seed in theirs]
    if not leads:
        raise ValueError(f"{names[0]!r} and {names[1]!r} have not both finished any one deal.")
    interval = _interval_of_wins(leads) if measure == "wins" else _interval_of_mean(leads)
    return Comparison(statistics.fmean(leads), interval, len(leads), names, measure)


def _interval_of_wins(leads: list[int]) -> tuple[float, float]:
    """Bonett and Price's adjusted Wald interval for paired shares. It never has zero width."""
    size = len(leads) + 2
    ahead, behind = (leads.count(1) + 1) / size, (leads.count(-1) + 1) / size
    middle = ahead - behind
    spread = Z_95 * math.sqrt((ahead + behind - middle**2) / size)
    return max(-1.0, middle - spread), min(1.0, middle + spread)


def _interval_of_mean(leads: list[int]) -> tuple[float, float]:
    if len(leads) < 2:
        return -math.inf, math.inf
    middle, spread = statistics.fmean(leads), Z_95 * statistics.stdev(leads) / math.sqrt(len(leads))
    return middle - spread, middle + spread
