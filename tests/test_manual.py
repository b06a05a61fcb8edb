"""The manual builds as a site, and a broken link fails the build."""

import re

import pytest

from tests.support import ROOT
from tools import manual

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.myst_parser")]


def test_the_manual_builds_with_a_search_and_loads_nothing_from_the_network(tmp_path, capsys):
    assert manual.build(ROOT / "docs", tmp_path), capsys.readouterr().err
    assert "guide/improve" in (tmp_path / "searchindex.js").read_text(encoding="utf-8")
    remote = r"""(?:src=|<link[^>]*href=|url\(|@import )["']?(?:https?:)?//"""
    files = [*tmp_path.rglob("*.html"), *tmp_path.rglob("*.css")]
    assert [file for file in files if re.search(remote, file.read_text(encoding="utf-8"))] == []


def builds_with(link, folder):
    files = {
        "README.md": "# Read me",
        "examples/play.ipynb": "{}",
        "tests/data/save.json": "{}",
        "docs/index.md": "# Front\n\n[One](guide/one.md) and [two](guide/two.md)\n",
        "docs/guide/one.md": f"# One\n\n## Here\n\n{link}\n",
        "docs/guide/two.md": "# Two\n\n## A game's `line`\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return manual.build(folder / "docs", folder / "manual")


def test_sound_links_pass_even_if_they_leave_the_manual(tmp_path, capsys):
    targets = ["two.md#a-games-line", "#here", "../../README.md", "../../examples/"]
    targets += ["../../examples/play.ipynb", "../../tests/data/save.json"]
    links = " ".join(f"[link]({target})" for target in targets)
    assert builds_with(links, tmp_path), capsys.readouterr().err


@pytest.mark.parametrize(
    "link",
    [
        "[page](missing.md)",
        "[anchor](two.md#missing)",
        "[own anchor](#missing)",
        "[example](../../examples/missing.ipynb)",
        "![picture](missing.png)",
    ],
)
def test_a_broken_link_fails_the_build(link, tmp_path, capsys):
    assert not builds_with(link, tmp_path)
    assert re.search(r"one\.md.*WARNING.*(missing\.|'missing')", capsys.readouterr().err)
