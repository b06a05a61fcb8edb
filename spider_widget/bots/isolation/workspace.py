"""The copy of its files that a bot runs in, and the loading of its code there."""

import os
import sys
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from spider_widget.bots.referee import BotError, Fault
from spider_widget.bots.runner import Outcome
from spider_widget.support.own_code import is_own

from .pipe import Entrant

_MODULE = "submitted_bot"  # not the file's own name, which could be a library's
_COPY = "bot"


def make(entrant: Entrant) -> "TemporaryDirectory[str]":
    workspace = TemporaryDirectory(prefix="spider-bot-", ignore_cleanup_errors=True)
    copy = Path(workspace.name, _COPY)
    copy.mkdir()
    for name, (content, is_program) in entrant.files.items():
        if content is None:
            (copy / name).mkdir(exist_ok=True)
        else:
            (copy / name).write_bytes(content)
            (copy / name).chmod(0o755 if is_program else 0o644)
    # A process that the bot starts afresh finds the bot's functions by importing this.
    file = ascii(str(copy / entrant.file))
    loader = f"__import__('{__name__}', fromlist=['run_file']).run_file({file}, globals())\n"
    Path(workspace.name, f"{_MODULE}.py").write_text(loader)
    return workspace


def enter(workspace: str, entrant: Entrant) -> dict[str, Any]:
    """Runs the bot's file, in its own process, as Python would in its folder. Gives its names."""
    file = Path(workspace, _COPY, entrant.file)
    folder = str(file.parent)
    os.chdir(folder)
    teachers = [path for path in sys.path if is_own(path + os.sep)]
    libraries = [path for path in sys.path if path not in teachers]
    # In a folder that the class shares, a pupil named Queue must not hide a library from the rest.
    first = [folder, *libraries] if entrant.has_own_folder else [*libraries, folder]
    sys.path[:] = [workspace, *first, *teachers]
    sys.argv = [str(file)]
    names = vars(sys.modules.setdefault(_MODULE, ModuleType(_MODULE)))
    run_file(str(file), names)
    return names


def run_file(file: str, names: dict[str, Any]) -> None:
    try:
        source = decode_source(Path(file).read_bytes())
    except (SyntaxError, UnicodeError):
        source = "\0"
    if "\0" in source:
        message = f"{Path(file).name} is not UTF-8 text. Save it again, as UTF-8."
        raise BotError(Fault(Outcome.ERROR, message))
    names["__file__"] = file
    exec(compile(source, file, "exec", dont_inherit=True), names)
