"""Reads the files of the built-in puzzles, which `python -m tools.puzzles` writes.

The format is private. A file is a JSON list of lessons with the keys of a course file, except that
each text is a list of sentences. A sentence names a `PuzzleMessage` and gives its values:

    "nudge": [{"message": "GATHER", "columns": [2, 7]}, {"message": "BORROW", "column": 3}]
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spider_widget.i18n.text import Text, in_english, sentences
from spider_widget.support import files

from .lesson import Lesson
from .puzzle_texts import PuzzleMessage

FOLDER = Path(__file__).parent.with_name("puzzles")
_TEXT_KEYS = ("chapter", "title", "prompt", "nudge", "success")


class Puzzles(NamedTuple):
    lessons: list[Lesson]
    """In English, whatever the default language."""
    texts: dict[str, Text]
    """Each text of those lessons in every language, by its English."""


@cache
def builtin() -> Puzzles:
    return read(FOLDER)


def read(folder: Path) -> Puzzles:
    lessons, texts = [], {}

    def english(stored: Iterable[Mapping[str, Any]]) -> str:
        text = sentences(*(_sentence(**each) for each in stored))
        words = in_english(text)
        texts[words] = text
        return words

    for path in files.inside(folder, ".json"):
        for table in json.loads(path.read_bytes()):
            table |= {key: english(table[key]) for key in _TEXT_KEYS}
            table["mistakes"] = {moves: english(why) for moves, why in table["mistakes"].items()}
            lessons.append(Lesson(**table, language="en"))
    return Puzzles(lessons, texts)


def _sentence(message: str, **values: object) -> Text:
    return PuzzleMessage[message].value.filled(**values)
