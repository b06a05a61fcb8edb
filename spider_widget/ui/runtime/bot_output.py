"""Keeps what a watched bot prints, so that its own board can show it.

A kernel files a background thread's prints under whichever cell ran last, or drops them.
"""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TextIO

from spider_widget.support.own_code import PACKAGE

MAX_LENGTH = 6000
"""Only so many characters are kept, from the end."""

_current: ContextVar["BotOutput | None"] = ContextVar("bot_output", default=None)


class BotOutput:
    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MAX_LENGTH:]
        return len(text)

    def write_traceback(self, error: BaseException) -> None:
        """Leaves out our own frames, which tell the bot's author nothing."""
        report = traceback.TracebackException.from_exception(error)
        ours = f"{PACKAGE}{os.sep}"
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        self.write("".join(report.format()))

    @contextmanager
    def capturing(self) -> Iterator[None]:
        """Takes what this thread prints. Other threads print as usual."""
        # The wrappers stay, as another bot may be printing through them.
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if stream is not None and not isinstance(stream, _Switch):
                setattr(sys, name, _Switch(stream))
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


class _Switch:
    """A stream that hands a bot's text to its `BotOutput`, and is otherwise the real one."""

    _stream: TextIO

    def __init__(self, stream: TextIO) -> None:
        vars(self)["_stream"] = stream

    def write(self, text: str) -> int:
        return (_current.get() or self._stream).write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __setattr__(self, name: str, value: object) -> None:
        # IPython wraps `write` for each cell. On the real stream, its wrapper would call us again.
        if name == "write":
            vars(self)[name] = value
        else:
            setattr(self._stream, name, value)
