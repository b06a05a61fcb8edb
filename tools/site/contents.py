"""Chooses and copies the files that a pupil sees: the examples, the manual and a teacher's own."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat

from . import ROOT, SiteError, notebooks

OWN_FILES = {"examples": "*.ipynb", "docs": "**/*.*"}


@dataclass(frozen=True)
class File:
    source: Path
    name: Path
    """Where it goes, from the top of the site."""
    notebook: nbformat.NotebookNode | None


def gather(sources: list[Path]) -> list[File]:
    """Every file for the site. This reads and checks them, and writes nothing."""
    found = [
        (path, path.relative_to(ROOT))
        for folder, pattern in OWN_FILES.items()
        for path in sorted((ROOT / folder).glob(pattern))
        if not _is_hidden(path.name)
    ]
    # Names that differ only in case are one name on Windows and macOS.
    taken = {folder: f"the site's own {folder} folder" for folder in OWN_FILES}
    for source in sources:
        name = Path(os.path.abspath(source)).name  # noqa: PTH100 (a link keeps its own name)
        if not source.exists():
            raise SiteError(f"There is no file or folder {source}.")
        if _is_hidden(name):
            raise SiteError(f"{source} is hidden, so pupils would not see it. Rename it.")
        if other := taken.get(name.casefold()):
            raise SiteError(f"{source} has the same name as {other}. Rename it.")
        taken[name.casefold()] = str(source)
        inside = list(_walk(source, Path(name)))
        if not inside:
            raise SiteError(f"{source} has no files in it.")
        found += inside
    return [
        File(path, name, notebooks.read(path) if path.suffix == ".ipynb" else None)
        for path, name in found
    ]


def write(files: list[File], folder: Path, modules: set[str]) -> list[str]:
    """Copies `files` for a Python that has `modules`. Gives remarks on what will not run there."""
    local = {part for file in files for part in file.name.with_suffix("").parts}
    remarks = []
    for file in files:
        target = folder / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        if file.notebook is None:
            shutil.copyfile(file.source, target)
        elif needs := notebooks.needed_to_start(file.notebook, modules):
            remarks.append(f"Left out {file.name.as_posix()}, which needs {needs}.")
        else:
            notebook = notebooks.for_site(file.notebook, modules)
            nbformat.write(notebook, target)
            if absent := sorted(notebooks.imports(notebook) - modules - local):
                remarks.append(
                    f"Warning: {file.source} imports {', '.join(absent)}, which the site does not "
                    "have. See --package."
                )
    return remarks


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__pycache__"


def _walk(path: Path, name: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[Path, Path]]:
    if not path.is_dir():
        if not path.is_file():
            raise SiteError(f"{path} is not a file that can be copied.")
        yield path, name
    elif path.resolve() in above:
        raise SiteError(f"{path} is a link to a folder that holds it.")
    else:
        for child in sorted(path.iterdir()):
            if not _is_hidden(child.name):
                yield from _walk(child, name / child.name, (*above, path.resolve()))
