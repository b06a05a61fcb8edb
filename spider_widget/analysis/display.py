"""The pieces that advice and analyses display with in a notebook."""

import base64
from collections.abc import Iterable
from html import escape

from spider_widget.messages.text import Text, tr, tr_plural

_MOVES_AT_EACH_END = 15


def percent(chance: float) -> Text:
    """Only a certainty is 0% or 100%."""
    number = f"{100 * chance:.0f}"
    if 0 < chance < 0.005:
        number = "<1"
    elif 0.995 <= chance < 1:
        number = ">99"
    return tr("{number}%", number=number)


def shortened(notation: str) -> str:
    moves = notation.split()
    if (more := len(moves) - 2 * _MOVES_AT_EACH_END) < 4:
        return notation
    first, last = moves[:_MOVES_AT_EACH_END], moves[-_MOVES_AT_EACH_END:]
    return " ".join([*first, tr_plural("({count} more)", "({count} more)", count=more), *last])


def image(svg: str, description: str) -> str:
    """As an image, a picture's ids and styles stay apart from the page's."""
    data = base64.b64encode(svg.encode()).decode()
    source = f"data:image/svg+xml;base64,{data}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width:100%">'


def item(heading: str, text: str, moves: str) -> str:
    code = f"<br><code>{escape(shortened(moves))}</code>"
    return f"<li><b>{escape(heading)}</b> {escape(text)}{code}</li>"


def small_print(lines: Iterable[str]) -> str:
    return "".join(f"<p><i>{escape(line)}</i></p>" for line in lines)
