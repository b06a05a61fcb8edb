"""How a command is declared, checked and run. The commands themselves are in commands.py."""

import inspect
import logging
from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from spider_widget.engine.core.arguments import quote
from spider_widget.engine.core.errors import IllegalMoveError, RefusalCode
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.messages.text import message_of, tr, translated
from spider_widget.ui.features.assistance import failure
from spider_widget.ui.presenter import Presenter

from .messages import Answer, Reply

_Handler = TypeVar("_Handler", bound=Callable[..., Answer | None])
_Message = Mapping[str, Any]
_LONGEST_ID = 64
_STALE = tr("The game changed before that arrived, so it was not done.")
_logger = logging.getLogger("spider_widget")


class Command(NamedTuple):
    run: Callable[..., Answer | None]
    fields: list[inspect.Parameter]
    may_be_stale: bool
    moves_cards: bool
    prepare: Callable[[Presenter], Callable[[], object] | None] | None


class CommandTable:
    def __init__(self) -> None:
        self.commands: dict[str, Command] = {}

    def command(
        self,
        *,
        may_be_stale: bool = False,
        moves_cards: bool = True,
        prepare: Callable[[Presenter], Callable[[], object] | None] | None = None,
    ) -> Callable[[_Handler], _Handler]:
        """Declares a command, named after its function, whose arguments are the command's fields.

        Args:
            may_be_stale: Run it even if the game has changed since the page sent it.
            moves_cards: Whether the page must distrust its legal moves until the reply.
            prepare: Gives slow work to do first, without the game's lock.
        """

        def declare(run: _Handler) -> _Handler:
            _, *fields = inspect.signature(run).parameters.values()
            self.commands[run.__name__] = Command(run, fields, may_be_stale, moves_cards, prepare)
            return run

        return declare

    def answer(self, presenter: Presenter, content: object) -> Reply:
        """Runs a message from the page. Errors go in the reply, as a host would hide them."""
        message: _Message = content if isinstance(content, dict) else {}
        name, kind = message.get("id"), message.get("type")
        name = name if isinstance(name, str) and len(name) <= _LONGEST_ID else None
        command = self.commands.get(kind) if isinstance(kind, str) else None
        with presenter.lock:
            work = command and command.prepare and command.prepare(presenter)
        if work:
            work()
        with presenter.lock:
            if message.get("board") == "coach_lesson":
                presenter = presenter.coach_lesson or presenter
            store = presenter.store
            if message.get("revision") == store.revision:
                presenter.recorder.note_clock(message.get("clock"))
            with presenter.publisher.as_one(), store.changed_by(Author(Actor.HAND, name)):
                answer = _guarded(presenter, command, message)
            presenter.shared.past.flush_soon()
            return {
                "id": name,
                "revision": store.revision,
                "serial": presenter.serial,
                "clock": presenter.recorder.seconds,
                **translated(answer, presenter.language),
            }


def _guarded(presenter: Presenter, command: Command | None, message: _Message) -> Answer:
    try:
        if command is None:
            raise ValueError(f"The board sent a command that is not known: {quote(message)}.")
        lesson_was_left = message.get("board") == "coach_lesson" and not presenter.is_coach_lesson
        is_stale = message.get("revision") != presenter.store.revision
        if lesson_was_left or (is_stale and not command.may_be_stale):
            return {"error": "stale", "message": _STALE}
        return command.run(presenter, *(_field(each, message) for each in command.fields)) or {}
    except IllegalMoveError as error:
        answer: Answer = {"error": error.code.value, "message": message_of(error)}
        if error.code is RefusalCode.COLUMN_EMPTY:
            columns = presenter.game.view.columns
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
    if isinstance(annotation, UnionType):
        return any(_has_type(value, each) for each in get_args(annotation))
    kind = NoneType if annotation is None else annotation
    return type(value) is kind or (kind is float and type(value) is int)
