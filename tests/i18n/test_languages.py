"""What changes with the language, and what does not."""

import copy
import dataclasses
import pickle

import pytest

from spider_widget import (
    Course,
    Game,
    IllegalMoveError,
    SpiderWidget,
    Tutorial,
    set_language,
)
from spider_widget.i18n import languages
from spider_widget.teach.course import lesson_texts
from spider_widget.ui.protocol.page_words import page_words
from tests import pseudo_language
from tests.support import game_at, lesson_at
from tests.ui.conftest import Page


@pytest.mark.parametrize(
    ("tag", "found"),
    [
        ("de-AT", "de"),
        (" DE ", "de"),
        ("de_DE.UTF-8", "de"),
        ("zh_CN", "zh"),
        ("zh-Hans-CN", "zh"),
        ("es-419", "es"),
        ("en-GB", "en"),
    ],
)
def test_a_longer_tag_finds_its_language(tag, found):
    assert SpiderWidget(language=tag).language == found
    set_language(tag)
    assert SpiderWidget().language == found


@pytest.mark.parametrize("tag", ["fr", "", "German", "../de", "de" * 10**5], ids=range(5))
def test_an_unknown_tag_lists_the_known_ones_and_changes_nothing(tag):
    set_language("es")
    widget = SpiderWidget()
    for choose in set_language, lambda tag: setattr(widget, "language", tag):
        with pytest.raises(ValueError, match="Use one of 'en', 'de', 'es', 'zh'"):
            choose(tag)
    assert widget.language == SpiderWidget().language == "es"
    with pytest.raises(TypeError, match="must be a tag, not NoneType"):
        set_language(None)


def test_refusals_steps_and_hints_follow_the_language_but_codes_and_rows_do_not():
    def played():
        game = game_at("0: 4H | 9S 8H; 1: TS")
        with pytest.raises(IllegalMoveError) as refused:
            game.move(0, 1)
        said = [str(refused.value), game.hint().reason, repr(game.move(0, 2))]
        return said, (
            refused.value.code,
            game.to_records(),
            str(game.moves),
            game.position.to_text(),
        )

    _, data = played()
    set_language("de")
    assert played() == (
        [
            "9♠ und 8♥ lassen sich nicht zusammen bewegen: "
            "Eine Gruppe muss aus einer einzigen Farbe bestehen.",
            "Lege 8♥ aus Spalte 0 in die leere Spalte 2. Das ist Schritt 1 von 2. "
            "Ziel ist, in Spalte 0 eine Karte aufzudecken.",
            "8♥ aus Spalte 0 in die leere Spalte 2 gelegt.",
        ],
        data,
    )


def test_plurals_and_joins_are_the_languages_own():
    set_language("es")
    game = Game(1, 0)
    assert [repr(game.deal()).split("; ")[1] for _ in range(5)][2:] == [
        "quedan 2 repartos.",
        "queda 1 reparto.",
        "quedan 0 repartos.",
    ]
    set_language("zh")
    assert repr(game_at("0: 4H | 9S; 1: TS").move(0, 1)) == (
        "已把第 0 列的 9♠ 移到第 1 列的 10♠ 上。翻开了 4♥。"
    )


def test_a_message_can_be_copied_and_pickled_like_any_string():
    set_language("de")
    hint = Game(1, 0).hint()
    assert pickle.loads(pickle.dumps(hint)) == copy.deepcopy(hint) == hint
    assert dataclasses.asdict(hint)["reason"].startswith("Lege ")


def test_two_boards_on_one_game_differ_and_the_page_may_switch():
    game = game_at("0: 4H | 9S; 1: TS")
    german, spanish = (Page(SpiderWidget(game, language=tag)) for tag in ("de", "es"))
    assert german.command("undo")["message"] == "Es gibt nichts zurückzunehmen."
    assert spanish.command("undo")["message"] == "No hay nada que deshacer."
    assert repr(game.move(0, 1)).startswith("Moved 9♠")
    assert "Aufgedeckt: 4♥." in german.widget.state["message"]
    german.deliver({"method": "update", "state": {"language": "zh"}})
    assert "翻开了" in german.widget.state["message"]
    assert german.widget.get_state()["_words"]["messages"]["Undo"] == ["撤销"]
    assert "A la vista: 4♥." in spanish.widget.state["message"]


def test_the_page_gets_each_languages_plural_forms():
    words = page_words(languages.find("de"))
    moves = words["messages"]["{count} move"]
    assert [moves[words["forms"][count]] for count in (0, 1, 101)] == [
        "{count} Züge",
        "{count} Zug",
        "{count} Züge",
    ]


@pytest.mark.parametrize("course", [Course.builtin, Course.puzzles])
def test_every_text_of_the_built_in_courses_is_translated(course):
    for lesson in course().lessons:
        keys = "chapter", "title", "try_prompt", "prompt", "nudge", "success"
        for text in filter(None, [*(getattr(lesson, k) for k in keys), *lesson.mistakes.values()]):
            shown = lesson_texts.shown(lesson, text)
            assert shown == text
            assert pseudo_language.english_in(shown.into(pseudo_language.LANGUAGE)) == [], text
            assert text not in [shown.into(each) for each in list(languages.known().values())[1:]]


@pytest.mark.parametrize(
    ("written_in", "options", "buttons"),
    [("de-AT", {}, "de"), ("fr", {}, "en"), ("", {}, "en"), ("de", {"language": "zh"}, "zh")],
)
def test_a_teachers_course_stays_as_written_and_the_buttons_follow_it(written_in, options, buttons):
    lesson = lesson_at("0: 2C | 9S; 1: TS", {"turn_up": 1}, solution="0>1")
    lesson = dataclasses.replace(lesson, title="Kings", language=written_in)
    tutorial = Tutorial(Course([lesson]), **options)
    shown = tutorial.state["lesson"]
    assert (tutorial.language, shown["title"], shown["language"]) == (buttons, "Kings", written_in)


def test_progress_carries_over_and_its_file_and_rows_stay_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("spider_widget.teach.course.work.now", lambda: 1.0)

    def study(name, language):
        set_language(language)
        tutorial = Tutorial(progress=tmp_path / name)
        tutorial.game.move(6, 3)
        rows = tutorial.to_records()
        tutorial.close()
        return rows, (tmp_path / name).read_bytes()

    assert study("a.json", "en") == study("b.json", "zh")
    tutorial = Tutorial(progress=tmp_path / "b.json", language="de")
    assert tutorial.passed == ("rank",)
    assert tutorial.state["lesson"]["title"] == "Kein anderer Wert passt"
