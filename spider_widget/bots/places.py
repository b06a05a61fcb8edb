"""Finds the line of a bot's own code that a beginner should look at."""

import functools
import inspect
import linecache
import traceback
from collections.abc import Iterable
from itertools import dropwhile, islice
from types import FrameType
from typing import NamedTuple

from spider_widget.i18n.text import Text, tr
from spider_widget.support.own_code import is_own, is_standard, place_in_words

_MAX_CODE = 200


class Place(NamedTuple):
    """A line of a bot's code. `code` is empty where the source is not at hand."""

    file: str
    line: int
    function: str
    code: str

    def __str__(self) -> str:
        return place_in_words(self.file, self.line, self.function)


def place_of_error(error: BaseException) -> Place | None:
    """The last line of the bot's own code that ran before `error` was raised."""
    if isinstance(error, SyntaxError) and error.lineno and is_own(error.filename or "<frozen "):
        return _place(str(error.filename), error.lineno, "<module>")
    return _first_own(reversed(list(traceback.walk_tb(error.__traceback__))))


def place_of_frame(frame: FrameType) -> Place | None:
    """The line of the bot's own code that is running in `frame`, or that called it."""
    return _first_own(traceback.walk_stack(frame))


def place_of_own_call(frame: FrameType | None) -> Place | None:
    """The bot's line that called `frame`, if only the standard library lies between them."""
    callers = islice(traceback.walk_stack(frame), 1, None)
    beyond = dropwhile(lambda each: is_standard(each[0].f_code.co_filename), callers)
    return _first_own(islice(beyond, 1))


def place_of_bot(bot: object) -> Place | None:
    """Where a bot is defined. None for one that comes with a library."""
    while isinstance(bot, functools.partial):
        bot = bot.func
    function = inspect.unwrap(bot) if inspect.isroutine(bot) else type(bot).__call__
    code = getattr(function, "__code__", None)
    if code is None or not is_own(code.co_filename):
        return None
    return _place(code.co_filename, code.co_firstlineno, code.co_name)


def code_at(file: str, line: int) -> str:
    linecache.checkcache(file)  # a pupil edits the file, and runs it again
    return linecache.getline(file, line).strip()[:_MAX_CODE]


def _first_own(frames: Iterable[tuple[FrameType, int]]) -> Place | None:
    for frame, line in frames:
        code = frame.f_code
        is_command_line = (code.co_filename, code.co_name) == ("<string>", "<module>")
        if is_own(code.co_filename) and not is_command_line:
            return _place(code.co_filename, line or code.co_firstlineno, code.co_name)
    return None


def _place(file: str, line: int, function: str) -> Place:
    return Place(file, line, function, code_at(file, line))


def in_words(place: Place) -> Text:
    """For a board, which shows the line itself."""
    return tr("In {function}, line {line}: {code}", **place._asdict())
