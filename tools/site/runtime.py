"""Assembles the browser's Python: Pyodide, and a wheel of each package that the site uses."""

import hashlib
import json
import shutil
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_VERSION
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import parse_wheel_filename

from . import ROOT, SiteError
from .programs import run

UV = (sys.executable, "-m", "uv", "--quiet")
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    PYODIDE_LOCK,
)
# The kernel needs these, and is made for the versions that Pyodide lists.
KERNEL_PACKAGES = ("ipython", "jedi", "micropip")
# The kernel brings these itself.
KERNEL_MODULES = {"ipykernel", "js", "piplite", "pyodide", "pyodide_js", "pyodide_kernel"}


@dataclass(frozen=True)
class Python:
    wheels: dict[str, Path]
    """By the name of the package."""

    @property
    def modules(self) -> set[str]:
        """The names that can follow `import`."""
        bundled = (name for wheel in self.wheels.values() for name in _modules_in(wheel))
        return {*sys.stdlib_module_names, *KERNEL_MODULES, *bundled}


def assemble(folder: Path, packages: list[str]) -> Python:
    requirements = [_requirement(package) for package in packages]
    folder.mkdir(parents=True)
    _fetch_pyodide(folder)
    lock = json.loads((folder / PYODIDE_LOCK).read_text(encoding="utf-8"))
    requirements += [f"{name}=={lock['packages'][name]['version']}" for name in KERNEL_PACKAGES]
    _fetch_wheels(folder, requirements, lock["info"])
    wheels = {
        str(parse_wheel_filename(path.name)[0]): path for path in sorted(folder.glob("[!.]*.whl"))
    }
    if "gymnasium" in wheels:
        # With it there, even `from spider_widget import *` would fail.
        raise SiteError("Gymnasium cannot be imported in the browser's Python. Leave it out.")
    lock["packages"] = {name: _lock_entry(name, wheel) for name, wheel in wheels.items()}
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return Python(wheels)


def _requirement(package: str) -> str:
    if package.endswith(".whl"):
        if not Path(package).is_file():
            raise SiteError(f"There is no file {package}.")
        return Path(package).resolve().as_uri()
    try:
        return str(Requirement(package))
    except InvalidRequirement:
        raise SiteError(f"{package!r} is neither the name of a package nor a wheel file.") from None


def _fetch_pyodide(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SiteError("Pyodide is fetched with npm, which was not found. Install Node.js first.")
    with tempfile.TemporaryDirectory() as download:
        package = f"pyodide@{PYODIDE_VERSION}"
        run("fetch Pyodide", npm, "pack", "--prefer-offline", package, cwd=download)
        with tarfile.open(next(Path(download).glob("[!.]*.tgz"))) as archive:
            for name in PYODIDE_FILES:
                file = archive.extractfile(f"package/{name}")
                if file is None:
                    raise SiteError(f"{name} in npm's {package} is not a file.")
                (folder / name).write_bytes(file.read())


def _fetch_wheels(folder: Path, requirements: list[str], target: dict[str, str]) -> None:
    """uv chooses the versions, as pip would judge dependencies by the machine that it runs on."""
    with tempfile.TemporaryDirectory() as built:
        run("build Spider Widget", *UV, "build", "--wheel", "--out-dir", built, ROOT)
        own = next(Path(built).glob("[!.]*.whl")).as_uri()
        platform = f"pyemscripten_{target['abi_version']}"
        common = [f"--python-version={target['python']}", "--only-binary=:all:"]
        pins = run(
            "find every package in a form that runs in a browser",
            *(*UV, "pip", "compile", "-", *common, f"--python-platform=wasm32-{platform}"),
            *("--python", sys.executable, "--no-header", "--no-annotate"),
            "--no-emit-package=widgetsnbextension",  # large, and only for the classic Notebook
            stdin="\n".join([own, *requirements]),
        )
        run(
            "download the packages",
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *common),
            *(f"--platform={platform}_wasm32", "--dest", str(folder), *pins.splitlines()),
        )


def _lock_entry(name: str, wheel: Path) -> dict[str, object]:
    """The kernel loads every entry as it starts, so none needs to name what it depends on."""
    return {
        "name": name,
        "version": str(parse_wheel_filename(wheel.name)[1]),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": _modules_in(wheel),
        "depends": [],
    }


def _modules_in(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0].removesuffix(".py") for name in archive.namelist()}
    return sorted(filter(str.isidentifier, tops))
