"""Reads a table that is drawn in rows, as `print(view)`, other programs and blogs draw one."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from spider_widget.engine.render.text_board import summary_of
from spider_widget.engine.rules.cards import Card
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.moves import COLUMN_LETTERS
from spider_widget.engine.rules.rules import COLUMNS, STOCK_DEALS
from spider_widget.i18n import languages
from spider_widget.i18n.text import tr

from .position_text import is_card, on_line

HIDDEN = r"\#\#|--|\?\?|XX|\[\ ?\]"
"""The signs for a face-down card."""

_HIDDEN = re.compile(HIDDEN)
_CELL = re.compile(r"\[ ?\]|[^\s|,\[\]]+")
_GAP = "."
_HEADINGS = [
    [str(n) for n in range(COLUMNS)],
    [str(n + 1) for n in range(COLUMNS)],
    list(COLUMN_LETTERS),
]
_Cells = list[re.Match[str]]


def as_columns(lines: list[str]) -> Iterator[tuple[int, str]] | None:
    """The same table as view text, each line with a number. None if it is not drawn in rows."""
    rows = {n: cells for n, line in enumerate(lines, 1) if (cells := _cells(line))}
    full = [cells for cells in rows.values() if len(cells) == COLUMNS]
    # A first line may have lost its indent, so the last full row says where the columns are.
    return _lines(lines, rows, full[-1]) if full else None


def _cells(line: str) -> _Cells:
    """None unless it is a heading, mostly cards, or many short signs. A slip is then reported."""
    cells = list(_CELL.finditer(line))
    known = sum(bool(_HIDDEN.fullmatch(cell[0])) or is_card(cell[0]) for cell in cells)
    others = sum(cell[0] != _GAP for cell in cells) - known
    has_signs = len(cells) >= COLUMNS // 2 and all(len(cell[0]) <= len("10S") for cell in cells)
    is_row = (has_signs or known >= max(others, 1)) and ":" not in line and "---" not in line
    return cells if is_row or _is_heading(cells) else []


def _is_heading(cells: _Cells) -> bool:
    return [cell[0].lower() for cell in cells] in _HEADINGS


def _lines(lines: list[str], rows: dict[int, _Cells], full: _Cells) -> Iterator[tuple[int, str]]:
    columns: list[list[str]] = [[] for _ in range(COLUMNS)]
    has_gaps = any(re.search(r"\s\s", lines[number - 1].strip()) for number in rows)
    is_flush = not any(cells[0].start() for cells in rows.values())
    of_cards = [(number, cells) for number, cells in rows.items() if not _is_heading(cells)]
    for depth, (number, cells) in enumerate(of_cards):
        with on_line(number):
            places = _places(cells, full, columns, has_gaps)
            is_in_doubt = (
                is_flush
                and "\t" not in cells[0].string
                and _fits_further_right(places, columns, depth)
            )
            _add_row(columns, depth, cells, [] if is_in_doubt else places)
    for column, cards in enumerate(columns):
        last_line = of_cards[len(cards) - 1][0] if cards else min(rows)
        yield last_line, f"{column}: {' '.join(cards)}"
    for number, line in enumerate(lines, 1):
        yield from ((number, each) for each in _beside_the_cards(line))


def _fits_further_right(places: list[int], columns: list[list[str]], depth: int) -> bool:
    """If so, the row may have lost its indent."""
    going_on = {n for n, cards in enumerate(columns) if len(cards) == depth}
    needed = {n for n in going_on if columns[n][-1:] == ["??"]}
    return any(needed <= {x + by for x in places} <= going_on for by in range(1, COLUMNS))


def _add_row(columns: list[list[str]], depth: int, cells: _Cells, places: list[int]) -> None:
    if not len(places) == len(cells) == len({*places} & {*range(COLUMNS)}):
        raise NotationError(
            tr(
                "These cards do not line up with the columns. Keep the spaces between them, or "
                "write a dot for each gap."
            )
        )
    for place, cell in zip(places, cells, strict=True):
        if cell[0] == _GAP:
            continue
        if len(columns[place]) < depth:
            raise NotationError(tr("There is a gap above {card}.", card=cell[0]))
        columns[place].append("??" if _HIDDEN.fullmatch(cell[0]) else str(Card.parse(cell[0])))


def _places(cells: _Cells, full: _Cells, columns: list[list[str]], has_gaps: bool) -> list[int]:
    """The column of each cell. It gives too few if that cannot be told."""
    line = cells[0].string
    if len(cells) == COLUMNS:
        return list(range(COLUMNS))
    for bar in "\t|":
        if bar in full[0].string:
            first = full[0].string.count(bar, 0, full[0].start())
            return [line.count(bar, 0, cell.start()) - first for cell in cells]
    if not has_gaps:  # a chat may have closed them, but a face-down card must have one on it
        return [n for n, cards in enumerate(columns) if cards[-1:] == ["??"]]
    return [
        place
        for cell in cells
        for place, above in enumerate(full)
        if cell.start() < above.end() and above.start() < cell.end()
    ]


def _beside_the_cards(line: str) -> list[str]:
    """What a line says of the stock and the runs. Any other words round the table are left out."""
    for pattern, deals in _summaries():
        if found := pattern.fullmatch(line.strip()):
            return [f"deals: {deals}", f"completed: {found[1]}"]
    return [line] if re.match(r"\s*+(deals|stock|completed|runs|unseen)\b.*:", line, re.I) else []


@cache
def _summaries() -> list[tuple[re.Pattern[str], int]]:
    """The line over our own table, in every language. Its group has the suits of the runs."""
    found = []
    for language, deals in product(languages.known().values(), range(STOCK_DEALS + 1)):
        before, _, after = summary_of(deals, "\0").into(language).partition("\0")
        pattern = rf"{re.escape(before)}([♠♥♦♣ ]*+)\w*+{re.escape(after)}"
        found.append((re.compile(pattern), deals))
    return found
