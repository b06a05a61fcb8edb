"""What pyproject.toml asks for can be installed, on each kind of computer and in Colab."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement

import spider_widget
from tests import venvs
from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENTS = [
    requirement
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    for requirement in map(Requirement, group)
    if requirement.name != PROJECT["name"]
]
INTEL_MAC = "x86_64-apple-darwin"
PLATFORMS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    INTEL_MAC,
]


def test_the_installed_package_and_the_docs_have_the_modules_version():
    version = spider_widget.__version__
    assert metadata.version("spider-widget") == version
    assert f"spider_widget-{version}-" in (ROOT / "docs" / "reference" / "hosts.md").read_text(
        encoding="utf-8"
    )


def test_every_dependency_has_a_floor():
    assert [each.name for each in REQUIREMENTS if ">=" not in str(each.specifier)] == []


def test_colabs_versions_are_allowed():
    pins = (ROOT / "tests" / "browser" / "colab" / "requirements.txt").read_text(encoding="utf-8")
    colab = dict(line.split("==") for line in pins.splitlines() if "==" in line)
    allowed = {str(r): colab[r.name] in r.specifier for r in REQUIREMENTS if r.name in colab}
    assert set(allowed.values()) == {True}, allowed


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_newest_allowed_versions_all_have_wheels(platform, python):
    """pip takes the newest version, even where it would have to compile it."""

    def resolve(*options):
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        wanted = [ROOT / "pyproject.toml", "--extra=all", "--no-header", "--no-annotate"]
        pins = venvs.uv("pip", "compile", *wanted, *target, *options)
        return dict(line.split("==") for line in pins.split())

    newest = resolve()
    assert newest == resolve("--only-binary=:all:")
    assert {"gymnasium", "jupyterlab"} <= newest.keys()
    assert ("numba" in newest) == ((platform, python) != (INTEL_MAC, "3.14"))
