"""Stray files and faulty translations never stop a board."""

import gettext
import shutil
from functools import cache

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from spider_widget import Course, Game, SpiderWidget, set_language
from spider_widget.i18n import languages
from spider_widget.i18n.text import tr, tr_as, tr_plural
from spider_widget.ui.protocol.page_words import page_words
from tests.support import ROOT
from tools import languages as tool

MAC_ATTRIBUTES = b"\0\5\x16\7\0\2\0\0Mac OS X        \xff"
MOVES = "{count} move", "{count} moves"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the catalogues, which is read when a language is next needed."""
    copy = shutil.copytree(languages.CATALOGUES, tmp_path / "catalogues")
    monkeypatch.setattr(languages, "CATALOGUES", copy)
    monkeypatch.setattr(languages, "known", cache(languages.known.__wrapped__))
    yield copy
    page_words.cache_clear()


def use_french(folder, english, french, context=None):
    """Compiles it without our tool, which would have listed the fault."""
    catalogue = Catalog("fr")
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalogue.add("Undo", "Annuler")
    catalogue.add(english, french, context=context)
    with (folder / "fr.mo").open("wb") as file:
        write_mo(file, catalogue)
    set_language("fr")


def test_files_that_are_not_named_for_a_language_are_ignored(folder):
    (folder / "._de.mo").write_bytes(MAC_ATTRIBUTES)
    for name in "de 2.mo", "de (conflicted copy).mo", "pt_BR.mo":
        shutil.copy(folder / "de.mo", folder / name)
    assert list(languages.known()) == ["en", "de", "es", "pt-BR", "zh"]
    assert SpiderWidget(language="de").get_state()["_words"]["messages"]["Undo"] == ["Zurück"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: MAC_ATTRIBUTES,
        lambda content: content[:5000],
        lambda content: content.replace(b"charset=utf-8", b"charset=utf-0"),
        lambda content: content.replace(b"plural=(n", b"plural=(?"),
    ],
    ids=["empty", "no catalogue", "cut short", "unknown encoding", "bad plural rule"],
)
def test_a_catalogue_that_cannot_be_read_is_left_out_with_a_warning(folder, damage):
    (folder / "de.mo").write_bytes(damage((folder / "de.mo").read_bytes()))
    with pytest.warns(UserWarning, match=r"The language 'de' is left out, as .*de\.mo cannot be"):
        assert list(languages.known()) == ["en", "es", "zh"]


def test_the_command_passes_over_hidden_catalogues_and_sources(tmp_path, monkeypatch):
    (tmp_path / "spider_widget").mkdir()
    (tmp_path / "js/src").mkdir(parents=True)
    (tmp_path / "spider_widget/a.py").write_text('tr("Undo")', encoding="utf-8")
    for name in "._de.po", "spider_widget/._a.py", "js/src/._a.ts":
        (tmp_path / name).write_bytes(MAC_ATTRIBUTES)
    monkeypatch.setattr(tool, "ROOT", tmp_path)
    assert tool.main([], tmp_path) == 0
    assert [message for _, message, _, _ in tool.messages_in("python")] == ["Undo"]
    assert (tmp_path / "._de.po").read_bytes() == MAC_ATTRIBUTES
    assert not (tmp_path / "._de.mo").exists()


@pytest.mark.parametrize("context", [None, "a label"])
@pytest.mark.parametrize(
    ("french", "shown"),
    [
        ("Colonne {column}", "Colonne 3"),
        ("{column}, oui {column}", "3, oui 3"),
        ("Colonne {colonne}", "Column 3"),
        ("Colonne {column} {count}", "Column 3"),
        ("Colonne", "Column 3"),
        ("Colonne {}", "Column 3"),
        ("Colonne {column", "Column 3"),
        ("Colonne {column}}", "Column 3"),
        ("Colonne {{column}}", "Column 3"),
        ("Colonne { column }", "Column 3"),
        ("Colonne {column:s}", "Column 3"),
        ("Colonne {column.nom}", "Column 3"),
    ],
)
def test_a_faulty_translation_gives_the_english(folder, context, french, shown):
    use_french(folder, "Column {column}", french, context)
    if context:
        assert tr_as(context, "Column {column}", column=3) == shown
    else:
        assert tr("Column {column}", column=3) == shown
    assert tr("Undo") == "Annuler"


@pytest.mark.parametrize(
    ("french", "shown"),
    [
        (("un coup", "{count} coups"), ["un coup", "un coup", "2 coups"]),
        (("{count} coup", "{nombre} coups"), ["0 coup", "1 coup", "2 moves"]),
        (("{count coup", "{count} coups"), ["0 moves", "1 move", "2 coups"]),
    ],
)
def test_only_the_faulty_form_of_a_plural_is_english_in_cells_and_on_the_page(
    folder, french, shown
):
    use_french(folder, MOVES, french)
    assert [tr_plural(*MOVES, count=count) for count in range(3)] == shown
    words = page_words(languages.default())
    forms = [words["messages"][MOVES[0]][words["forms"][count]] for count in range(3)]
    assert [form.format(count=count) for count, form in enumerate(forms)] == shown


def test_a_plural_form_that_was_compiled_empty_gives_the_english(folder):
    use_french(folder, MOVES, ("{count} coup", "\0"))
    assert [tr_plural(*MOVES, count=count) for count in (1, 2)] == ["1 coup", "2 moves"]


def test_a_refusal_is_given_in_spite_of_a_faulty_translation(folder):
    english = "Column {column} is empty: it has no card to move."
    assert english in tool.template()
    use_french(folder, english, "La colonne {colonne} est vide.")
    assert str(Game.from_position("0: 9S\n1: TS").why_not("2>1")) == english.format(column=2)


def test_the_page_gets_the_english_for_a_faulty_translation(folder):
    use_french(folder, "Redo", "Refaire {")
    messages = SpiderWidget().get_state()["_words"]["messages"]
    assert (messages["Undo"], messages["Redo"]) == (["Annuler"], ["Redo"])


def test_the_command_reports_a_faulty_translation_and_does_not_compile_it(tmp_path, capsys):
    path = tmp_path / "de.po"
    catalogue = tool.read(languages.CATALOGUES / "de.po")
    catalogue["Redo"].string = "Wieder {nochmal}"
    catalogue[MOVES[0]].string = "{count} Zug", "{anzahl} Züge"
    tool.save(path, catalogue)
    assert tool.main([], tmp_path) == 1
    report = capsys.readouterr().out
    assert "differs in {nochmal}: Wieder {nochmal}" in report
    assert "differs in {anzahl} {count}: {anzahl} Züge" in report
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert [compiled.gettext("Undo"), compiled.gettext("Redo")] == ["Zurück", "Redo"]
    assert compiled.ngettext(*MOVES, 2) == "{count} moves"
    assert tool.read(path)["Redo"].string == "Wieder {nochmal}"


def test_an_untranslated_plural_has_both_english_forms_in_a_language_with_one(folder):
    catalogue = Catalog("ja")
    catalogue.add(MOVES, ("",))
    tool.save(folder / "ja.po", catalogue)
    set_language("ja")
    assert [tr_plural(*MOVES, count=count) for count in (1, 2)] == ["1 move", "2 moves"]


@pytest.mark.parametrize("tag", ["de", "es", "zh"])
def test_no_translation_that_we_ship_is_taken_for_faulty(tag):
    checked = languages.find(tag).catalogue
    _header, *messages = tool.read(languages.CATALOGUES / f"{tag}.po")
    for message in messages:
        if message.pluralizable:
            assert {checked.ngettext(*message.id, n) for n in (1, 2)} <= set(message.string)
        elif message.context:
            assert checked.pgettext(message.context, message.id) == message.string
        else:
            assert checked.gettext(message.id) == message.string


def test_hidden_files_among_the_built_in_lessons_are_ignored(tmp_path):
    copy = shutil.copytree(ROOT / "spider_widget/teach/builtin", tmp_path / "builtin")
    (copy / "._1_rules.toml").write_bytes(MAC_ATTRIBUTES)
    assert Course.load(copy) == Course.builtin()
