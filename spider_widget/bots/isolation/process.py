"""A bot's process, as the referee sees it. One thread talks to it, and another may end it."""

import json
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any, NamedTuple, cast

from spider_widget.bots.generators import Generators
from spider_widget.bots.places import Place
from spider_widget.bots.referee import BotError, Fault, Played
from spider_widget.bots.runner import Outcome
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import DEAL, Move, shared_move

from . import confinement, family, workspace
from .pipe import COMPILING, GREETING, MAX_OUTPUT, Entrant, Setup

_PATH = "sys.path[:] = sys.argv[1:]"
_BOT = f"import sys; {_PATH}; from {__package__}.child import main; main()"
# Its input ends when the referee's process does, however that ends.
_STANDBY = f"import sys; sys.stdin.read(); {_PATH}; from {family.__name__} import clear_up; "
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
    is_trusted: bool = True
    """Whether a file may run on a system that cannot confine it."""


def require_processes(feature: str) -> None:
    if sys.platform == "emscripten":
        raise RuntimeError(
            f"{feature} cannot run in the browser's Python, which cannot start a process for a "
            "bot. Use evaluate without move_seconds here, or Python installed on a computer."
        )


class BotProcess:
    """Once loaded, it is called like the bot itself, and raises `BotError` for what goes wrong."""

    def __init__(self, entrant: Entrant, limits: Limits) -> None:
        if entrant.file and not limits.is_trusted:
            confinement.require()
        self.output = ""
        self.has_ended = False
        self._entrant, self._memory_mb = entrant, limits.memory_mb
        folder = mkdtemp(prefix="spider-bot-") if entrant.file else ""
        load_seconds = max(_LOAD_SECONDS, limits.move_seconds)
        self._setup = Setup(
            entrant._replace(files={}), folder, limits.max_moves, limits.move_seconds, load_seconds
        )
        self._deadline, self._seconds = time.monotonic() + _START_SECONDS, 0.0
        self._verdict: Fault | None = None
        self._refused: tuple[str, Place] | None = None
        self._members_at_first = 0
        self._lock = threading.Lock()
        variables = workspace.environment(folder) if folder else dict(os.environ)
        self._process = _start(["-c", _BOT], _ONE_CORE | variables | _SETS_IN_ONE_ORDER)
        self._standby = _start(["-S", "-c", f"{_STANDBY}clear_up({self._process.pid}, {folder!a})"])
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def load(self) -> Place | None:
        """Loads the bot, and says where it is defined."""
        try:
            with self._lock:
                if self._entrant.file and not self.has_ended:
                    workspace.fill(self._setup.workspace, self._entrant)
        except OSError as error:
            message = f"{Path(error.filename or '').name} could not be copied: {error.strerror}."
            raise BotError(Fault(Outcome.ERROR, message)) from None
        self._await_greeting()
        # In a virtual environment on Windows, the process that was started is only a launcher.
        self._members_at_first = len(family.members(self._process.pid))
        return self._place(self._exchange(self._setup, self._setup.load_seconds).get("home"))

    def begin_game(self, generators: Generators) -> None:
        self.output = ""
        with suppress(OSError):  # the first turn finds out why
            self._requests.write(pickle.dumps(generators))

    def __call__(self, view: View) -> list[Move] | None:
        moves = self._exchange(view, self._setup.move_seconds)["moves"]
        return moves and [DEAL if move[0] is None else shared_move(*move) for move in moves]

    def end_game(self, played: Played) -> Played:
        """Ends whatever the bot started, and adds what it printed and was refused to its game."""
        if len(family.members(self._process.pid)) > self._members_at_first:
            self.end()
        refused, self._refused = self._refused, None
        if refused and refused[0] not in played.row["reason"]:
            message, place = refused
            row = played.row | {"reason": f"{message} ({place}) {played.row['reason']}"}
            played = played._replace(row=row, went_wrong=True, place=place)
        return played._replace(output=self.output)

    def enforce_limits(self) -> None:
        """Ends the process if it is overdue or too large. This is to be called often."""
        if time.monotonic() > self._deadline:
            message = f"The bot did not answer within {self._seconds:g} s."
            self.end(Fault(Outcome.TIMEOUT, message))
        elif message := family.excess(self._process.pid, self._setup.workspace, self._memory_mb):
            self.end(Fault(Outcome.ERROR, message))

    def end(self, verdict: Fault | None = None) -> None:
        """Ends the process, and those that it started. Any thread may call this, and again."""
        with self._lock:
            if not self.has_ended:
                self._verdict = verdict
                family.clear_up(self._process.pid, self._setup.workspace)
                for process in (self._standby, self._process):
                    process.kill()
                    process.wait()
                self.has_ended = True

    def close(self) -> None:
        """Ends the process and closes its pipes, which only the thread that uses them may do."""
        self.end()
        for pipe in (self._requests, self._replies, self._standby.stdin, self._standby.stdout):
            with suppress(OSError):
                cast(IO[bytes], pipe).close()

    def _await_greeting(self) -> None:
        noise = b""
        while line := self._replies.readline():
            if line == GREETING:
                return
            noise += line
        said = noise.decode(errors="replace")[-MAX_OUTPUT:]
        raise RuntimeError(f"Python could not be started for a bot, as {sys.executable}. {said}")

    def _exchange(self, request: Setup | View, seconds: float) -> dict[str, Any]:
        self._deadline, self._seconds = time.monotonic() + seconds + _GRACE_SECONDS, seconds
        try:
            self._requests.write(pickle.dumps(request))
            self._requests.flush()
            while (reply := self._read()) == COMPILING:
                self._deadline = time.monotonic() + seconds + _COMPILE_SECONDS
        except (OSError, ValueError, RecursionError):
            self.end()
            raise BotError(self._verdict or _crash(self._process.returncode)) from None
        finally:
            self._deadline = math.inf
        if "output" in reply:
            self.output = (self.output + str(reply["output"]))[-MAX_OUTPUT:]
        match reply.get("refused"):
            case [str(message), where] if not self._refused and (place := self._place(where)):
                self._refused = message[:MAX_OUTPUT], place
        match reply.get("fault"):
            case [outcome, message, where]:
                if outcome == Outcome.TIMEOUT:
                    self.end()
                raise BotError(Fault(_blamed(outcome), str(message), self._place(where)))
        return reply

    def _place(self, reported: object) -> Place | None:
        """Without its code, the referee would look that up, in whichever file the bot has named."""
        match reported:
            case [str(file), int(line), str(function), str(code)]:
                return Place(file, line, function, code or (" " if self._entrant.file else ""))
        return None

    def _read(self) -> dict[str, Any]:
        """Raises `ValueError` once the process has ended."""
        reply = json.loads(self._replies.readline(_MAX_REPLY_BYTES).decode())
        if not isinstance(reply, dict):
            raise ValueError("This is not a reply.")
        return reply


def _blamed(outcome: str) -> Outcome:
    """Only the referee can declare a win."""
    return Outcome(outcome) if outcome in (Outcome.TIMEOUT, Outcome.ILLEGAL_MOVE) else Outcome.ERROR


def _crash(code: int) -> Fault:
    message = f"The bot's process crashed or was ended, with exit code {code}."
    return Fault(Outcome.ERROR, message)


def _start(
    arguments: list[str], variables: dict[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    """The process is set apart, so that no interrupt passes from it to this one, or back."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(
        [sys.executable, "-P", *arguments, *map(os.path.abspath, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=variables,
        **apart,
    )
