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

from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import Text, sentences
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
    texts: dict[str, Text] = {}
    tables = (x for path in files.inside(folder, ".json") for x in json.loads(path.read_bytes()))
    return Puzzles([lesson_of(table, languages.find("en"), texts) for table in tables], texts)


def lesson_of(table: dict[str, Any], language: Language, texts: dict[str, Text]) -> Lesson:
    """Its texts are added to `texts`, by their words in that language."""

    def words(stored: Iterable[Mapping[str, Any]]) -> str:
        text = sentences(*(_sentence(**each) for each in stored))
        texts[written := str(text.into(language))] = text
        return written

    mistakes = {moves: words(why) for moves, why in table["mistakes"].items()}
    table = table | {key: words(table[key]) for key in _TEXT_KEYS} | {"mistakes": mistakes}
    return Lesson(**table, language=language.tag)


def _sentence(message: str, **values: object) -> Text:
    return PuzzleMessage[message].value.filled(**values)
