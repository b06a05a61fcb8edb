"""Writes the puzzles as course files, one for each theme."""

from pathlib import Path

import tomli_w

from spider_widget.teach.course.course_file import VERSION
from spider_widget.teach.course.lesson import as_table
from spider_widget.teach.course.puzzle_texts import THEMES

from . import wording
from .proof import Puzzle

HEADER = "# Written by `python -m tools.puzzles`. Do not edit.\n"


def write(chosen: dict[str, list[Puzzle]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for order, theme in enumerate(THEMES, 1):
        path = folder / f"{order}_{theme}.toml"
        if chosen[theme]:
            path.write_text(HEADER + _toml(chosen[theme]), encoding="utf-8", newline="\n")
        else:
            path.unlink(missing_ok=True)


def _toml(puzzles: list[Puzzle]) -> str:
    tables = [as_table(wording.lesson(each, number)) for number, each in enumerate(puzzles, 1)]
    shared = {key: tables[0][key] for key in ("chapter", "language")}
    # Par is the length of the solution unless it is given.
    own = [{k: v for k, v in table.items() if k not in (*shared, "par")} for table in tables]
    data = {"version": VERSION, "title": "Puzzles", **shared, "lesson": own}
    return tomli_w.dumps(data, multiline_strings=True)
