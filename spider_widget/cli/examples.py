"""Puts the example notebooks and the manual in a user's folder, and spares what they changed."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from spider_widget.support import files
from spider_widget.support.own_code import PACKAGE

_RECORD = ".originals.json"
"""The checksum of each file as it was copied."""


def copy_to(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copied: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):  # without it, every file counts as changed
        copied = dict(json.loads((folder / _RECORD).read_bytes()))
    for name, source in _originals():
        target, content = folder / name, source.read_bytes()
        present = _checksums(target.read_bytes(), content) if target.is_file() else ()
        is_free = not (target.exists() or target.is_symlink())
        is_unchanged = copied.get(name) in present
        if is_free or (is_unchanged and copied[name] != _checksum(content)):
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write(target, content)
            copied[name] = _checksum(content)
    files.write(folder / _RECORD, json.dumps(copied, indent=1))


def _originals() -> Iterator[tuple[str, Path]]:
    """A wheel has them inside the package, and a clone beside it."""
    top = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
    for pattern in ("examples/[!.]*.ipynb", "docs/**/[!.]*.*"):
        for path in sorted(top.glob(pattern)):
            if not any(part.startswith(".") for part in path.relative_to(top).parts):
                yield path.relative_to(top).as_posix(), path


def _checksums(present: bytes, original: bytes) -> list[str]:
    """Of the file, and of a notebook without what a run adds, as that is no edit."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        saved, ours = json.loads(present), json.loads(original)
        metadata = {cell["id"]: cell["metadata"] for cell in ours["cells"]}
        for cell in saved["cells"]:
            cell["metadata"] = metadata.get(cell["id"], {})
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
        # Shift+Enter in the last cell adds an empty one.
        cells = [cell for cell in saved["cells"] if cell["source"]]
        text = json.dumps(ours | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
        return [_checksum(present), _checksum(f"{text}\n".encode())]
    return [_checksum(present)]


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
