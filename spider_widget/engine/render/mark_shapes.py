"""Draws marks on a still picture. The page draws its own, and is given their `lanes`."""

import cmath
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import chain, count
from typing import NamedTuple

from spider_widget.engine.rules.rules import ColumnMove, VisibleState

from .marks import Arrow, Highlight, Mark, one_line, route

# In the units of the card art. A point is a complex number.
CARD = 100 + 140j
_YELLOW = "#ffd84a"
_HEAD = 27
_SHAFT = 9
_LANE = 0.6  # card widths
_MOST_LANES = 6
_LABEL_SIZE = 22
_LABEL_HEIGHT = 34
_ALONG_AN_ARROW = (0.5, 0.35, 0.65, 0.2, 0.8)


class Places(NamedTuple):
    corner: Callable[[int, int], complex]
    """Of the card that is so many from the end of a column, counting from 1."""
    stock: complex
    width: int


class Drawn(NamedTuple):
    svg: str
    bottom: float


class _Label(NamedTuple):
    middle: complex
    width: float


def text_width(text: str, size: float) -> float:
    """A generous guess, as the reader's font is not known."""
    return size * sum(
        1.1 if each in "MWmw@%" or unicodedata.east_asian_width(each) in "WFA"
        else 0.75 if each.isupper()
        else 0.6
        for each in text
    )  # fmt: skip


def draw(visible: VisibleState, marks: Sequence[Mark], places: Places) -> Drawn:
    routes = {n: route(visible, mark) for n, mark in enumerate(marks) if isinstance(mark, Arrow)}
    apart = lanes({n: move for n, move in routes.items() if move})
    on_the_stock = [places.stock + 50 + depth for depth in (22j, 56j, 112j)]
    lights, arrows, lines, texts, all_spots = [], [], [], [], []
    taken: list[_Label] = []  # by labels, and by the heads of arrows
    for n, mark in enumerate(marks):
        if isinstance(mark, Highlight):
            around = sum(isinstance(m, Highlight) and m.column == mark.column for m in marks[:n])
            shape, spots = _light(mark, places, min(around, 2))
            lights.append(shape)
        else:
            curve = _curve(move, apart[n], places) if (move := routes[n]) else on_the_stock
            shape, spots = _arrow(mark, curve)
            arrows.append(shape)
            taken.append(_Label(curve[-1], _HEAD))
        all_spots.append(spots)
    for mark, spots in zip(marks, all_spots, strict=True):
        if text := one_line(mark.label):
            color = mark.color or _YELLOW
            taken.append(
                place := _free_place(spots, text_width(text, _LABEL_SIZE) + 20, taken, places)
            )
            texts.append(_label(text, place, color))
            if place.middle.imag not in [spot.imag for spot in spots]:
                path = f"M{_point(spots[0])}V{place.middle.imag:.0f}"
                lines.append(f'<path d="{path}" stroke="{color}" stroke-width="3"/>')
    points = chain(*all_spots, (each.middle for each in taken))
    bottom = max((point.imag for point in points), default=0) + _LABEL_HEIGHT / 2
    return Drawn("".join(lights + arrows + lines + texts), bottom)


def _outlined(mark: Mark, shape: Callable[[str, int], str]) -> str:
    """Dark and light edges keep any colour clear of the felt, the cards and the other marks."""
    edges = [("#10281b", 7), ("#fff", 4)] if mark.color else [("#10281b", 3)]
    layers = "".join(shape(*each) for each in [*edges, (mark.color or _YELLOW, 0)])
    return f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{layers}</g>'


def _light(mark: Highlight, places: Places, around: int) -> tuple[str, list[complex]]:
    gap = (3 + 5 * around) * (1 + 1j)
    start = places.corner(mark.column, mark.count) - gap
    end = places.corner(mark.column, 1) + CARD + gap
    box = (
        f'<rect x="{start.real:.0f}" y="{start.imag:.0f}" rx="10" '
        f'width="{(end - start).real:.0f}" height="{(end - start).imag:.0f}"'
    )
    tint = f'{box} fill="{mark.color or _YELLOW}" fill-opacity=".18"/>'
    line = _outlined(
        mark, lambda color, more: f'{box} stroke="{color}" stroke-width="{5 + more}"/>'
    )
    return tint + line, [complex((start + end).real / 2, end.imag + _LABEL_HEIGHT * 0.6)]


