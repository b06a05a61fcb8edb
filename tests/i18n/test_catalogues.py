"""The catalogues are whole, and in step with the code."""

import ast
import gettext
import re
import shutil
from collections import Counter

import pytest
from babel.messages import Catalog

from spider_widget.i18n.languages import CATALOGUES
from tests.support import ROOT
from tools import languages as tool


@pytest.fixture(scope="module")
def template():
    return tool.template()


def test_the_command_finds_nothing_to_see_to_and_changes_nothing(tmp_path):
    folder = shutil.copytree(CATALOGUES, tmp_path / "catalogues")
    assert tool.main([], folder) == 0
    for path in folder.iterdir():
        stale = contents(path) != contents(CATALOGUES / path.name)
        assert not stale, f"{path.name} is out of date. Run: python -m tools.languages"


def contents(path):
    """Without the header, which names Babel's version."""
    if path.suffix == ".mo":
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)._catalog | {"": ""}
    return path.read_text(encoding="utf-8").split("\n\n", 1)[-1]


def test_every_message_is_written_out_where_babel_finds_it():
    found = Counter(file for kind in tool.SOURCES for file, *_ in tool.messages_in(kind))
    calls = Counter()
    for path in ROOT.glob(tool.SOURCES["javascript"]):
        code = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.S)
        calls[path.relative_to(ROOT).as_posix()] = len(re.findall(r"\btr(As|Plural)?\(", code))
    for path in ROOT.glob(tool.SOURCES["python"]):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in tool.KEYWORDS:
                assert all(isinstance(each, ast.Constant) for each in node.args), ast.unparse(node)
                calls[path.relative_to(ROOT).as_posix()] += 1
    assert found == calls


def test_each_call_in_python_fills_its_placeholders():
    for path in ROOT.glob(tool.SOURCES["python"]):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and re.fullmatch(
                "tr(_as|_plural)?", getattr(node.func, "id", "")
            ):
                needed = set(re.findall(r"\{(\w+)\}", node.args[-1].value))
                given = {keyword.arg for keyword in node.keywords}
                assert None in given or needed <= given, ast.unparse(node)


@pytest.mark.parametrize(
    ("english", "german", "problem"),
    [
        ("Column {column}", "", "not translated: Column {column}"),
        ("Column {column}", "Spalte {spalte}", "differs in {column} {spalte}: Spalte {spalte}"),
        ("Column {column}", "Spalte {column}}", "differs in }: Spalte {column}}"),
        ("Take the Q♠", "Nimm die D♠", "differs in Q♠: Nimm die D♠"),
        (("a move", "{count} moves"), ("ein Zug", "Züge"), "differs in {count}: Züge"),
        (("a move", "{count} moves"), ("ein Zug", ""), "not translated: a move"),
    ],
)
def test_a_faulty_translation_is_named(english, german, problem):
    catalogue = Catalog("de")
    catalogue.add(english, german)
    assert list(tool.problems(catalogue)) == [problem]


def test_a_language_is_started_with_one_command(tmp_path, capsys, template, monkeypatch):
    monkeypatch.setattr(tool, "template", lambda: template)
    assert tool.main(["pt-BR"], tmp_path) == 1
    assert f"{len(template)} messages, {len(template)} to see to" in capsys.readouterr().out
    catalogue = tool.read(tmp_path / "pt_BR.po")
    catalogue["Undo"].string = "Desfazer"
    tool.save(tmp_path / "pt_BR.po", catalogue)
    tool.main(["pt-BR"], tmp_path)
    with (tmp_path / "pt_BR.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert [compiled.gettext("Undo"), compiled.gettext("Redo")] == ["Desfazer", "Redo"]
    with pytest.raises(SystemExit, match="'french!' is not a language's tag"):
        tool.main(["french!"], tmp_path)
