"""Files and folders that look alike on a disk and in a zip, and are read only when needed."""

import io
import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from spider_widget.bots.isolation.pipe import File
from spider_widget.support import files

MAX_BYTES = 100_000_000
MAX_FILES = 2000
MAX_DEPTH = 30
"""These three are for one pupil."""

_DEEPEST_IN_A_ZIP = 200
_CLUTTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
_IN_A_VENV = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}
_DAMAGED = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_ENCRYPTED, _UTF_8 = 0x1, 0x800  # flags of a zip's entry


class NotGradedError(ValueError):
    """Its message is the reason, for the teacher."""


class Thing(NamedTuple):
    name: str
    size: int = 0
    read: Callable[[], bytes] | None = None
    """None for a folder."""
    inside: Callable[[], list["Thing"]] = list
    is_program: bool = False

    @property
    def stem(self) -> str:
        return Path(self.name).stem if self.read else self.name

    def is_a(self, suffix: str) -> bool:
        return bool(self.read) and self.name.lower().endswith(suffix)

    def children(self) -> list["Thing"]:
        """Without what programs leave behind, which nobody has handed in."""
        try:
            found = self.inside()
        except OSError as error:
            raise NotGradedError(f"{self.name} cannot be read: {error.strerror}.") from None
        if any(each.name == "pyvenv.cfg" for each in found):
            found = [each for each in found if each.name.lower() not in _IN_A_VENV]
        return sorted((each for each in found if not _is_clutter(each)), key=lambda x: x.name)


def _is_clutter(thing: Thing) -> bool:
    is_hidden = thing.name.startswith("._") or (thing.name[0] == "." and not thing.is_a(".py"))
    return is_hidden or thing.name in _CLUTTER


def on_disk(path: Path, *, follow_links: bool = False) -> Thing:
    """Links are followed only directly in this folder, as a pupil's could lead to others' work."""

    def inside() -> list[Thing]:
        return [on_disk(each) for each in path.iterdir() if follow_links or not each.is_symlink()]

    def refuse() -> bytes:
        raise NotGradedError(f"{path.name} is not a file that can be read.")

    with suppress(OSError):
        if stat.S_ISDIR((status := path.stat()).st_mode):
            return Thing(path.name, inside=inside)
        if stat.S_ISREG(status.st_mode):
            read = partial(files.read, path, status.st_size)
            return Thing(path.name, status.st_size, read, is_program=os.access(path, os.X_OK))
    return Thing(path.name, read=refuse)


def unzipped(name: str, source: Path | bytes) -> Thing:
    """The zip as a folder. Nothing is written to a disk."""
    try:
        archive = ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGED:
        raise NotGradedError(f"{name} is damaged, or is not a zip.") from None
    folders: dict[tuple[str, ...], list[Thing]] = {(): []}
    for entry in archive.infolist():
        parts = _parts(entry, name)
        for depth in range(1, len(parts) + entry.is_dir()):
            if parts[:depth] not in folders:
                inside = folders[parts[:depth]] = []
                folders[parts[: depth - 1]].append(Thing(parts[depth - 1], inside=inside.copy))
        if parts and not entry.is_dir():
            read = partial(_read_entry, archive, entry)
            is_program = bool(entry.external_attr >> 16 & stat.S_IXUSR)
            folders[parts[:-1]].append(Thing(parts[-1], entry.file_size, read, list, is_program))
    return Thing(Path(name).stem, inside=folders[()].copy)


def _parts(entry: ZipInfo, zip_name: str) -> tuple[str, ...]:
    name = entry.filename
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
            name = name.encode("cp437").decode()
    path = PureWindowsPath(unicodedata.normalize("NFC", name))  # which knows both slashes
    if len(path.parts) > _DEEPEST_IN_A_ZIP:
        raise NotGradedError(f"{zip_name} has folders nested too deeply.")
    # A part such as ".." or "C:" would lead outside the copy.
    return tuple(re.sub(r"^[. ]+$|[:\\/]", "-", part) for part in path.parts)


def _read_entry(archive: ZipFile, entry: ZipInfo) -> bytes:
    # Python would unpack the other methods whole, however large they turned out to be.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise NotGradedError(f"{entry.filename} has a password, or is packed in an unusual way.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except _DAMAGED:
        raise NotGradedError(f"{entry.filename} is damaged in its zip.") from None


def read_all(things: list[Thing]) -> dict[str, File]:
    """These and all that is in them, by path. Nothing is read if they are over the limits."""
    found, size = {}, 0
    for count, (path, thing) in enumerate(_walk(things, "")):
        found[path], size = thing, size + thing.size
        if count >= MAX_FILES or size > MAX_BYTES or path.count("/") >= MAX_DEPTH:
            raise NotGradedError(
                f"It has more than {MAX_FILES:,} files, {MAX_BYTES // 10**6} MB, or {MAX_DEPTH} "
                "folders within each other."
            )
    try:
        return {path: File(x.read() if x.read else None, x.is_program) for path, x in found.items()}
    except OSError as error:
        name = Path(error.filename or "It").name
        raise NotGradedError(f"{name} cannot be read: {error.strerror}.") from None


def _walk(things: list[Thing], above: str) -> Iterator[tuple[str, Thing]]:
    for thing in things:
        yield above + thing.name, thing
        yield from _walk(thing.children(), f"{above}{thing.name}/")
