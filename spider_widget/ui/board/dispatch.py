"""Checks a message from the page, and has a screen or a feature answer it."""

import inspect
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.rules.errors import IllegalMoveError, RefusalCode
from spider_widget.i18n.text import message_of, tr, translated
from spider_widget.support.arguments import quote
from spider_widget.ui.board.way_back import TAKEN
from spider_widget.ui.protocol.shapes import Answer, Reply
from spider_widget.ui.runtime.expert import failure
from spider_widget.ui.runtime.feature import Command, End, Later, Result, commands_of
from spider_widget.ui.runtime.screen import Screen

from .presenter import Presenter

_Message = Mapping[str, Any]
_Rest = Callable[[], Result]
_LONGEST_ID = 64
_STALE = tr("The game changed before that arrived, so it was not done.")
_OUTDATED = tr("This board is out of date. Run its cell again to play on.")
_ANSWERED_WHEN_OUTDATED = ("sync", "list_games")
_ANSWERED_WHEN_TAKEN = (
    *_ANSWERED_WHEN_OUTDATED,
    *("resume", "new_game", "deal_winnable", "open_text", "learn", "lesson", "remember"),
)
_DISABLED = tr("This board is only for watching.")
_ANSWERED_WHEN_DISABLED = ("earlier_code", "sync", "click")
_logger = logging.getLogger("spider_widget")


def reply_to(board: Presenter, content: object) -> Reply:
    """Call it without the lock. Errors go in the reply, as a host would hide them."""
    message: _Message = content if isinstance(content, dict) else {}
    name = message.get("id")
    name = name if isinstance(name, str) and len(name) <= _LONGEST_ID else None
    board.keeper.catch_up()  # another board may have taken the game
    screen, answer = board.lock.run(_run, board, message, name, None)
    while isinstance(answer, Later):
        screen, answer = board.lock.run(_run, board, message, name, _after_its_work(answer))
    board.lock.run(board.deliver)  # with whatever the callbacks have drawn
    with board.lock.still:
        is_own = screen.game is board.game
        screen = board.stack.bottom if is_own else screen  # which the command may have replaced
        return {
            "id": name,
            "revision": screen.store.revision,
            "serial": screen.serial,
            "clock": board.keeper.recorder.record.effort.seconds if is_own else None,
            **translated(answer, board.hooks.language()),
        }


def _after_its_work(command: Later) -> _Rest:
    """An error of the work is raised by the rest, so that it is answered like any other."""
    outcome: Future[object] = Future()
    try:
        outcome.set_result(command.work())
    except Exception as error:  # noqa: BLE001
        outcome.set_exception(error)
    return lambda: command.finish(outcome.result())


def _run(
    board: Presenter, message: _Message, name: str | None, rest: _Rest | None
) -> tuple[Screen, Answer | Later]:
    top, kind, recorder = board.stack.overlay, message.get("type"), board.keeper.recorder
    is_for_overlay = message.get("board") == "overlay"
    screen = top.screen if top and is_for_overlay else board.stack.bottom
    if board.is_outdated and kind not in _ANSWERED_WHEN_OUTDATED:
        return screen, {"error": "outdated", "message": _OUTDATED}
    if (is_disabled := board.hooks.is_on("disabled")) and kind not in _ANSWERED_WHEN_DISABLED:
        return screen, {"error": "disabled", "message": _DISABLED}
    if is_for_overlay and not top:  # it has been left
        return screen, {"error": "stale", "message": _STALE}
    if not is_for_overlay and recorder.entry.is_taken and kind not in _ANSWERED_WHEN_TAKEN:
        return screen, {"error": "outdated", "message": TAKEN}
    is_current = not is_for_overlay and message.get("revision") == screen.store.revision
    if is_current and not (board.is_outdated or is_disabled):
        recorder.note_clock(message.get("clock"))
    hand, run = Author(Actor.HAND, name), partial(_guarded, board, screen, message, rest)
    answer = board.store.act(hand, partial(screen.store.act, hand, run))
    afterwards(board.keeper.save)  # first, so that nothing which was seen can be lost
    board.deliver()
    return screen, answer


def _handler(board: Presenter, screen: Screen, name: str) -> tuple[object, Command] | None:
    owner = screen if name in commands_of(type(screen)) else screen.features.with_command(name)
    if owner:
        return owner, commands_of(type(owner))[name]
    if not (feature := board.features.with_command(name)):
        return None
    command = commands_of(type(feature))[name]
    return (feature, command) if command.anywhere or screen is board.stack.bottom else None


def _guarded(
    board: Presenter, screen: Screen, message: _Message, rest: _Rest | None
) -> Answer | Later:
    try:
        if not (handler := _handler(board, screen, name := str(message.get("type")))):
            raise ValueError(f"The board sent a command that is not known here: {quote(message)}.")
        owner, command = handler
        if message.get("revision") != screen.store.revision and not command.may_be_stale:
            return {"error": "stale", "message": _STALE}
        if command.is_help and screen.is_strict:
            return {"error": "strict", "message": tr("A strict game has no undo and no help.")}
        run: Callable[..., Result] = getattr(owner, name)
        result = rest() if rest else run(*(_field(each, message) for each in command.fields))
        if isinstance(result, End):
            board.stack.end(screen, result.result)
            return {}
        return result or {}
    except IllegalMoveError as error:
        answer: Answer = {"error": error.code.value, "message": message_of(error)}
        if error.code is RefusalCode.COLUMN_EMPTY:
            columns = screen.game.view.columns
            answer["columns"] = [n for n, cards in enumerate(columns) if not cards]
        return answer
    except (TypeError, ValueError) as error:
        return {"error": "bad_command", "message": message_of(error)}
    except Exception as error:
        _logger.exception("A command from the board failed.")
        return {"error": "failed", "message": failure(error)}


def _field(field: inspect.Parameter, message: _Message) -> object:
    value = message.get(field.name, field.default)
    if not _has_type(value, field.annotation):
        raise ValueError(f"The board sent a command with a bad {field.name}: {quote(message)}.")
    return value


def _has_type(value: object, annotation: object) -> bool:
    if get_origin(annotation) is Literal:
        return value in get_args(annotation)
    if get_origin(annotation) in (Union, UnionType):
        return any(_has_type(value, each) for each in get_args(annotation))
    kind = NoneType if annotation is None else annotation
    return type(value) is kind or (kind is float and type(value) is int)
