"""The program in a bot's process: it loads the bot, and answers views until its input ends."""

import builtins
import io
import linecache
import os
import pickle
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, NoReturn, cast

from spider_widget.bots.generators import Generators
from spider_widget.bots.places import place_of_bot
from spider_widget.bots.referee import BotError, Fault, fault_of
from spider_widget.bots.runner import Bot, Outcome
from spider_widget.engine.core.moves import as_moves
from spider_widget.engine.positions.view import View

from .messages import GREETING, Entrant, Setup
from .replies import Replies, Reply

_MODULE = "submitted_bot"  # not the file's own name, which could be a library's


def main() -> NoReturn:
    requests, channel = _take_the_pipes()
    channel.write(b"\n%s%d\n" % (GREETING, os.getpid()))
    channel.flush()
    try:
        _serve(requests, channel)
    finally:
        os._exit(0)  # without waiting for the bot's threads


def _serve(requests: BinaryIO, channel: BinaryIO) -> None:
    setup: Setup = pickle.load(requests)
    replies = Replies(channel, setup.load_seconds)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        replies.output, "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    builtins.input = _refuse_input
    bot: Bot

    def load() -> Reply:
        nonlocal bot
        bot = _load(setup.entrant)
        return {"home": place_of_bot(bot)}

    def answer(view: View) -> Reply:
        if (moves := bot(view)) is None:
            return {"moves": None}
        return {
            "moves": [(m.source, m.target, m.count) for m in as_moves(moves)[: setup.max_moves]]
        }

    replies.start_clock(
        setup.load_seconds,
        f"The bot did not load within {setup.load_seconds:g} s. Code that plays or tests it "
        'belongs under `if __name__ == "__main__":`.',
    )
    replies.send(_attempt(load))
    late = f"The bot took more than {setup.move_seconds:g} s over one move."
    while True:
        request = pickle.load(requests)
        if isinstance(request, Generators):
            request.install()
        else:
            replies.start_clock(setup.move_seconds, late)
            replies.send(_attempt(answer, request))


def _take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes out of the bot's way, and leaves it standard streams that lead nowhere."""
    requests, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    return requests, channel


def _attempt(work: Callable[..., Reply], *arguments: object) -> Reply:
    try:
        return work(*arguments)
    except BotError as error:
        return {"fault": error.fault}
    except BaseException as error:  # noqa: BLE001 (no real interrupt reaches this process)
        return {"fault": fault_of(error)}


def _load(entrant: Entrant) -> Bot:
    bot = _run_file(entrant).get("bot") if entrant.file else pickle.loads(entrant.content)
    if not callable(bot):
        message = f"{Path(entrant.file).name} has no function named bot. It needs `def bot(view):`."
        raise BotError(Fault(Outcome.ERROR, message))
    return cast(Bot, bot)


def _run_file(entrant: Entrant) -> dict[str, Any]:
    try:
        source = decode_source(entrant.content)
    except (SyntaxError, UnicodeError):
        source = "\0"
    if "\0" in source:
        message = f"{Path(entrant.file).name} is not UTF-8 text. Save it again, as UTF-8."
        raise BotError(Fault(Outcome.ERROR, message))
    linecache.cache[entrant.file] = (len(source), None, source.split("\n"), entrant.file)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = entrant.file
    sys.argv = [entrant.file]
    sys.path.append(str(Path(entrant.file).parent))  # last, so that no bot's file hides a library
    exec(compile(source, entrant.file, "exec", dont_inherit=True), vars(module))
    return vars(module)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("A bot cannot call input(), as nobody is there to answer.")
