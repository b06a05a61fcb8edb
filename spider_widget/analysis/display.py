"""The pieces that advice and analyses display with in a notebook."""

from collections.abc import Iterable
from html import escape

from spider_widget.engine.hints.ideas import PlanStep
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import Text, tr, tr_plural


def percent(chance: float) -> Text:
    """Only a certainty is 0% or 100%."""
    number = f"{100 * chance:.0f}"
    if 0 < chance < 0.005:
        number = "<1"
    elif 0.995 <= chance < 1:
        number = ">99"
    return tr("{number}%", number=number)


def points(share: float) -> Text:
    """A point is one percent of a win."""
    return tr_plural("{count} point", "{count} points", count=round(100 * share))


def plan_as_text(steps: Iterable[PlanStep]) -> str:
    """Every move is there, so that it can be copied and played."""
    return "".join("\n   " + f"{x.purpose.afresh()} {notation(x.moves)}".strip() for x in steps)


def item(heading: str, text: str, steps: Iterable[PlanStep]) -> str:
    plan = "".join(
        f"<br>{escape(step.purpose.afresh())} <code>{escape(notation(step.moves))}</code>"
        for step in steps
    )
    return f"<li><b>{escape(heading)}</b> {escape(text)}{plan}</li>"


def notation(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def small_print(lines: Iterable[str]) -> str:
    return "".join(f"<p><i>{escape(line)}</i></p>" for line in lines)
