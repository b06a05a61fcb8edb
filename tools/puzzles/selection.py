"""Chooses among the candidates: the hardest of each length in turn, and no two alike."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.positions.position import visible_state

from .candidates import PARS, Candidate
from .proof import Puzzle, prove
from .themes import THEMES

QUOTAS = {"run": 24, "clear": 24, "keep": 30, "build": 26, "tidy": 20, "dig": 48}
"""The rarer themes choose first."""
MAX_COLUMN_HEIGHT = 24
RARE_PAR = 15
"""Puzzles so long are worth having with a weak lure, and worth the try at a large proof."""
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
    visible, theme = visible_state(candidate.source.position), THEMES[candidate.theme]
    height = max(down + len(up) for down, up in zip(visible.face_down, visible.up, strict=True))
    par = candidate.par
    tempts = any(theme.tempts(visible, candidate.goal, move) for move in candidate.obvious_moves)
    is_quick_to_prove = candidate.tables <= theme.max_tables_per_move * par
    return (
        par >= theme.min_par
        and height <= MAX_COLUMN_HEIGHT
        and candidate.bits >= par  # with less than a bit for each move, most moves are forced
        and (par >= RARE_PAR or (tempts and is_quick_to_prove))
    )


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
