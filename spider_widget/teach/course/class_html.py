"""Shows a class's rows as a table of pupils by lessons."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

STUMBLE = 3
"""So many hints and mistakes make a stumble, even in a lesson that was then passed."""
_HARDEST_SHOWN = 5
_NAMES_SHOWN = 20
_PUPILS_SHOWN, _LESSONS_SHOWN = 100, 60
_KEYS = {"pupil", "lesson", "title", "attempts", "hints", "mistakes", "stars"}
_LEGEND = (
    "★ is stars earned, ✗ tried but not passed, and a dot not tried. "
    f"! marks a pass with {STUMBLE} or more hints and mistakes, and # a rank in a deal."
)
# Inline, as hosts strip style sheets, and translucent, to suit light and dark themes.
_WORDS = "text-align: left; padding: 3px 8px"
_FIGURE = "text-align: center; padding: 3px 5px; white-space: nowrap"
_SMALL = "font-size: smaller"
_PASSED = "; background-color: rgba(53, 180, 111, 0.25)"
_STUMBLED = "; background-color: rgba(255, 190, 40, 0.35)"
_STUCK = "; background-color: rgba(255, 100, 80, 0.35)"


class _Column(NamedTuple):
    """One lesson, and each pupil's row for it."""

    number: int
    title: str
    rows: dict[str, dict[str, Any]]

    @property
    def tried(self) -> list[dict[str, Any]]:
        return [row for row in self.rows.values() if was_tried(row)]

    @property
    def stumbled(self) -> list[str]:
        lessons = (row for row in self.tried if not row.get("rank"))  # few win a whole deal
        return [row["pupil"] for row in lessons if not row["stars"] or _had_trouble(row)]

    def total(self, key: str) -> int:
        return sum(row[key] for row in self.tried)


def page(
    rows: list[dict[str, Any]], unread: Mapping[str, str], others: Sequence[str]
) -> str | None:
    """`unread` has the reason for each file that was left out. `others` hold no progress."""
    if not all(isinstance(row, dict) and row.keys() >= _KEYS for row in rows):
        return None  # their owner has made something else of them
    columns = _columns(rows)
    pupils = list(dict.fromkeys(str(row["pupil"]) for row in rows))
    parts = [_tag("p", "No pupil's progress was found in this folder.")]
    if pupils:
        parts = [_grid(pupils, columns), _stumbles(columns)]
    for name, reason in list(unread.items())[:_NAMES_SHOWN]:
        parts.append(_tag("p", f"Left out: {name}. {reason}", _WORDS + _STUCK))
    for words, names in (("Left out too", list(unread)[_NAMES_SHOWN:]), ("No progress in", others)):
        parts += [_tag("p", f"{words}: {_some(names)}.")] if names else []
    # The classes keep Jupyter from setting the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _columns(rows: Iterable[dict[str, Any]]) -> list[_Column]:
    columns: dict[str, _Column] = {}
    for row in rows:
        if row["lesson"] not in columns:
            title = row["title"] or f"{row['lesson']} (not in this course)"
            columns[row["lesson"]] = _Column(len(columns) + 1, title, {})
        columns[row["lesson"]].rows[str(row["pupil"])] = row
    return list(columns.values())


def was_tried(row: dict[str, Any]) -> bool:
    return bool(row["attempts"] or row["stars"])


def _had_trouble(row: dict[str, Any]) -> bool:
    return bool(row["hints"] + row["mistakes"] >= STUMBLE)


def _grid(pupils: list[str], columns: list[_Column]) -> str:
    in_course = [each for each in columns if any(row["title"] for row in each.rows.values())]
    cut = ""
    if len(pupils) > _PUPILS_SHOWN or len(columns) > _LESSONS_SHOWN:
        cut = _tag("p", "Only part of this large table is shown. to_excel writes all of it.")
        most_tried = sorted(columns, key=lambda each: -len(each.tried))[:_LESSONS_SHOWN]
        pupils, columns = pupils[:_PUPILS_SHOWN], sorted(most_tried, key=lambda each: each.number)
    head = [_tag("th", "Pupil", _WORDS), _tag("th", "Passed", _FIGURE)]
    head += [_tag("th", each.number, _FIGURE, each.title) for each in columns]
    body = []
    for pupil in pupils:
        passed = sum(bool(each.rows.get(pupil, {}).get("stars")) for each in in_course)
        total = _tag("td", f"{passed} of {len(in_course)}", _FIGURE)
        cells = [_result(each.title, each.rows.get(pupil)) for each in columns]
        body.append([_tag("th", pupil, _WORDS), total, *cells])
    key = " · ".join(f"{each.number}\xa0{each.title}" for each in columns)
    return _table(head, body) + cut + _tag("p", _LEGEND, _SMALL) + _tag("p", key, _SMALL)


def _result(title: str, row: dict[str, Any] | None) -> str:
    if not row or not was_tried(row):
        return _tag("td", "·", _FIGURE, f"{title}: not tried")
    tip = "{0}: attempts {attempts}, hints {hints}, mistakes {mistakes}".format(title, **row)
    if row.get("rank"):
        result = "#{rank}: runs {runs}, turned up {turned_up}".format(**row)
        return _tag("td", result, _FIGURE + (_PASSED if row["stars"] else ""), tip)
    if not row["stars"]:
        return _tag("td", "✗", _FIGURE + _STUCK, tip)
    if _had_trouble(row):
        return _tag("td", f"{row['stars']}★!", _FIGURE + _STUMBLED, tip)
    return _tag("td", f"{row['stars']}★", _FIGURE + _PASSED, tip)


def _stumbles(columns: list[_Column]) -> str:
    hardest = sorted(
        (each for each in columns if each.stumbled),
        key=lambda each: (-len(each.stumbled), -each.total("hints") - each.total("mistakes")),
    )
    if not hardest:
        return _tag("p", "Nobody has stumbled.")
    head = [_tag("th", "Where they stumble most", _WORDS)]
    head += [_tag("th", name, _FIGURE) for name in ("Stumbled", "Hints", "Mistakes")]
    body = [
        [
            _tag("th", f"{each.number} {each.title}", _WORDS),
            _tag("td", f"{len(each.stumbled)} of {len(each.tried)}", _FIGURE),
            *(_tag("td", each.total(key), _FIGURE) for key in ("hints", "mistakes")),
            _tag("td", _some(each.stumbled), _WORDS),
        ]
        for each in hardest[:_HARDEST_SHOWN]
    ]
    return _table([*head, _tag("th", "Who", _WORDS)], body)


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    shown = ", ".join(names[:_NAMES_SHOWN])
    return f"{shown} and {more:,} more" if more > 0 else shown


def _table(head: list[str], body: list[list[str]]) -> str:
    lines = "".join(f"<tr>{''.join(cells)}</tr>" for cells in body)
    return (
        '<div style="overflow-x: auto"><table style="margin: 8px 0; table-layout: auto">'
        f"<thead><tr>{''.join(head)}</tr></thead><tbody>{lines}</tbody></table></div>"
    )


def _tag(name: str, text: object, style: str = "", tip: str = "") -> str:
    """The one way by which text enters the HTML."""
    attributes = f' style="{style}"' if style else ""
    if tip:
        attributes += f' title="{_escaped(tip)}"'
    return f"<{name}{attributes}>{_escaped(str(text))}</{name}>"


def _escaped(text: str) -> str:
    """A file's name may hold bytes that are no text, and that no notebook could store."""
    return html.escape(text.encode(errors="replace").decode())
