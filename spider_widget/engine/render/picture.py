"""Draws what a player sees as a still SVG picture, with the same cards as the live board."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache, partial
from html import escape
from importlib.resources import files
from typing import NamedTuple, TypedDict

from spider_widget.engine.rules.cards import CARDS, KING, Card
from spider_widget.engine.rules.rules import COLUMNS, VisibleState
from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import NO_TEXT, Text

from . import mark_shapes
from .marks import Mark, as_marks, check_fit, checked_caption, in_words, one_line
from .markup import Svg
from .text_board import summary

# In the units of the card art.
_WIDTH, _HEIGHT = 100, 140
_COLUMN_SPACING = 112
_MARGIN = 18
_TOP = 42
_DOWN_STEP, _UP_STEP = 12, 30
_FOOT_HEIGHT = 44
_CAPTION_SIZE, _CAPTION_LINE = 28, 38
_PIXELS_PER_UNIT = 0.56
_SUIT_COLORS = {"S": "#16191d", "H": "#c4162a", "D": "#c4162a", "C": "#16191d"}


class _Deck(TypedDict):
    """Built from the front end's card art by js/build.mjs."""

    shapes: str
    back: str
    faces: dict[str, dict[str, str]]


@cache
def _deck() -> _Deck:
    deck: _Deck = json.loads((files(__package__) / "static" / "deck.json").read_bytes())
    return deck


class Scene(NamedTuple):
    """The arguments of `draw`."""

    visible: VisibleState
    headline: Text
    language: Language
    marks: Sequence[Mark]
    caption: str


def spoken(scene: Scene) -> str:
    """Its caption and its marks, for those who cannot see them."""
    marks = [in_words(scene.visible, mark).into(scene.language) for mark in scene.marks]
    return " ".join([scene.caption, *marks]).strip()


def with_marks(visible: VisibleState, headline: Text, marks: object, caption: str) -> Svg:
    """For `to_svg`, with its arguments as the user gave them."""
    check_fit(visible, checked := as_marks(marks))
    return Svg(draw(visible, headline, None, checked, one_line(checked_caption(caption))))


def draw(
    visible: VisibleState,
    headline: Text = NO_TEXT,
    language: Language | None = None,
    marks: Sequence[Mark] = (),
    caption: str = "",
) -> str:
    language = language or languages.default()
    sidebar_x = _MARGIN + COLUMNS * _COLUMN_SPACING + _MARGIN
    runs_top = _TOP + _HEIGHT + 5 * _DOWN_STEP + _MARGIN
    piles: list[tuple[int, int, int, list[Card]]] = [
        *(
            (
                _MARGIN + n * _COLUMN_SPACING,
                _TOP,
                visible.face_down[n],
                [CARDS[code] for code in visible.up[n]],
            )
            for n in range(COLUMNS)
        ),
        (sidebar_x, _TOP, visible.deals_left, []),
        (sidebar_x, runs_top, 0, [Card(KING, suit) for suit in visible.completed]),
    ]
    width = sidebar_x + _WIDTH + _MARGIN
    lowest = max(y + down * _DOWN_STEP + len(up) * _UP_STEP for _, y, down, up in piles)
    stock = complex(sidebar_x, _TOP + max(0, visible.deals_left - 1) * _DOWN_STEP)
    places = mark_shapes.Places(partial(_corner, visible), stock, width)
    drawn = mark_shapes.draw(visible, marks, places)
    caption_top = max(lowest + _HEIGHT, round(drawn.bottom))
    lines = _wrapped(caption, width - 2 * _MARGIN)
    height = caption_top + (len(lines) * _CAPTION_LINE + 6 if lines else 0) + _FOOT_HEIGHT
    parts = filter(None, [headline, summary(visible)])
    title = escape("; ".join(part.into(language) for part in parts))
    words = escape(spoken(Scene(visible, headline, language, marks, caption)))
    written = (
        f'<text x="{_MARGIN}" y="{caption_top + n * _CAPTION_LINE}" font-size="{_CAPTION_SIZE}" '
        f'fill="#fff">{escape(line)}</text>'
        for n, line in enumerate(lines, 1)
    )
    numbers = (
        f'<text x="{x + _WIDTH // 2}" y="{_TOP - 12}" text-anchor="middle">{n}</text>'
        for n, (x, *_) in enumerate(piles[:COLUMNS])
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * _PIXELS_PER_UNIT:.0f}" height="{height * _PIXELS_PER_UNIT:.0f}">'
        f"<title>{title}</title>{words and f'<desc>{words}</desc>'}"
        f"<defs>{_deck()['shapes']}</defs>"
        f'<rect width="{width}" height="{height}" rx="16" fill="#1a6b43"/>'
        f'<g font-family="sans-serif" font-size="22" fill="#e4f2e9">{"".join(numbers)}'
        f"{''.join(written)}"
        f'<text x="{_MARGIN}" y="{height - _MARGIN}">{title}</text></g>'
        f"{''.join(part for pile in piles for part in _pile(*pile))}{drawn.svg}</svg>"
    )


def _corner(visible: VisibleState, column: int, from_the_end: int) -> complex:
    down = visible.face_down[column]
    row = max(0, down + len(visible.up[column]) - from_the_end)
    y = _TOP + min(row, down) * _DOWN_STEP + max(0, row - down) * _UP_STEP
    return complex(_MARGIN + column * _COLUMN_SPACING, y)


def _wrapped(caption: str, width: int) -> list[str]:
    if not caption:
        return []
    share = width / mark_shapes.text_width(caption, _CAPTION_SIZE)
    return textwrap.wrap(caption, int(len(caption) * share))


def _pile(x: int, y: int, face_down: int, cards: list[Card]) -> Iterator[str]:
    deck = _deck()
    outline = f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="7" stroke-width="1.5"'
    yield f'<g transform="translate({x} {y})">{outline} fill="none" stroke="#5a9577"/></g>'
    for _ in range(face_down):
        yield f'<g transform="translate({x} {y})">{deck["back"]}</g>'
        y += _DOWN_STEP
    for row, card in enumerate(cards, start=1):
        face = deck["faces"][str(card)]
        yield (
            f'<g transform="translate({x} {y})" color="{_SUIT_COLORS[card.suit]}">'
            f'{outline} fill="#fffefb" stroke="#66756c"/>'
            f"{face['index']}{face['body'] if row == len(cards) else ''}</g>"
        )
        y += _UP_STEP
