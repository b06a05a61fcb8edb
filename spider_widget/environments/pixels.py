"""Draws what a player sees as an array of pixels. It has one size, so that frames make a video."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.rules.cards import CARDS, KING, SUITS, Card
from spider_widget.engine.rules.rules import COLUMNS, VisibleState

Pixels = NDArray[np.uint8]
_Color = tuple[int, int, int]

_HEIGHT, _WIDTH = 480, 656  # video encoders want multiples of 16
_CARD_HEIGHT, _CARD_WIDTH = 72, 52
_MARGIN, _COLUMN_SPACING = 8, 58
_DOWN_STEP, _UP_STEP = 7, 20
_RUNS_TOP = 140

_FELT, _EMPTY, _EDGE = (26, 107, 67), (90, 149, 119), (102, 117, 108)
_PAPER, _BACK = (255, 254, 251), (44, 74, 134)
_INK = dict(zip(SUITS, [(22, 25, 29), (196, 22, 42), (24, 92, 200), (18, 120, 56)], strict=True))

_RANK_SHAPES = """
.###. .###. ####. ...#. ##### .###. ##### .###. .###. #..##. ..### .###. #...#
#...# #...# ....# ..##. #.... #.... ....# #...# #...# #.#..# ...#. #...# #..#.
#...# ....# ....# .#.#. ####. #.... ...#. #...# #...# #.#..# ...#. #...# #.#..
##### ...#. .###. #..#. ....# ####. ..#.. .###. .#### #.#..# ...#. #...# ##...
#...# ..#.. ....# ##### ....# #...# ..#.. #...# ....# #.#..# ...#. #.#.# #.#..
#...# .#... ....# ...#. #...# #...# .#... #...# ....# #.#..# #..#. #..#. #..#.
#...# ##### ####. ...#. .###. .###. .#... .###. .###. #..##. .##.. .##.# #...#
"""
_SUIT_SHAPES = """
...#... .##.##. ...#... ..###..
..###.. ####### ..###.. ..###..
.#####. ####### .#####. ##.#.##
####### ####### ####### #######
####### .#####. .#####. ##.#.##
...#... ..###.. ..###.. ...#...
..###.. ...#... ...#... ..###..
"""


def draw(visible: VisibleState) -> Pixels:
    """The ten columns, with the stock and the completed runs at their right."""
    picture = _table().copy()
    for column, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        _draw_pile(picture, column, _MARGIN, down, [CARDS[code] for code in pile])
    _draw_pile(picture, COLUMNS, _MARGIN, visible.deals_left, [])
    _draw_pile(picture, COLUMNS, _RUNS_TOP, 0, [Card(KING, suit) for suit in visible.completed])
    return picture


def _draw_pile(picture: Pixels, column: int, top: int, face_down: int, cards: list[Card]) -> None:
    images = [_blank(_BACK, _PAPER)] * face_down + [_face(card) for card in cards]
    steps = [_DOWN_STEP] * face_down + [_UP_STEP] * len(cards)
    offsets = np.cumsum([0, *steps[:-1]])
    room = _HEIGHT - _MARGIN - _CARD_HEIGHT - top
    if offsets[-1] > room:  # a tall pile closes up to fit
        offsets = offsets * room // offsets[-1]
    left = _MARGIN + column * _COLUMN_SPACING
    for y, image in zip(top + offsets, images or [_blank(_FELT, _EMPTY)], strict=True):
        picture[y : y + _CARD_HEIGHT, left : left + _CARD_WIDTH] = image


@cache
def _table() -> Pixels:
    return np.full((_HEIGHT, _WIDTH, 3), _FELT, np.uint8)


@cache
def _blank(fill: _Color, edge: _Color) -> Pixels:
    image = np.full((_CARD_HEIGHT, _CARD_WIDTH, 3), edge, np.uint8)
    image[1:-1, 1:-1] = fill
    return image


@cache
def _face(card: Card) -> Pixels:
    image, ink = _blank(_PAPER, _EDGE).copy(), _INK[card.suit]
    suit = _shape(_SUIT_SHAPES, SUITS.index(card.suit))
    _stamp(image, _shape(_RANK_SHAPES, card.rank - 1), ink, top=4, left=4, scale=2)
    _stamp(image, suit, ink, top=4, left=34, scale=2)
    _stamp(image, suit, ink, top=32, left=12, scale=4)
    return image


def _shape(sheet: str, index: int) -> NDArray[np.bool_]:
    rows = [line.split()[index] for line in sheet.strip().splitlines()]
    return np.array([[dot == "#" for dot in row] for row in rows])


def _stamp(
    image: Pixels, shape: NDArray[np.bool_], ink: _Color, *, top: int, left: int, scale: int
) -> None:
    rows, columns = shape.repeat(scale, axis=0).repeat(scale, axis=1).nonzero()
    image[top + rows, left + columns] = ink
