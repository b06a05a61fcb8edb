"""Sends a bot's replies from its process, and speaks up for a bot that does not return."""

import io
import json
import sys
import threading
import time
from typing import Any, BinaryIO, TypeAlias

from spider_widget.bots.places import place_of_frame
from spider_widget.bots.referee import Fault
from spider_widget.bots.runner import Outcome
from spider_widget.compiled import loading
from spider_widget.support import threads

from .pipe import COMPILING, MAX_OUTPUT
from .refusals import Refusals

Reply: TypeAlias = dict[str, Any]

_TICK_SECONDS = 0.1


class Output(io.BytesIO):
    """Keeps the end of what is written to it."""

    tail = b""

    def write(self, data: Any) -> int:
        self.tail = (self.tail + bytes(data[-MAX_OUTPUT:]))[-MAX_OUTPUT:]
        return len(data)

    def fileno(self) -> int:
        """For the processes that the bot starts. What they print is not kept."""
        return 1

    def close(self) -> None:
        """It stays open, as a bot may wrap it in a stream of its own and drop the first."""


class Replies:
    """Sends one reply for each `start_clock`: the bot's if it is in time, or else a timeout."""

    def __init__(self, channel: BinaryIO, refusals: Refusals | None) -> None:
        self.output = Output()
        self._channel, self._refusals = channel, refusals
        self._lock = threading.Lock()
        self._started: float | None = None
        self._seconds, self._late = 0.0, ""
        self._bot_thread = threading.get_ident()
        threads.try_to_start(self._watch, "spider-clock", daemon=True)

    def start_clock(self, seconds: float, message_if_late: str) -> None:
        with self._lock:
            self._started, self._seconds, self._late = time.monotonic(), seconds, message_if_late

    def send(self, reply: Reply) -> None:
        with self._lock:
            if self._is_late():
                reply = {"fault": Fault(Outcome.TIMEOUT, self._late)}
            if self._started is not None:
                self._finish(reply)

    def _is_late(self) -> bool:
        return self._started is not None and time.monotonic() - self._started > self._seconds

    def _finish(self, reply: Reply) -> None:
        self._started = None
        if fault := reply.get("fault"):
            reply["fault"] = fault._replace(message=fault.message[:MAX_OUTPUT])
        if self.output.tail:
            reply["output"], self.output.tail = self.output.tail.decode(errors="replace"), b""
        if self._refusals and self._refusals.first:
            reply["refused"], self._refusals.first = self._refusals.first, None
        self._write(reply)

    def _write(self, reply: Reply) -> None:
        self._channel.write(json.dumps(reply).encode() + b"\n")
        self._channel.flush()

    def _watch(self) -> None:
        while True:
            with self._lock:
                self._check_clock()
            time.sleep(_TICK_SECONDS)

    def _check_clock(self) -> None:
        if self._started is not None and loading.is_loading():
            # Loading the expert or the solver is not the bot's time.
            self._started = time.monotonic()
            self._write(COMPILING)
        elif self._is_late():
            frame = sys._current_frames()[self._bot_thread]  # noqa: SLF001 (documented by Python)
            self._finish({"fault": Fault(Outcome.TIMEOUT, self._late, place_of_frame(frame))})
