"""Ranks bots by their games, and draws the table."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from spider_widget.bots.feedback import first_problem, printable
from spider_widget.bots.referee import Played
from spider_widget.bots.report import Report
from spider_widget.engine.positions.exports import Row

_HEADINGS = ("rank", "bot", "wins", "win rate", "95% interval", "runs", "turned up", "problems")
_MAX_NOTE = 300


def standings(
    games: Mapping[str, Sequence[Played]], reports: Mapping[str, Report], files: Mapping[str, str]
) -> list[Row]:
    """A row for each bot, the best first. Bots that are level share a rank."""
    merits = {name: _mean_merit(played) for name, played in games.items()}
    rows = []
    for name, played in games.items():
        report, problem = reports[name], first_problem(played)
        _, runs, turned_up = merits[name] or (math.nan,) * 3
        rows.append(
            {
                "bot": name,
                "rank": 1 + sum(merit > merits[name] for merit in merits.values()),
                "games": report.games,
                "wins": report.wins,
                "win_rate": report.win_rate,
                "win_rate_low": report.interval[0],
                "win_rate_high": report.interval[1],
                "runs": runs,
                "turned_up": turned_up,
                "problems": sum(game.went_wrong for game in played),
                "first_problem": problem.row["reason"] if problem else "",
                "file": files.get(name, ""),
            }
        )
    return sorted(rows, key=lambda row: row["rank"])


def as_table(rows: list[Row], not_graded: Mapping[str, str]) -> list[Sequence[object]]:
    """For a spreadsheet, with the headings first."""
    blanks = [None] * (len(rows[0]) - 1)
    return [
        [*rows[0], "not_graded"],
        *([*row.values(), None] for row in rows),
        *([name, *blanks, reason] for name, reason in not_graded.items()),
    ]


def as_text(title: str, rows: list[Row], not_graded: Mapping[str, str]) -> str:
    table = [_HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if heading == "bot" else cell.rjust(width)
            for cell, width, heading in zip(cells, widths, _HEADINGS, strict=True)
        )
        for cells in table
    ]
    notes = (_note(row) for row in rows if row["problems"])
    return "\n".join([title, *lines, *_left_out(not_graded), *notes])


def as_html(
    title: str, rows: list[Row], reports: Mapping[str, Report], not_graded: Mapping[str, str]
) -> str:
    """The classes keep MathJax from reading a dollar sign in a name as the start of a formula."""
    head = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in _cells(row))}</tr>" for row in rows
    )
    notes = "".join(
        f"<details><summary>{escape(_note(row))}</summary>"
        f"<pre>{escape(repr(reports[row['bot']]))}</pre></details>"
        for row in rows
        if row["problems"]
    )
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(title)}</p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"{''.join(f'<p>{escape(line)}</p>' for line in _left_out(not_graded))}{notes}</div>"
    )


def _left_out(not_graded: Mapping[str, str]) -> list[str]:
    return [printable(f"Not graded: {name}. {reason}") for name, reason in not_graded.items()]


def _mean_merit(games: Sequence[Played]) -> tuple[float, ...]:
    """Means rank as totals do, and still make sense after an interrupt. No games rank last."""
    return tuple(sum(part) / len(games) for part in zip(*(g.merit for g in games), strict=True))


def _cells(row: Row) -> tuple[str, ...]:
    # A file's name may tell of another pupil, or that it was late.
    name = row["bot"] + ("" if row["file"] in ("", f"{row['bot']}.py") else f" ({row['file']})")
    start = (str(row["rank"]), printable(name), f"{row['wins']} of {row['games']}")
    if not row["games"]:
        return (*start, *["-"] * (len(_HEADINGS) - len(start)))
    return (
        *start,
        f"{row['win_rate']:.0%}",
        f"{row['win_rate_low']:.0%} to {row['win_rate_high']:.0%}",
        f"{row['runs']:.2f}",
        f"{row['turned_up']:.1f}",
        str(row["problems"]),
    )


def _note(row: Row) -> str:
    return printable(f"{row['bot']}: {row['first_problem'][:_MAX_NOTE]}")
