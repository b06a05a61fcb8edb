"""Messages that are filled in for a file, and recognised there again to be translated."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from spider_widget.messages import text
from spider_widget.messages.text import Text, listed, sentences, verbatim

_PATTERNS = {"count": r"\d+", "columns": r"[\d, and]+?"}
_ALL: list["Template"] = []


class Template(NamedTuple):
    one: str
    many: str | None

    def filled(self, **values: Any) -> Text:
        """`columns` is a list. The plural follows its length, or else `count`."""
        if columns := values.get("columns"):
            values |= {"count": len(columns), "columns": listed(columns)}
        if self.many is None:
            return text.tr(self.one, **values)
        return text.tr_plural(self.one, self.many, **{"count": 1, **values})


def template(message: str) -> Template:
    _ALL.append(Template(message, None))
    return _ALL[-1]


def plural_template(one: str, many: str) -> Template:
    _ALL.append(Template(one, many))
    return _ALL[-1]


def recognised(english: str) -> Text:
    """Filled templates, one after another. From the first thing that is none, it stays English."""
    for each, pattern in _patterns():
        if found := pattern.match(english):
            values: dict[str, Any] = found.groupdict()
            if "count" in values:
                values["count"] = int(values["count"])
            if "columns" in values:
                values["columns"] = re.findall(r"\d", values["columns"])
            rest = english[found.end() :]
            return sentences(each.filled(**values), recognised(rest) if rest else None)
    return verbatim(english)


@cache
def _patterns() -> list[tuple[Template, re.Pattern[str]]]:
    return [(each, re.compile("".join(_parts(form)))) for each in _ALL for form in each if form]


def _parts(form: str) -> Iterator[str]:
    for number, part in enumerate(re.split(r"\{(\w+)\}", form)):
        yield f"(?P<{part}>{_PATTERNS.get(part, '[^ .]+')})" if number % 2 else re.escape(part)
    yield r"(?:$|(?<=\.) )"
