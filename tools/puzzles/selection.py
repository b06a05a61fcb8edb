"""Chooses among the candidates: the hardest of each length in turn, and no two alike."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.positions.position import visible_state
from spider_widget.teach.mining.candidates import Candidate
from spider_widget.teach.mining.proof import Puzzle, prove

from .games import Source
from .obvious import tempts

PARS = range(3, 23)
QUOTAS = {"run": 24, "clear": 24, "keep": 30, "build": 26, "tidy": 20, "dig": 48}
"""The rarer themes choose first."""
MAX_COLUMN_HEIGHT = 24
RARE_PAR = 15
"""Puzzles so long are worth having with a weak lure, and worth the try at a large proof."""
MAX_FAILED_PROOFS = 4
"""In a row, before a length is given up."""
MIN_TIDY_PAR = 6  # shorter ones solve themselves
MAX_TABLES_PER_MOVE = 700
MAX_TIDY_TABLES_PER_MOVE = 250  # the proof also tries a deal from each
"""A larger search would make a puzzle too slow for `Course.check` to prove."""

Found = tuple[Source, Candidate]


def select(found: Sequence[Found]) -> dict[str, list[tuple[Source, Puzzle]]]:
    """The puzzles of each theme, from easy to hard."""
    ranked = sorted((x for x in found if _is_worth_playing(x[1])), key=_merit, reverse=True)
    used: set[object] = set()
    chosen = {}
    for theme, quota in QUOTAS.items():
        of_theme = [each for each in ranked if each[1].theme == theme]
        supplies = [_proved([x for x in of_theme if x[1].par == n], used) for n in reversed(PARS)]
        puzzles: list[tuple[Source, Puzzle]] = []
        while supplies and len(puzzles) < quota:
            supply = supplies.pop(0)
            if puzzle := next(supply, None):
                puzzles.append(puzzle)
                supplies.append(supply)
        chosen[theme] = sorted(puzzles, key=lambda x: (x[1].candidate.par, x[1].candidate.bits))
    return chosen


def _is_worth_playing(candidate: Candidate) -> bool:
    visible, is_tidy = visible_state(candidate.position), candidate.theme == "tidy"
    height = max(down + len(up) for down, up in zip(visible.face_down, visible.up, strict=True))
    par = candidate.par
    lures = any(move and tempts(visible, candidate.goal, move) for move in candidate.lures)
    most_tables = par * (MAX_TIDY_TABLES_PER_MOVE if is_tidy else MAX_TABLES_PER_MOVE)
    return (
        (par >= MIN_TIDY_PAR or not is_tidy)
        and height <= MAX_COLUMN_HEIGHT
        and candidate.bits >= par  # with less than a bit for each move, most moves are forced
        and (par >= RARE_PAR or (lures and candidate.tables <= most_tables))
    )


def _merit(found: Found) -> tuple[bool, float]:
    return found[0].suits > 1, found[1].bits


def _proved(found: list[Found], used: set[object]) -> Iterator[tuple[Source, Puzzle]]:
    """A game gives one puzzle at most between two deals, and one at most of each theme."""
    failures = 0
    for source, candidate in found:
        marks = {(source.seed, source.position.view.deals_left), (source.seed, candidate.theme)}
        if marks & used:
            continue
        if puzzle := prove(candidate):
            used |= marks
            failures = 0
            yield source, puzzle
        elif (failures := failures + 1) == MAX_FAILED_PROOFS:
            return
