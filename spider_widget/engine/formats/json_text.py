"""Reads the JSON files that users keep, and says what is wrong with one."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from spider_widget.engine.rules.errors import NotationError
from spider_widget.support.arguments import quote

from . import limits, quotes


class JsonFormat(NamedTuple):
    """A JSON object that has exactly `keys`, among them `format` and `version`."""

    noun: str
    name: str
    version: int
    keys: Collection[str]
    max_size: int
    added: Mapping[str, int] = {}
    """The keys that older versions lack, each with the version that brought it."""
    optional: Collection[str] = ()

    def read(self, text: str | bytes) -> dict[str, Any]:
        """The object's fields, or a `NotationError` that names the cause."""
        data, noun = self._parse(text), self.noun
        if not isinstance(data, dict) or data.get("format") != self.name:
            raise NotationError(f"This is not a {noun}: it has no 'format' of {self.name!r}.")
        limits.check_version(data.get("version"), self.version, noun)
        keys = {key for key in self.keys if self.added.get(key, 1) <= data["version"]}
        if unknown := data.keys() - {*keys, *self.optional}:
            raise NotationError(f"The {noun} has an unknown key, {quote(min(unknown))}.")
        if absent := keys - data.keys():
            raise NotationError(f"The {noun} has no {min(absent)!r}.")
        return data

    def _parse(self, text: str | bytes) -> object:
        noun = self.noun
        if not isinstance(text, str | bytes):
            raise TypeError(f"A {noun} must be JSON text, not {quote(text)}.")
        limits.check_size(text, self.max_size, noun)
        try:
            # Given bytes, json tells UTF-8 from UTF-16 and skips a byte order mark by itself.
            content = text.encode() if isinstance(text, str) else text
            return json.loads(content, object_pairs_hook=self._without_duplicates)
        except RecursionError:
            raise NotationError(f"The {noun} is nested too deeply to be a real one.") from None
        except NotationError:
            raise
        except ValueError as error:
            raise NotationError(_syntax_error_message(noun, error)) from None

    def _without_duplicates(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise NotationError(f"The {self.noun} gives {quote(key)} more than once.")
        return fields


def _syntax_error_message(noun: str, error: ValueError) -> str:
    damaged = f"The {noun} is not valid JSON, so it may be cut short or damaged: {error}."
    if not isinstance(error, json.JSONDecodeError):
        return damaged
    # A JSON string cannot span lines, so a wrong quote is always on the line of the error.
    line = error.doc[error.pos - error.colno + 1 :].partition("\n")[0]
    if not (curly := quotes.misplaced_curly(line)):
        return damaged
    advice = quotes.advice("JSON", curly, error.lineno)
    if not error.doc.rstrip().endswith("}"):
        return f"{damaged} {advice}"
    return f"The {noun} is not valid JSON. {advice}"
