"""Chooses the puzzle that suits a player next."""

from collections import Counter

from spider_widget.analysis.kinds import Kind
from spider_widget.journal.player import MOST_STARS
from spider_widget.teach.course.course import Course
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.session.progress import Progress

_EASIEST = 3
THEMES: dict[Kind, str] = {
    "early_deal": "Tidy before a deal",
    "untidy_deal": "Tidy before a deal",
    "filled_gap": "Dig and keep a space",
    "parted_suit": "Build in suit",
    "off_suit": "Build in suit",
    "missed_run": "Complete a run",
    "missed_gap": "Win an empty column",
}
"""The chapter of the puzzles for each kind of mistake. The others are about turning up cards."""
DIGGING = "Turn up cards"


def next_puzzle(progress: Progress, kind: Kind | None = None) -> Lesson:
    """One move longer than the longest solved at par without a hint, less one for each failure."""
    puzzles = Course.puzzles().lessons
    tallies = [progress.of(each) for each in puzzles]
    clean = (
        x.par for x in puzzles if progress.of(x).stars == MOST_STARS and not progress.of(x).hints
    )
    failed = sum(bool(each.attempts and not each.stars) for each in tallies)
    par = max(_EASIEST, max(clean, default=0) + 1 - failed)
    solved = Counter(each.chapter for each in puzzles if progress.of(each).stars)

    def fit(puzzle: Lesson) -> tuple[int, ...]:
        tally = progress.of(puzzle)
        return tally.stars, tally.attempts, abs(puzzle.par - par), solved[puzzle.chapter]

    theme = kind and THEMES.get(kind, DIGGING)
    return min((each for each in puzzles if theme in (None, each.chapter)), key=fit)
