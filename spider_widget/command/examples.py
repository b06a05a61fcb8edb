"""Puts the example notebooks and the manual in a user's folder, and spares what they changed."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from spider_widget.engine.disk import files

_RECORD = ".originals.json"
"""The checksum of each file as it was copied."""
_PACKAGE = Path(__file__).parents[1]


def copy_to(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copied: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):  # without it, every file counts as changed
        copied = dict(json.loads((folder / _RECORD).read_bytes()))
    for name, source in _originals():
        target, content = folder / name, source.read_bytes()
        present = _checksum(target.read_bytes()) if target.is_file() else None
        is_free = not (target.exists() or target.is_symlink())
        if is_free or (present == copied.get(name, "") != _checksum(content)):
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write(target, content)
            copied[name] = _checksum(content)
    files.write(folder / _RECORD, json.dumps(copied, indent=1))


def _originals() -> Iterator[tuple[str, Path]]:
    """A wheel has them inside the package, and a clone beside it."""
    top = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
    for pattern in ("examples/[!.]*.ipynb", "docs/**/[!.]*.*"):
        for path in sorted(top.glob(pattern)):
            if not any(part.startswith(".") for part in path.relative_to(top).parts):
                yield path.relative_to(top).as_posix(), path


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
