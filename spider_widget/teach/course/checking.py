"""Checks by search that each lesson's solution and par are right."""

from spider_widget.engine.positions.exports import Row
from spider_widget.engine.positions.position import layout_of
from spider_widget.support.frozen import read_only
from spider_widget.support.words import count_of

from .lesson import Lesson, goal_checker, is_python, solved_at
from .search import SearchResult, search


@read_only
class CourseCheck:
    """What `Course.check` found. It is true if every lesson was proved; its repr lists the rest."""

    _rows: tuple[Row, ...]

    @property
    def ok(self) -> bool:
        """Whether every lesson was proved. One that is too large to search is not proved."""
        return all(row["verdict"] in ("proved", "deal") for row in self._rows)

    def to_records(self) -> list[Row]:
        """Export the results as rows, ready for pandas or Polars.

        Returns:
            A dict for each lesson: `lesson` (its id), `verdict`, `reason`, `par`, `fewest_moves`
            and the `shortest` way (None if none was found), and the `positions` tried. A verdict
            is "proved", "impossible", "bad_solution", "bad_answer", "wrong_par", "too_large", or
            "deal" for a whole game, which needs no proof.
        """
        return [dict(row) for row in self._rows]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        rows = [row for row in self._rows if row["verdict"] != "deal"]
        unproved = [f"{r['lesson']}: {r['reason']}" for r in rows if r["verdict"] != "proved"]
        proved = len(rows) - len(unproved)
        deals = " A whole game needs no proof." if len(rows) < len(self._rows) else ""
        return "\n".join([f"Proved {proved} of {count_of(len(rows), 'lesson')}.{deals}", *unproved])


def check(lesson: Lesson, max_positions: int) -> Row:
    found = search(
        goal_checker(lesson), layout_of(lesson.position), 0 if lesson.deal else max_positions
    )
    verdict, reason = _verdict(lesson, found)
    return {
        "lesson": lesson.id,
        "verdict": verdict,
        "reason": reason,
        "par": lesson.par,
        "fewest_moves": found.moves and len(found.moves),
        "shortest": found.moves and " ".join(map(str, found.moves)),
        "positions": found.positions,
    }


def _verdict(lesson: Lesson, found: SearchResult) -> tuple[str, str]:
    if lesson.deal:
        return "deal", "It is a whole game, which needs no proof."
    if lesson.answer and not is_python(lesson.answer):
        return "bad_answer", "Its 'answer' is not Python. If those are moves, name them 'solution'."
    if lesson.answer and not lesson.example:
        return "bad_answer", "Its 'answer' makes it a scripting lesson, so it needs an 'example'."
    if found.certain and not found.moves:
        return "impossible", "No moves reach the goal."
    best = f" The shortest way is {' '.join(map(str, found.moves))}." if found.moves else ""
    met, length = solved_at(lesson), len(lesson.solution)
    if not met:
        return "bad_solution", f"Its solution does not reach the goal.{best}"
    if met < length:
        return "bad_solution", f"Its solution reaches the goal at move {met}, and goes on.{best}"
    needed = len(found.moves or lesson.solution)
    if lesson.par > needed or (found.moves and lesson.par < needed):
        verb = "needs" if lesson.par < needed else "can be reached in"
        return (
            "wrong_par",
            f"Par is {lesson.par}, but the goal {verb} {count_of(needed, 'move')}.{best}",
        )
    if not found.moves:
        return "too_large", (
            "Its solution reaches the goal, but the position is too large to tell whether par is "
            f"the minimum: {found.positions:,} positions were searched."
        )
    if length > needed:
        return "bad_solution", f"Its solution takes more moves than par.{best}"
    return "proved", "Its solution reaches the goal in par, and nothing shorter does."
