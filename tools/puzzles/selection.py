"""Chooses among the candidates: the best of each length in turn, and no two alike."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.core.position import visible_state

from .candidates import PARS, Candidate
from .proof import Puzzle, prove
from .themes import THEMES

QUOTAS = {"run": 24, "clear": 24, "keep": 28, "build": 28, "tidy": 28, "dig": 42}
"""The rarer themes choose first."""
MAX_COLUMN_HEIGHT = 24
RARE_PAR = 15
"""Puzzles so long are worth the try at a proof, however large the search."""
MAX_FAILED_PROOFS = 4
"""In a row, before a length is given up."""


def select(candidates: Sequence[Candidate]) -> dict[str, list[Puzzle]]:
    """The puzzles of each theme, from easy to hard."""
    ranked = sorted(filter(_is_worth_playing, candidates), key=_merit, reverse=True)
    used: set[object] = set()
    chosen = {}
    for theme, quota in QUOTAS.items():
        of_theme = [each for each in ranked if each.theme == theme]
        supplies = [_proved([c for c in of_theme if c.par == par], used) for par in reversed(PARS)]
        puzzles: list[Puzzle] = []
        while supplies and len(puzzles) < quota:
            supply = supplies.pop(0)
            if puzzle := next(supply, None):
                puzzles.append(puzzle)
                supplies.append(supply)
        chosen[theme] = sorted(puzzles, key=lambda each: (each.candidate.par, each.candidate.bits))
    return chosen


def _is_worth_playing(candidate: Candidate) -> bool:
    visible = visible_state(candidate.source.position)
    height = max(down + len(up) for down, up in zip(visible.face_down, visible.up, strict=True))
    max_tables = THEMES[candidate.theme].max_tables_per_move * candidate.par
    is_provable = candidate.tables <= max_tables or candidate.par >= RARE_PAR
    # With less than a bit for each move, most moves are forced.
    return is_provable and height <= MAX_COLUMN_HEIGHT and candidate.bits >= candidate.par


def _merit(candidate: Candidate) -> tuple[bool, float]:
    return candidate.source.suits > 1, candidate.bits


def _proved(candidates: list[Candidate], used: set[object]) -> Iterator[Puzzle]:
    """A game gives one puzzle at most between two deals, and one at most of each theme."""
    failures = 0
    for candidate in candidates:
        seed, visible = candidate.source.seed, visible_state(candidate.source.position)
        marks = {(seed, visible.deals_left), (seed, candidate.theme)}
        if marks & used:
            continue
        if puzzle := prove(candidate):
            used |= marks
            failures = 0
            yield puzzle
        elif (failures := failures + 1) == MAX_FAILED_PROOFS:
            return
