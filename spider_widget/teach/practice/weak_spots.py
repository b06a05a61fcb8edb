"""What costs a player most, and whether they are getting better, from analysed games."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from spider_widget.analysis.kinds import KINDS, Kind
from spider_widget.i18n.text import Text, sentences, tr, tr_plural
from spider_widget.journal.records import Summary

GAMES_NEEDED = 200
"""So many of the latest analysed games are enough for all of this."""
RECENT_GAMES = 20
ENOUGH_GAMES = 12
_MOST_COMPARED = 40
_CLEAR = 1.96  # standard errors
# By the mean loss of a decision. docs/reference/analysis.md sets these against our own bots.
_LEVELS = (
    (0.0025, tr("You play like an expert.")),
    (0.007, tr("You play like a strong player.")),
    (0.04, tr("You play like a casual player.")),
    (math.inf, tr("You play like a beginner.")),
)
_BY_NAME: dict[str, Kind] = {kind: kind for kind, about in KINDS.items() if about.lesson}


class WeakSpot(NamedTuple):
    kind: Kind
    text: Text


def _in_order(games: Iterable[Summary]) -> list[Summary]:
    return sorted(games, key=attrgetter("started"))


def _kinds(games: Iterable[Summary]) -> list[tuple[Kind, float]]:
    mistakes = (each for game in games for each in game.mistakes)
    return [(_BY_NAME[each.kind], each.loss) for each in mistakes if each.kind in _BY_NAME]


def commonest(games: Iterable[Summary]) -> Kind | None:
    counts = Counter(kind for kind, _ in _kinds(_in_order(games)[-RECENT_GAMES:]))
    return max(counts, key=counts.__getitem__, default=None)


def costliest(games: Iterable[Summary]) -> WeakSpot | None:
    recent = _in_order(games)[-RECENT_GAMES:]
    if not (found := _kinds(recent)):
        return None
    kinds = [kind for kind, _ in found]
    worst = max(dict.fromkeys(kinds), key=lambda x: sum(loss for kind, loss in found if kind == x))
    text = tr_plural(
        "In your last reviewed game, this cost you most: {kind} ({times}).",
        "In your last {count} reviewed games, this cost you most: {kind} ({times}).",
        count=len(recent),
        kind=KINDS[worst].name,
        times=tr_plural("once", "{count} times", count=kinds.count(worst)),
    )
    return WeakSpot(worst, text)


def trend(games: Iterable[Summary]) -> Text | None:
    """The level with the suits of the last analysed game, and whether that is rising."""
    analysed = _in_order(games)
    alike = [game.level for game in analysed if game.suits == analysed[-1].suits]
    levels = [level for level in alike if level is not None][-_MOST_COMPARED:]
    if len(levels) < ENOUGH_GAMES:
        return None
    half = len(levels) // 2
    # The Mann-Whitney test, which one very bad game cannot sway.
    lead = sum((new < old) - (new > old) for new in levels[-half:] for old in levels[:half]) / 2
    score = lead / math.sqrt(half * half * (2 * half + 1) / 12)
    suits = tr_plural("{count} suit", "{count} suits", count=analysed[-1].suits)
    change = tr("With {suits}, your level shows no clear change.", suits=suits)
    if score > _CLEAR:
        change = tr("With {suits}, your level is rising.", suits=suits)
    elif score < -_CLEAR:
        change = tr("With {suits}, your level has fallen lately.", suits=suits)
    usual = statistics.median(levels[-RECENT_GAMES:])
    return sentences(change, next(words for most, words in _LEVELS if usual < most))
