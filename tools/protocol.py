"""Writes the page's TypeScript types from Python's messages and commands.

Run it as `python -m tools.protocol` after changing either. A test fails until that is done.
"""

import inspect
import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from spider_widget.messages.text import Text
from spider_widget.ui.core.feature import Command, commands_of
from spider_widget.ui.features import FEATURES
from spider_widget.ui.protocol import messages

TARGET = Path(__file__).parents[1] / "js" / "src" / "connection" / "messages.ts"
HEADER = "// Made by `python -m tools.protocol` from messages.py and the features. Do not edit."
PLAIN: dict[object, str] = {
    int: "number",
    float: "number",
    str: "string",
    bool: "boolean",
    NoneType: "null",
}
PLAIN[Text] = "string"
NAMED = {
    name: value
    for name, value in vars(messages).items()
    if is_typeddict(value) or get_origin(value) in (Literal, Union, UnionType)
}


def reference(annotation: Any) -> str:
    """The TypeScript for a type, by its name if it has one."""
    names = [name for name, value in NAMED.items() if value == annotation]
    return names[0] if names else spelled_out(annotation)


def spelled_out(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(reference, arguments))
    if origin in (list, tuple):
        item = reference(arguments[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if origin is dict:
        return f"Record<{', '.join(map(reference, arguments))}>"
    return PLAIN[annotation]


def field(name: str, annotation: Any, optional: bool) -> str:
    return f"{name}{'?' if optional else ''}: {reference(annotation)}"


def declaration(name: str, value: Any) -> str:
    if not is_typeddict(value):
        return f"export type {name} = {spelled_out(value)};"
    lines = [
        f"  {field(key, annotation, key in value.__optional_keys__)};\n"
        for key, annotation in get_type_hints(value).items()
    ]
    return f"export interface {name} {{\n{''.join(lines)}}}"


def command_type(name: str, command: Command) -> str:
    fields = [
        field(each.name, each.annotation, each.default is not inspect.Parameter.empty)
        for each in command.fields
    ]
    return "\n  | { " + "; ".join([f'type: "{name}"', *fields]) + " }"


def typescript() -> str:
    commands = {name: each for kind in FEATURES for name, each in commands_of(kind).items()}
    still = [name for name, command in commands.items() if not command.moves_cards]
    parts = [
        HEADER,
        *(declaration(name, value) for name, value in NAMED.items()),
        f"export type Command ={''.join(command_type(*each) for each in commands.items())};",
        f"export const MOVE_NO_CARDS: string[] = {json.dumps(still)};",
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8")
