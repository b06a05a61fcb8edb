"""What a bot from a file is given: a copy of its files, Python's libraries, and little else."""

import os
import sys
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from platformdirs import user_cache_dir

from spider_widget.bots.referee import BotError, Fault
from spider_widget.bots.runner import Outcome
from spider_widget.compiled.loading import SHARED_CACHE
from spider_widget.support.own_code import PACKAGE, is_own

from .pipe import Entrant

_MODULE = "submitted_bot"  # not the file's own name, which could be a library's
_COPY, _HOME = "bot", "home"
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_HOME_NAMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "NUMBA_CACHE_DIR", "JOBLIB_TEMP_FOLDER")
_IN_A_PREFIX = ("bin", "lib", "lib64", "libexec", "share/zoneinfo", "pyvenv.cfg", "Library")
_SYSTEM = (
    *("/nix/store", "/System", "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types"),
    *("/dev/urandom", "/dev/zero", "/sys/devices/system", "/sys/fs/cgroup"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
)
# In a clone, the package lies in a folder of the user's own, which must stay off the bot's path.
_FINDS_THE_PACKAGE = """
import sys
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location(__name__, {!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


def fill(workspace: str, entrant: Entrant) -> None:
    """Raises `OSError` for a name that this system cannot have."""
    copy = Path(workspace, _COPY)
    Path(workspace, _HOME).mkdir()
    for name, (content, is_program) in entrant.files.items():
        folder = copy / name if content is None else (copy / name).parent
        folder.mkdir(parents=True, exist_ok=True)
        if content is not None:
            (copy / name).write_bytes(content)
            (copy / name).chmod(0o755 if is_program else 0o644)
    # A process that the bot starts afresh finds the bot's functions by importing this.
    file = ascii(str(copy / entrant.file))
    loader = f"__import__('{__name__}', fromlist=['run_file']).run_file({file}, globals())\n"
    Path(workspace, f"{_MODULE}.py").write_text(loader)
    finder = _FINDS_THE_PACKAGE.format(str(PACKAGE / "__init__.py"))
    Path(workspace, f"{PACKAGE.name}.py").write_text(finder)
    # joblib's workers would die of looking at themselves with psutil, but can do without it.
    Path(workspace, "psutil.py").write_text("raise ImportError('A bot cannot look at processes.')")


def environment(workspace: str) -> dict[str, str]:
    """In place of the teacher's variables."""
    return {
        **{name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        **dict.fromkeys(_HOME_NAMES, str(Path(workspace, _HOME))),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": workspace,
        "PYTHONUTF8": "1",
        SHARED_CACHE: os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("numba", False),
    }


def _libraries() -> list[str]:
    """Python's path, without the user's own folders."""
    python = Path(sys.base_prefix)  # on Windows, its DLLs lie beside its library
    return [path for path in sys.path if not is_own(path + os.sep) or Path(path).parent == python]


def readable() -> list[str]:
    """What a bot may read besides its workspace. This is called in the bot's process."""
    prefixes = (sys.prefix, sys.base_prefix, "/", "/usr", "/usr/local")
    named = (os.environ.get(name, "") for name in ("LD_LIBRARY_PATH", "SYSTEMROOT", SHARED_CACHE))
    return [
        *(str(Path(prefix, name)) for prefix in prefixes for name in _IN_A_PREFIX),
        *(path for paths in named for path in paths.split(os.pathsep) if Path(path).is_absolute()),
        *(str(PACKAGE), sys.executable, *_libraries(), *_SYSTEM),
    ]


def enter(workspace: str, entrant: Entrant) -> dict[str, Any]:
    """Runs the bot's file, in its own process, as Python would in its folder. Gives its names."""
    file = Path(workspace, _COPY, entrant.file)
    folder = str(file.parent)
    os.chdir(folder)
    # A lone file is named after its pupil, and one named Queue must not hide that library.
    paths = [folder, *_libraries()] if entrant.has_own_folder else [*_libraries(), folder]
    sys.path[:] = [workspace, *paths]
    sys.path_importer_cache.clear()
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
