"""Checks a message from the page, and has a feature answer it."""

import inspect
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from spider_widget.engine.core.arguments import quote
from spider_widget.engine.core.errors import IllegalMoveError, RefusalCode
from spider_widget.engine.game.changes import Author
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.game.movers import Actor
from spider_widget.messages.text import message_of, tr, translated
from spider_widget.ui.protocol.messages import Answer, Reply

from .expert import failure
from .feature import Command, Feature, Later, commands_of
from .presenter import Presenter

_Message = Mapping[str, Any]
_Rest = Callable[[], Answer | None]
_LONGEST_ID = 64
_STALE = tr("The game changed before that arrived, so it was not done.")
_OUTDATED = tr("This board is out of date. Run its cell again to play on.")
_ANSWERED_WHEN_OUTDATED = ("sync", "list_games")
_TAKEN = tr("This game has been taken up on another board.")
_ANSWERED_WHEN_TAKEN = (
    *_ANSWERED_WHEN_OUTDATED,
    *("resume", "new_game", "deal_winnable", "open_text", "learn", "lesson", "remember"),
)
_DISABLED = tr("This board is only for watching.")
_ANSWERED_WHEN_DISABLED = ("sync", "click")
_logger = logging.getLogger("spider_widget")


def reply_to(front: Presenter, content: object) -> Reply:
    """Call it without the lock. Errors go in the reply, as a host would hide them."""
    message: _Message = content if isinstance(content, dict) else {}
    name = message.get("id")
    name = name if isinstance(name, str) and len(name) <= _LONGEST_ID else None
    front.shared.catch_up()  # another board may have taken the game
    board, answer = front.lock.run(_run, front, message, name, None)
    while isinstance(answer, Later):
        board, answer = front.lock.run(_run, front, message, name, _after_its_work(answer))
    board.lock.run(board.publisher.deliver)  # with whatever the callbacks have drawn
    with board.lock.still:
        return {
            "id": name,
            "revision": board.store.revision,
            "serial": board.serial,
            "clock": None if board.behind else board.recorder.record.effort.seconds,
            **translated(answer, board.language),
        }


def _addressee(front: Presenter, message: _Message) -> Presenter:
    return (front.overlay if message.get("board") == "overlay" else None) or front


def _handler(board: Presenter, message: _Message) -> tuple[Feature, Command] | None:
    """The first feature that is on and has such a command."""
    kind = message.get("type")
    for feature in board.features if isinstance(kind, str) else ():
        if (command := commands_of(type(feature)).get(str(kind))) and feature.answers(str(kind)):
            return feature, command
    return None


def _after_its_work(command: Later) -> _Rest:
    """An error of the work is raised by the rest, so that it is answered like any other."""
    outcome: Future[object] = Future()
    try:
        outcome.set_result(command.work())
    except Exception as error:  # noqa: BLE001
        outcome.set_exception(error)
    return lambda: command.finish(outcome.result())


def _run(
    front: Presenter, message: _Message, name: str | None, rest: _Rest | None
) -> tuple[Presenter, Answer | Later]:
    board, kind = _addressee(front, message), message.get("type")
    if front.is_outdated and kind not in _ANSWERED_WHEN_OUTDATED:
        return board, {"error": "outdated", "message": _OUTDATED}
    if board.recorder.entry.is_taken and kind not in _ANSWERED_WHEN_TAKEN:
        return board, {"error": "outdated", "message": _TAKEN}
    if (is_disabled := front.is_on("disabled")) and kind not in _ANSWERED_WHEN_DISABLED:
        return board, {"error": "disabled", "message": _DISABLED}
    if message.get("revision") == board.store.revision and not (front.is_outdated or is_disabled):
        board.recorder.note_clock(message.get("clock"))
    answer = board.store.act(Author(Actor.HAND, name), lambda: _guarded(board, message, rest))
    afterwards(front.shared.save)  # first, so that nothing which was seen can be lost
    board.publisher.deliver()
    return board, answer


def _guarded(board: Presenter, message: _Message, rest: _Rest | None) -> Answer | Later:
    try:
        if message.get("board") == "overlay" and not board.behind:  # it has been left
            return {"error": "stale", "message": _STALE}
        if not (handler := _handler(board, message)):
            raise ValueError(f"The board sent a command that is not known here: {quote(message)}.")
        feature, command = handler
        if message.get("revision") != board.store.revision and not command.may_be_stale:
            return {"error": "stale", "message": _STALE}
        if command.is_help and board.is_strict:
            return {"error": "strict", "message": tr("A strict game has no undo and no help.")}
        run: Callable[..., Answer | Later | None] = getattr(feature, message["type"])
        return (rest() if rest else run(*(_field(x, message) for x in command.fields))) or {}
    except IllegalMoveError as error:
        answer: Answer = {"error": error.code.value, "message": message_of(error)}
        if error.code is RefusalCode.COLUMN_EMPTY:
            columns = board.game.view.columns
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
