"""Tells, from visible cards alone, that a game with legal moves left can no longer be won."""

from enum import StrEnum
from functools import lru_cache

from . import lookahead, rules
from .lookahead import Line
from .rules import COLUMNS, RUN_LENGTH, Sight

MAX_TABLES = 1000


class DeadEnd(StrEnum):
    """Why a game cannot be won. Each member equals its lower-case name."""

    TOO_FEW_CARDS = "too_few_cards"
    NO_PROGRESS = "no_progress"

    def __repr__(self) -> str:
        return repr(self.value)


EXPLANATIONS = {
    DeadEnd.TOO_FEW_CARDS: "Too few cards are left to fill every column, so the stock can never "
    "be dealt.",
    DeadEnd.NO_PROGRESS: "The stock is used up, and no series of moves turns up a card or "
    "completes a run.",
}


def dead_end(sight: Sight) -> DeadEnd | None:
    """The dead end that `sight` is in, or None if it is in none or the search cannot tell."""
    if sight.deals_left:
        return DeadEnd.TOO_FEW_CARDS if rules.cards_on_table(sight) < COLUMNS else None
    if any(sight.up) and way_forward(sight) is DeadEnd.NO_PROGRESS:
        return DeadEnd.NO_PROGRESS
    return None


@lru_cache(maxsize=256)
def way_forward(sight: Sight) -> Line | DeadEnd | None:
    """Moves that turn up a card or complete a run; proof that there are none; or neither."""
    if not any(sight.face_down) and not _has_a_whole_suit(sight):
        return DeadEnd.NO_PROGRESS
    for tried, line in enumerate(lookahead.lines(sight)):
        if line.lasting:
            return line
        if tried >= MAX_TABLES:
            return None
    return DeadEnd.NO_PROGRESS


def _has_a_whole_suit(sight: Sight) -> bool:
    distinct = bytes(sorted(set(b"".join(sight.up)), reverse=True))
    return any(rules.ends_in_run(distinct[:end]) for end in range(RUN_LENGTH, len(distinct) + 1))
