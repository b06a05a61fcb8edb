"""Arrows, highlights and captions, and the pictures that they are drawn on."""

import pickle
import random
from itertools import combinations, repeat
from xml.etree import ElementTree

import pytest

from spider_widget import DEAL, Arrow, Game, Highlight, Move
from tests.support import game_at, with_hidden_cards_shuffled

SVG = "{http://www.w3.org/2000/svg}"
TABLE = "0: 4H | 9S 8S; 1: TS"
MARKUP = "</text><script>alert('&\"')</script>"


def test_marks_are_values():
    marks = [Arrow("3>7:2", "go", "red"), Arrow(DEAL), Highlight(4, 2, color="#f80")]
    assert marks[0] == Arrow((3, 7, 2), label="go", color="red")
    assert marks[0].move == Move(3, 7, 2)
    assert eval(repr(marks)) == pickle.loads(pickle.dumps(marks)) == marks
    assert len({*marks, *marks}) == 3


@pytest.mark.parametrize("color", ["Tomato", "#f80", "#FF880080", "rgb(1, 2, 3)", "hsl(9 80% 50%)"])
def test_css_colours_are_drawn(color):
    assert f'stroke="{color}"' in Game().to_svg([Highlight(0, color=color)])


@pytest.mark.parametrize(
    "color", ["", "redd", "#12", 'red" onload="x', "red;top:0", "url(//a)", "rgb(1,2)", "red\n"]
)
def test_anything_else_is_no_colour(color):
    with pytest.raises(ValueError, match="must be a CSS colour"):
        Arrow("0>1", color=color)


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (Arrow("0>10"), "numbered 0 to 9"),
        (Highlight(-1), "numbered 0 to 9"),
        (Arrow("1>1"), "another column"),
        (Arrow("2>0"), "column 2 is empty"),
        (Highlight(2, 2), "column 2 is empty"),
        (Arrow("0>1:4"), "column 0 has only 3 cards"),
        (Highlight(1, 2), "column 1 has only 1 card"),
        (Highlight(0, 0), "1 or more"),
        (Arrow("0>1:0"), "1 or more"),
    ],
)
def test_a_mark_that_does_not_fit_is_named(mark, words):
    with pytest.raises(ValueError, match=words) as error:
        game_at(TABLE).to_svg([mark])
    assert repr(mark) in str(error.value)


@pytest.mark.parametrize(
    ("draw", "kind", "words"),
    [
        (lambda: Game().to_svg(["0>1"]), TypeError, "'0>1' is neither"),
        (lambda: Game().to_svg(repeat(Arrow(DEAL))), ValueError, "at most 200"),
        (lambda: Game().to_svg(caption="x" * 501), ValueError, "at most 500"),
        (lambda: Arrow("0>1", "x" * 41), ValueError, "at most 40"),
        (lambda: Arrow("0>1", 0.5), TypeError, r"str\(\)"),
        (lambda: Highlight(0, "here"), TypeError, "label='here'"),
    ],
)
def test_bad_arguments_are_explained(draw, kind, words):
    with pytest.raises(kind, match=words):
        draw()


def test_words_stay_text_and_each_mark_is_described():
    game = game_at(TABLE)
    marks = [Arrow("0>1", MARKUP), Arrow("1>0"), Arrow(DEAL), Highlight(0, 3), Highlight(2, 0)]
    for table in (game, game.position, game.view):
        picture = table.to_svg(marks, f"{MARKUP}\0\ud800\n&")
        assert picture._repr_svg_() == picture
        root = ElementTree.fromstring(picture.encode())
        assert {MARKUP, f"{MARKUP} &"} <= {each.text for each in root.iter(f"{SVG}text")}
        assert root.find(f"{SVG}desc").text == (
            f"{MARKUP} & An arrow from 9♠–8♠ in column 0 to column 1. It says: {MARKUP} "
            "An arrow from 10♠ in column 1 to column 0. An arrow to the stock. "
            "A highlight on 3 cards in column 0. A highlight on empty column 2."
        )


def test_a_marked_picture_tells_nothing_of_hidden_cards():
    position, marks = Game(4, 1).position, [Highlight(0, 6), Arrow("1>2:5"), Arrow(DEAL)]
    twin = with_hidden_cards_shuffled(position, random.Random(0))
    assert position.to_svg(marks) == twin.to_svg(marks)
    assert position.to_svg() == position._repr_svg_()


def test_labels_keep_clear_of_each_other_and_within_the_picture():
    draw = random.Random(0)
    marks = [Arrow(tuple(draw.sample(range(10), 2)), "w" * draw.randint(1, 40)) for _ in range(20)]
    root = ElementTree.fromstring(Game().to_svg([*marks, *[Highlight(0, 1, "edge")] * 2]))
    _, _, width, height = map(float, root.get("viewBox").split())
    labels = [each for each in root.findall(f"{SVG}rect") if each.get("rx") == "15"]
    boxes = [[float(each.get(name)) for name in ("x", "y", "width", "height")] for each in labels]
    assert len(boxes) == 22
    assert all(x >= 0 and x + w <= width + 1 and y + h <= height for x, y, w, h in boxes)
    for (x, y, w, h), (x2, y2, w2, _) in combinations(boxes, 2):
        assert x + w <= x2 + 1 or x2 + w2 <= x + 1 or abs(y - y2) >= h
