"""Finds the curly quotes that word processors and phones put in place of straight ones."""

import re

CURLY_DOUBLE = "\u201c\u201d\u201e\u201f\u00ab\u00bb"
CURLY_SINGLE = "\u2018\u2019\u201a\u201b"
_CURLY = re.compile(f"[{CURLY_DOUBLE}{CURLY_SINGLE}]")
_STRING = re.compile(r"""(?:'[^']*+|"(?:[^"\\]|\\.?)*+)(?P<closing>["']?)""")


def misplaced_curly(line: str) -> str | None:
    """A curly quote on a line of JSON or TOML that may stand for a straight one.

    Those inside strings are ordinary text, unless a string on the line is left open.
    """
    all_closed = all(string["closing"] for string in _STRING.finditer(line))
    found = _CURLY.search(_STRING.sub("", line) if all_closed else line)
    return found[0] if found else None


def advice(language: str, quote: str, line_number: int) -> str:
    return f"{language} needs straight quotes, not curly ones: line {line_number} has {quote}."
