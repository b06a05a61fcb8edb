"""Puts a finished site in its folder, and never in place of anything but an earlier site."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import SiteError

MANIFEST = ".spider-site.json"
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # file managers leave these where they look


def check(destination: Path, sources: Iterable[Path] = ()) -> None:
    folder = destination.resolve()
    for source in sources:
        if folder.is_relative_to(source.resolve()) or source.resolve().is_relative_to(folder):
            raise SiteError(f"{source} and the output folder {destination} must lie apart.")
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{destination} is a file. Give --output a new or empty folder.")
    if strangers := sorted(_files_in(folder) - _built_files(folder)):
        raise SiteError(
            f"{destination} holds {strangers[0]}, which this command did not put there. "
            "Move it, or give --output a new or empty folder."
        )


def replace(destination: Path, site: Path) -> None:
    """The earlier site stays until the whole of the new one is beside it."""
    (site / MANIFEST).write_text(json.dumps(sorted(_files_in(site))), encoding="utf-8")
    check(destination)
    folder = destination.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".spider-site-") as nearby:
        new, old = Path(nearby, "new"), Path(nearby, "old")
        shutil.move(site, new)
        if folder.exists():
            folder.rename(old)
        try:
            new.rename(folder)
        except OSError:
            if old.exists():
                old.rename(folder)
            raise


def _files_in(folder: Path) -> set[str]:
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if (path.is_symlink() or not path.is_dir()) and not _is_litter(path.name)
    }


def _is_litter(name: str) -> bool:
    """On some disks, macOS keeps a file's attributes beside it, under a name that begins "._"."""
    return name in LITTER or name.startswith("._")


def _built_files(folder: Path) -> set[str]:
    try:
        return {MANIFEST, *json.loads((folder / MANIFEST).read_text(encoding="utf-8"))}
    except (OSError, ValueError, TypeError):
        return set()
