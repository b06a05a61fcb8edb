"""Writes a file of puzzles for each theme, in the format that `puzzle_file` reads."""

import json
from pathlib import Path

from spider_widget.teach.course.goals import conditions

from . import wording
from .proof import Puzzle

CHAPTERS = ("dig", "clear", "keep", "build", "run", "tidy")
"""The themes, in the order of the course."""


def write(chosen: dict[str, list[Puzzle]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for order, theme in enumerate(CHAPTERS, 1):
        path = folder / f"{order}_{theme}.json"
        tables = [_table(puzzle, number) for number, puzzle in enumerate(chosen[theme], 1)]
        if tables:
            content = ",\n".join(map(_key_to_a_line, tables))
            path.write_text(f"[\n{content}\n]\n", encoding="utf-8", newline="\n")
        else:
            path.unlink(missing_ok=True)


def _table(puzzle: Puzzle, number: int) -> dict[str, object]:
    candidate, source = puzzle.candidate, puzzle.candidate.source
    return {
        "id": f"puzzle-{source.suits}-{source.seed}-{source.moves_played}",
        "position": puzzle.position.to_text(),
        "goal": conditions(candidate.goal),
        "solution": " ".join(map(str, candidate.solution)),
        **wording.texts(puzzle, number),
        "mistakes": wording.mistakes(puzzle),
    }


def _key_to_a_line(table: dict[str, object]) -> str:
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in table.items())
    return "{\n" + ",\n".join(lines) + "\n}"
