"""Writes a file of puzzles for each theme, in the format that `puzzle_file` reads."""

import json
from pathlib import Path

from spider_widget.teach.course.puzzle_texts import PuzzleMessage
from spider_widget.teach.mining import wording
from spider_widget.teach.mining.proof import Puzzle
from spider_widget.teach.mining.themes import THEMES

from .games import Source


def write(chosen: dict[str, list[tuple[Source, Puzzle]]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for order, theme in enumerate(THEMES, 1):
        path = folder / f"{order}_{theme}.json"
        tables = [_table(*each, number) for number, each in enumerate(chosen[theme], 1)]
        if tables:
            content = ",\n".join(map(_key_to_a_line, tables))
            path.write_text(f"[\n{content}\n]\n", encoding="utf-8", newline="\n")
        else:
            path.unlink(missing_ok=True)


def _table(source: Source, puzzle: Puzzle, number: int) -> dict[str, object]:
    name = f"puzzle-{source.suits}-{source.seed}-{source.moves_played}"
    return {"id": name, **wording.table(puzzle, number, PuzzleMessage.LOSES_THE_GOAL)}


def _key_to_a_line(table: dict[str, object]) -> str:
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in table.items())
    return "{\n" + ",\n".join(lines) + "\n}"
