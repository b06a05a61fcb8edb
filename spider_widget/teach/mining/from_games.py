"""Makes lessons of the mistakes in some games: goals that the move which was played gave up."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from spider_widget.analysis import chances
from spider_widget.analysis.decisions import decisions_in
from spider_widget.analysis.endings import ending_of
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.i18n import languages
from spider_widget.support.progress_bar import progress_bar
from spider_widget.support.words import count_of
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.puzzle_file import lesson_of
from spider_widget.teach.course.puzzle_texts import PuzzleMessage

from . import wording
from .candidates import Candidate, Lures, candidates
from .proof import Puzzle, prove
from .themes import THEMES

_PARS = range(2, 11)
_MOST_TABLES = 3000  # nearer than the goal, all of which a proof must visit
_EFFORT = 0.5
_ANY_GAIN = 0.005
"""Added to each, as the expert sees no difference in a game that it would win or lose anyway."""


class _Mistake(NamedTuple):
    candidate: Candidate
    game: int
    gain: float
    """How much more often the expert wins after the solution than after what was played."""


def lessons_from(games: Sequence[History], count: int, *, progress: bool) -> list[Lesson]:
    """The warning points at whoever called the caller."""
    found: list[_Mistake] = []
    with progress_bar(len(games) + count, "step", shown=progress) as bar:
        for number, history in enumerate(games):
            found += _mistakes_in(history, number)
            bar.update()
        puzzles = []
        for puzzle in _proved(found):
            puzzles.append(puzzle)
            bar.update()
            if len(puzzles) == count:
                break
    if len(puzzles) < count:
        message = (
            f"{count_of(len(games), 'game')} gave {count_of(len(puzzles), 'lesson')}, not {count}. "
            "Few mistakes can be proved from the cards that show, so give more games."
        )
        if not puzzles:
            raise ValueError(message)
        warnings.warn(message, UserWarning, stacklevel=3)
    puzzles.sort(key=lambda each: (list(THEMES).index(each.candidate.theme), each.candidate.par))
    numbers, language, lessons = Counter[str](), languages.default(), []
    for puzzle in puzzles:
        numbers[puzzle.candidate.theme] += 1
        table = wording.table(puzzle, numbers[puzzle.candidate.theme], PuzzleMessage.WAS_PLAYED)
        table["id"] = f"mistake-{crc32(puzzle.position.to_text().encode()):08x}"
        lessons.append(lesson_of(table, language, {}))
    return lessons


def _mistakes_in(history: History, game: int) -> Iterator[_Mistake]:
    """One at most for each decision: its first move to give up a goal that was worth having."""
    for decision in decisions_in(history):
        for made, move in enumerate(decision.moves[: _PARS.stop]):
            position = history.position_after(decision.position + made)
            found = candidates(position, _only(move), _PARS)
            mistakes = [
                _Mistake(each, game, _gain(each, decision.moves[made:]))
                for each in found
                if each.tables <= _MOST_TABLES
            ]
            if mistakes := [each for each in mistakes if each.gain >= 0]:
                yield from mistakes
                break


def _only(move: Move) -> Lures:
    return lambda *_: [as_column_move(move)]


def _gain(candidate: Candidate, played: Sequence[Move]) -> float:
    """A goal that a move gives up may have been a poor one."""
    view, solution = candidate.position.view, candidate.solution
    visible = visible_state(view)
    heads = (solution[:length] for length in range(1, len(solution)))
    plan = next((each for each in heads if ending_of(visible, each).shows_cards), solution)
    return chances.compare(view, played, _EFFORT).loss - chances.compare(view, plan, _EFFORT).loss


def _proved(mistakes: list[_Mistake]) -> Iterator[Puzzle]:
    """The costliest first, but from different games and of different themes where it can."""
    games, themes, used = Counter[int](), Counter[str](), set[object]()

    def merit(each: _Mistake) -> float:
        return (each.gain + _ANY_GAIN) / (1 + games[each.game]) / (1 + themes[each.candidate.theme])

    while mistakes:
        mistakes.remove(best := max(mistakes, key=merit))
        visible = visible_state(best.candidate.position)
        # One slip often lasts for some moves, and a class may all have played one deal.
        marks = {visible.up, (best.game, visible.deals_left, best.candidate.theme)}
        marks.add((best.game, visible.deals_left, sum(visible.face_down), "decision"))
        if not marks & used and (puzzle := prove(best.candidate)):
            used |= marks
            games[best.game] += 1
            themes[best.candidate.theme] += 1
            yield puzzle
