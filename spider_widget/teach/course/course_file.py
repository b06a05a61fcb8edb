"""Reads and writes courses as TOML. The format is described in docs/reference/teaching.md."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w

from spider_widget.engine.formats import limits
from spider_widget.engine.rules.errors import NotationError
from spider_widget.support import files
from spider_widget.support.arguments import quote

from . import fields, toml_errors
from .lesson import KEYS, Lesson, as_table

VERSION = 2
"""It adds `deal`. A course without one is written as version 1, which older releases read."""
MAX_SIZE = 2_000_000
MAX_LESSONS = 1000
# tomllib's time grows with the square of the number of parts in a dotted key.
MAX_DOTS_IN_A_KEY = 20

_TABLES = ("goal", "mistakes", "deal")
_PLAIN_KEYS = KEYS.keys() - {"deal"}  # which is also a move, and so may be a mistake
_SHARED_KEYS = ("chapter", "language")
_FILE_KEYS = ("version", "title", *_SHARED_KEYS, "lesson")
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MAX_DOTS_IN_A_KEY + 1}}}", re.MULTILINE)


def read(name: files.FileName) -> tuple[str, list[Lesson]]:
    """The title and lessons of a file or a folder. Any mistake is a `NotationError`."""
    path = Path(files.checked_name(name, "path"))
    title = ""
    lessons: dict[str, Lesson] = {}
    file_of: dict[str, Path] = {}
    for file in files.inside(path, ".toml") if files.resolved(path).is_dir() else [path]:
        with fields.within(str(file), NotationError):
            data = _parse(files.read(file, MAX_SIZE))
            title = title or fields.text(data.get("title", ""), "title", limit=fields.MAX_NAME)
            tables = _lesson_tables(data)
            if len(lessons) + len(tables) > MAX_LESSONS:
                raise ValueError(f"A course may have at most {MAX_LESSONS:,} lessons.")
            for number, table in enumerate(tables, 1):
                with fields.within(_lesson_label(number, table)):
                    lesson = _lesson(table)
                    if lesson.id in lessons:
                        raise ValueError(f"An earlier lesson in {file_of[lesson.id]} has this id.")
                lessons[lesson.id], file_of[lesson.id] = lesson, file
    if not lessons:
        raise NotationError(
            f"{path}: There is no lesson. Each begins with [[lesson]], in a .toml file."
        )
    return title, list(lessons.values())


def _parse(content: bytes) -> dict[str, Any]:
    limits.check_size(content, MAX_SIZE, "file")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("The file is not in UTF-8. Save it again with that encoding.") from None
    if _DEEP_KEY.search(text):
        raise ValueError(f"A key is nested too deeply: the limit is {MAX_DOTS_IN_A_KEY} dots.")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise ValueError("Its brackets are nested too deeply: a course needs two levels.") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(toml_errors.explain(text, error)) from None
    limits.check_version(data.get("version", VERSION), VERSION, "course")
    fields.only_known(data, _FILE_KEYS, "key for the top of a file")
    return data


def _lesson_tables(data: dict[str, Any]) -> list[dict[str, Any]]:
    tables = data.get("lesson", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise ValueError("Begin each lesson with [[lesson]], in double brackets.")
    for number, table in enumerate(tables, 2):
        for inner in map(table.get, _TABLES):
            # Such a table takes all that follows, so the next lesson's keys have landed in it.
            if isinstance(inner, dict) and len(inner.keys() & table.keys() & _PLAIN_KEYS) > 1:
                first = next(key for key in inner if key in _PLAIN_KEYS)
                raise ValueError(
                    f"{_lesson_label(number, inner)}: It lacks its heading. "
                    f"Put [[lesson]] on the line above its '{first}'."
                )
    shared = {key: data[key] for key in _SHARED_KEYS if key in data}
    return [shared | table for table in tables]


def _lesson_label(number: int, table: dict[str, Any]) -> str:
    return f"lesson {number}" + (f" ({quote(table['id'])})" if "id" in table else "")


def _lesson(table: dict[str, Any]) -> Lesson:
    fields.only_known(table, KEYS, "key")
    for name in _TABLES:
        inner = table.get(name)
        if isinstance(inner, dict) and (misplaced := [key for key in inner if key in _PLAIN_KEYS]):
            raise ValueError(
                f"Move '{misplaced[0]}' above [lesson.{name}], which takes all that follows."
            )
    for key, parameter in KEYS.items():
        if parameter.default is parameter.empty and key not in table:
            raise ValueError(f"It has no '{key}'.")
    return Lesson(**table)


def write(title: str, lessons: Iterable[Lesson]) -> str:
    tables = [as_table(lesson) for lesson in lessons]
    version = VERSION if any("deal" in table for table in tables) else 1
    data = {"version": version, **({"title": title} if title else {}), "lesson": tables}
    return tomli_w.dumps(data, multiline_strings=True)
