"""A bot's process, as the referee sees it. One thread talks to it, and another may end it."""

import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any, NamedTuple, cast

from spider_widget.bots.generators import Generators
from spider_widget.bots.places import Place
from spider_widget.bots.referee import BotError, Fault
from spider_widget.bots.runner import Outcome
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import DEAL, Move, shared_move

from . import workspace
from .pipe import COMPILING, GREETING, MAX_OUTPUT, Entrant, Setup

if sys.platform != "emscripten":
    import psutil

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.child import main; main()"
_ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_SETS_IN_ONE_ORDER = {"PYTHONHASHSEED": "0"}
_LOAD_SECONDS = 10
_START_SECONDS = 120
_COMPILE_SECONDS = 20
# The process keeps its own time, and can say where the bot was. This is for when it cannot.
_GRACE_SECONDS = 1
_MAX_REPLY_BYTES = 32_000_000


class Limits(NamedTuple):
    max_moves: int
    move_seconds: float
    memory_mb: float = math.inf


def require_processes(feature: str) -> None:
    if sys.platform == "emscripten":
        raise RuntimeError(
            f"{feature} cannot run in the browser's Python, which cannot start a process for a "
            "bot. Use evaluate without move_seconds here, or Python installed on a computer."
        )


class BotProcess:
    """Once loaded, it is called like the bot itself, and raises `BotError` for what goes wrong."""

    def __init__(self, entrant: Entrant, limits: Limits) -> None:
        self.output = ""
        self.has_ended = False
        load_seconds = max(_LOAD_SECONDS, limits.move_seconds)
        self._workspace = workspace.make(entrant) if entrant.file else None
        folder = self._workspace.name if self._workspace else ""
        self._setup = Setup(
            entrant._replace(files={}), folder, limits.max_moves, limits.move_seconds, load_seconds
        )
        self._memory_mb = limits.memory_mb
        self._deadline, self._seconds = time.monotonic() + _START_SECONDS, 0.0
        self._verdict: Fault | None = None
        self._python: psutil.Process | None = None
        self._lock = threading.Lock()
        self._process = _start()
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def load(self) -> Place | None:
        """Loads the bot, and says where it is defined."""
        self._await_greeting()
        home = self._exchange(self._setup, self._setup.load_seconds)["home"]
        return Place(*home) if home else None

    def begin_game(self, generators: Generators) -> None:
        self.output = ""
        with suppress(OSError):  # the first turn finds out why
            self._requests.write(pickle.dumps(generators))

    def __call__(self, view: View) -> list[Move] | None:
        moves = self._exchange(view, self._setup.move_seconds)["moves"]
        return moves and [DEAL if move[0] is None else shared_move(*move) for move in moves]

    def enforce_limits(self) -> None:
        """Ends the process if it is overdue or too large. This is to be called often."""
        if time.monotonic() > self._deadline:
            message = f"The bot did not answer within {self._seconds:g} s."
            self.end(Fault(Outcome.TIMEOUT, message))
        elif self._python and not self.has_ended:
            with suppress(psutil.Error):
                if _own_memory(self._python) > self._memory_mb * 1e6:
                    message = f"The bot used more than {self._memory_mb:g} MB of memory."
                    self.end(Fault(Outcome.ERROR, message))

    def end(self, verdict: Fault | None = None) -> None:
        """Ends the process, and those that it started. Any thread may call this, and again."""
        with self._lock:
            if not self.has_ended:
                self._verdict = verdict
                _kill(self._process)
                self.has_ended = True

    def close(self) -> None:
        """Ends the process and closes its pipes, which only the thread that uses them may do."""
        self.end()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        if self._workspace:
            self._workspace.cleanup()

    def _await_greeting(self) -> None:
        noise = b""
        while line := self._replies.readline():
            if line.startswith(GREETING):
                # In a virtual environment on Windows, the process that was started is a launcher.
                with suppress(psutil.Error):
                    self._python = psutil.Process(int(line.removeprefix(GREETING)))
                return
            noise += line
        said = noise.decode(errors="replace")[-MAX_OUTPUT:]
        raise RuntimeError(f"Python could not be started for a bot, as {sys.executable}. {said}")

    def _exchange(self, request: Setup | View, seconds: float) -> dict[str, Any]:
        self._deadline, self._seconds = time.monotonic() + seconds + _GRACE_SECONDS, seconds
        try:
            self._requests.write(pickle.dumps(request))
            self._requests.flush()
            while not (reply := self._read()) or reply == COMPILING:
                if reply:
                    self._deadline = time.monotonic() + seconds + _COMPILE_SECONDS
        except (OSError, ValueError):
            self.end()
            raise BotError(self._verdict or _crash(self._process.returncode)) from None
        finally:
            self._deadline = math.inf
        if "output" in reply:
            self.output = (self.output + reply["output"])[-MAX_OUTPUT:]
        if "fault" in reply:
            outcome, message, place = reply["fault"]
            if outcome == Outcome.TIMEOUT:
                self.end()
            raise BotError(Fault(_blamed(outcome), str(message), place and Place(*place)))
        return reply

    def _read(self) -> dict[str, Any]:
        """Raises `ValueError` once the process has ended."""
        reply = json.loads(self._replies.readline(_MAX_REPLY_BYTES).decode())
        if not isinstance(reply, dict):
            raise ValueError("This is not a reply.")
        return reply


def _own_memory(process: "psutil.Process") -> int:
    """Without mapped files, which the system can drop at any time. macOS does not tell those."""
    memory = process.memory_info()
    held: int = memory.rss - getattr(memory, "shared", 0)  # Linux
    return min(held, getattr(memory, "private", held))  # Windows


def _blamed(outcome: str) -> Outcome:
    """Only the referee can declare a win."""
    return Outcome(outcome) if outcome in (Outcome.TIMEOUT, Outcome.ILLEGAL_MOVE) else Outcome.ERROR


def _crash(code: int) -> Fault:
    message = f"The bot's process crashed or was ended, with exit code {code}."
    return Fault(Outcome.ERROR, message)


def _start() -> "subprocess.Popen[bytes]":
    """The process is set apart, so that no interrupt passes from it to this one, or back."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM, *map(os.path.abspath, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=_ONE_CORE | dict(os.environ) | _SETS_IN_ONE_ORDER,
        **apart,
    )


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """The process has not been waited for, so its id cannot have passed to another."""
    with suppress(psutil.Error):
        for descendant in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # also those whose parent has crashed
    process.kill()
    process.wait()
