"""The cache is renamed by a change to a folder that the machine code can depend on."""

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
def test_the_fingerprint_covers_all_that_compiled_code_imports(import_graph, module):
    reached = {module, *import_graph.find_upstream_modules(module)}
    compiled = [name for name in reached if "@jit_" in file_of(name).read_text(encoding="utf-8")]
    imported = [import_graph.find_modules_directly_imported_by(name) for name in compiled]
    assert set(map(file_of, set(compiled).union(*imported))) <= set(compiler._sources(module))


def file_of(module):
    return Path(import_module(module).__file__)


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
    monkeypatch.setattr(compiler, "PACKAGE", copy)

    def renamed_by(source):
        before = {user: compiler._fingerprint(module) for user, module in USERS.items()}
        with (copy / source).open("a", encoding="utf-8") as file:
            print("# A comment.", file=file)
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
    }
    assert {source: renamed_by(source) for source in expected} == expected
