"""The program in a bot's process: it loads the bot, and answers views until its input ends."""

import builtins
import io
import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NoReturn, cast

from spider_widget.bots.generators import Generators
from spider_widget.bots.places import place_of_bot
from spider_widget.bots.referee import BotError, Fault, fault_of
from spider_widget.bots.runner import Bot, Outcome
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import as_moves
from spider_widget.i18n.text import in_english

from . import confinement, workspace
from .pipe import GREETING, Setup
from .refusals import Refusals
from .replies import Replies, Reply

_ONLY_ITS_OWN = ". A bot has only the files that were handed in with it, and installed libraries."


def main() -> NoReturn:
    requests, channel = _take_the_pipes()
    channel.write(b"\n" + GREETING)
    channel.flush()
    try:
        _serve(requests, channel)
    finally:
        os._exit(0)  # without waiting for the bot's threads


def _serve(requests: BinaryIO, channel: BinaryIO) -> None:
    setup: Setup = pickle.load(requests)
    replies = Replies(channel, _confine(setup.workspace) if setup.workspace else None)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        replies.output, "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    builtins.input = _refuse_input
    bot: Bot

    def load() -> Reply:
        nonlocal bot
        bot = _load(setup)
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


def _confine(folder: str) -> Refusals:
    if multiprocessing.get_all_start_methods()[0] == "forkserver":  # which needs a socket
        multiprocessing.set_start_method("spawn")
    readable = workspace.readable()
    confinement.confine(readable, folder)
    return Refusals(readable, folder)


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
        fault = fault_of(error)
        return {"fault": fault._replace(message=in_english(fault.message))}


def _load(setup: Setup) -> Bot:
    entrant = setup.entrant
    Generators.for_deal(0).install()  # for what the bot draws as it loads
    if entrant.file:
        try:
            bot = workspace.enter(setup.workspace, entrant).get("bot")
        except ModuleNotFoundError as error:
            fault = fault_of(error)
            raise BotError(
                fault._replace(message=in_english(fault.message) + _ONLY_ITS_OWN)
            ) from None
    else:
        bot = pickle.loads(entrant.function)
    if not callable(bot):
        message = f"{Path(entrant.file).name} has no function named bot. It needs `def bot(view):`."
        raise BotError(Fault(Outcome.ERROR, message))
    return cast(Bot, bot)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("A bot cannot call input(), as nobody is there to answer.")
