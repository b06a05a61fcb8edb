"""The cache is renamed by a change to what the machine code can depend on, and by no other."""

import shutil
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from spider_widget.compiled import compiler
from tests.support import ROOT

PACKAGE = ROOT / "spider_widget"
COMPILED_MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in PACKAGE.rglob("*.py")
    if "@jit_entry" in path.read_text(encoding="utf-8")
)
USERS = {
    "solver": "spider_widget.solver.beam.beam_search",
    "expert": "spider_widget.expert.search",
    "batch": "spider_widget.environments.batch.stepping",
}


@pytest.fixture(scope="module")
def import_graph():
    """As the import linter reads it, with none of our code."""
    return grimp.build_graph("spider_widget", cache_dir=None)


@pytest.mark.parametrize("module", COMPILED_MODULES)
def test_the_fingerprint_covers_exactly_what_a_module_imports(import_graph, module):
    imported = {module, *import_graph.find_upstream_modules(module)}
    files = {Path(import_module(name).__file__) for name in imported}
    assert compiler._sources(module) == files


@pytest.mark.parametrize("module", COMPILED_MODULES)
def test_each_cached_function_is_named_after_the_fingerprint(module):
    functions = [
        value.py_func
        for value in vars(import_module(module)).values()
        if getattr(value, "targetoptions", {}).get("nogil") and value.__module__ == module
    ]
    assert {each.__qualname__.split("_")[-1] for each in functions} == {
        compiler._fingerprint(module)
    }


@pytest.fixture
def renamed_by(tmp_path, monkeypatch):
    """Gives a function that adds a line to a copy of a file, and says whose cache that renames."""
    copy = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(compiler, "_PACKAGE", copy)

    def renamed_by(source, line="# A comment."):
        before = {user: compiler._fingerprint(module) for user, module in USERS.items()}
        with (copy / source).open("a", encoding="utf-8") as file:
            print(line, file=file)
        return {user for user in USERS if compiler._fingerprint(USERS[user]) != before[user]}

    return renamed_by


def test_a_change_renames_the_caches_that_use_the_file(renamed_by):
    expected = {
        "engine/rules/cards.py": {"solver", "expert", "batch"},
        "compiled/state.py": {"solver", "expert", "batch"},
        "solver/beam/scoring.py": {"solver"},
        "expert/rows.py": {"expert"},
        "environments/episodes.py": {"batch"},
        "support/busy_files.py": set(),
        "engine/game/game.py": set(),
        "solver/review_words.py": set(),
    }
    assert {source: renamed_by(source) for source in expected} == expected


@pytest.mark.parametrize(
    "line",
    [
        "import spider_widget.support.busy_files",
        "from spider_widget.support import busy_files as files",
        "def later():\n    from ..support.busy_files import ANYTHING",
    ],
)
def test_a_new_import_is_followed(renamed_by, line):
    assert renamed_by("expert/rows.py", line) == {"expert"}
    assert renamed_by("support/busy_files.py") == {"expert"}
