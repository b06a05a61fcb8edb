"""Writes CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Text that would be taken for a formula, a number, a date or a truth value.
_MISREAD = re.compile(
    r"[\W\d]|(?:true|false)\s*$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\W\d]*\d\s*$",
    re.IGNORECASE,
)


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """The first row has the headings. The mark at the start tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # a file's name may hold any bytes


def _cell(value: object) -> object:
    if isinstance(value, str) and _MISREAD.match(value):
        return f"'{value}"
    return round(value, 3) if isinstance(value, float) else value
