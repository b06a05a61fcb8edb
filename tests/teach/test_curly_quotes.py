"""A curly quote in place of any straight one, in any file, is named with its line."""

import re

import pytest

from spider_widget import Course, Game, NotationError
from tests.support import DATA

ADVICE = "needs straight quotes, not curly ones: line {} has"


def with_one_quote_curled(text, straight, curly):
    for found in re.finditer(straight, text):
        before = text[: found.start()]
        yield before + curly + text[found.end() :], before.count("\n") + 1


@pytest.mark.parametrize("one_line", [False, True])
@pytest.mark.parametrize("curly", "\u201c\u201d\u201e\u2019\u00ab")
def test_json(curly, one_line):
    save = (DATA / "save_v1.json").read_text(encoding="utf-8")
    save = save.replace("\n", "") if one_line else save
    for text, line in with_one_quote_curled(save, '"', curly):
        with pytest.raises(NotationError, match=f"JSON {ADVICE.format(line)} {curly}") as raised:
            Game.from_json(text)
        assert "cut short" not in str(raised.value)


def test_curly_quotes_inside_a_json_string_are_not_blamed():
    with pytest.raises(NotationError, match="cut short or damaged") as raised:
        Game.from_json('{"format": "a \u201cword\u201d" "version": 1}')
    assert "curly" not in str(raised.value)


def error_for(text, folder):
    path = folder / "course.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(NotationError) as raised:
        Course.load(path)
    return str(raised.value)


@pytest.mark.parametrize(
    ("straight", "curly"), [('"', "\u201d"), ('"', "\u201c"), ("'", "\u2019"), ("'", "\u2018")]
)
def test_toml(straight, curly, tmp_path):
    course = (DATA / "course_v1.toml").read_text(encoding="utf-8").replace('"', straight)
    for text, line in with_one_quote_curled(course, straight, curly):
        assert f"TOML {ADVICE.format(line)}" in error_for(text, tmp_path)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('title = "Dig\u201d', 1),
        ('title = """\nDig\n\u201d\u201d\u201d\n', 3),
        ("title = \u2018Dig\u2019\n", 1),
    ],
)
def test_toml_that_ends_soon_after(text, line, tmp_path):
    assert ADVICE.format(line) in error_for(text, tmp_path)


def test_curly_quotes_inside_toml_strings_are_not_blamed(tmp_path):
    text = 'title = """\u201cDig\u201d"""\nchapter = "It\u2019s \u201cfun\u201d" oops\n'
    message = error_for(text, tmp_path)
    assert ("not valid TOML" in message, "straight quotes" in message) == (True, False)