def lanes(moves: Mapping[int, ColumnMove]) -> dict[int, tuple[float, float, float]]:
    """For each arrow, in card widths: how far across its cards its ends lie, and its drop."""

    def across(n: int, column: int) -> float:
        """Arrows that share a column end side by side, each nearest to its other end."""
        sharing = sorted((a + b, m) for m, (a, b, _) in moves.items() if column in (a, b))
        place = [m for _, m in sharing].index(n) - (len(sharing) - 1) / 2
        return 0.5 + place * min(0.34, 0.9 / len(sharing))

    def drop(n: int, left: int, right: int) -> float:
        """Of arrows that pass the same columns, the longer hang lower."""
        passed = sum(
            (abs(a - b), m) < (right - left, n) and min(a, b) < right and max(a, b) > left
            for m, (a, b, _) in moves.items()
        )
        return _LANE * min(passed, _MOST_LANES)

    return {
        n: (across(n, a), across(n, b), drop(n, min(a, b), max(a, b)))
        for n, (a, b, _) in moves.items()
    }


def _curve(move: ColumnMove, lane: tuple[float, ...], places: Places) -> list[complex]:
    """The start, the point that it bends towards, and the tip."""
    (source, target, cards), (out, back, drop) = move, (CARD.real * each for each in lane)
    first = places.corner(source, cards)
    depth = (places.corner(source, cards - 1) - first) / 2 if cards > 1 else 84j
    start, tip = first + out + depth, places.corner(target, 1) + back + 84j
    sag = min(0.22 * abs((tip - start).real) + 15, CARD.real) + drop
    return [start, complex((start + tip).real / 2, max(start.imag, tip.imag) + sag), tip]


def _arrow(mark: Arrow, curve: list[complex]) -> tuple[str, list[complex]]:
    start, bend, tip = curve

    def behind(turn: float, by: float) -> str:
        return _point(tip - cmath.rect(by, cmath.phase(tip - bend) + turn))

    shaft = f"M{_point(start)}Q{_point(bend)} {behind(0, _HEAD * 0.7)}"
    head = f"M{_point(tip)}L{behind(0.5, _HEAD)}L{behind(-0.5, _HEAD)}Z"

    def shape(color: str, more: int) -> str:
        return (
            f'<path d="{shaft}" stroke="{color}" stroke-width="{_SHAFT + more}"/>'
            f'<path d="{head}" fill="{color}" stroke="{color}" stroke-width="{more}"/>'
        )

    spots = [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * tip for t in _ALONG_AN_ARROW]
    return _outlined(mark, shape), spots


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _free_place(spots: list[complex], width: float, taken: list[_Label], places: Places) -> _Label:
    """The first of `spots` that is free, or else one further down."""
    lower = (spots[0] + row * _LABEL_HEIGHT * 1j for row in count(1))
    for spot in chain(spots, lower):
        middle = complex(min(max(spot.real, width / 2), places.width - width / 2), spot.imag)
        if not any(
            abs((middle - other.middle).real) < (width + other.width) / 2
            and abs((middle - other.middle).imag) < _LABEL_HEIGHT - 0.5
            for other in taken
        ):
            break
    return _Label(middle, width)


def _label(text: str, place: _Label, color: str) -> str:
    x, y = place.middle.real, place.middle.imag
    return (
        f'<rect x="{x - place.width / 2:.0f}" y="{y - _LABEL_HEIGHT / 2 + 2:.0f}" rx="15" '
        f'width="{place.width:.0f}" height="{_LABEL_HEIGHT - 4}" fill="#fffefb" '
        f'stroke="{color}" stroke-width="4"/>'
        f'<text x="{x:.0f}" y="{y + 8:.0f}" text-anchor="middle" font-family="sans-serif" '
        f'font-size="{_LABEL_SIZE}" fill="#16191d">{escape(text)}</text>'
    )
