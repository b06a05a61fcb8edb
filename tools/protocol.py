"""Writes the page's TypeScript types from Python's shapes and commands.

Run it as `python -m tools.protocol` after changing either. A test fails until that is done.
"""

import inspect
import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from spider_widget.engine.hints import cards_left
from spider_widget.engine.render import page_marks
from spider_widget.i18n.text import Text
from spider_widget.ui.board.features import FEATURES
from spider_widget.ui.protocol import shapes
from spider_widget.ui.runtime.feature import Command, Feature, commands_of
from spider_widget.ui.runtime.screen import Screen

TARGET = Path(__file__).parents[1] / "js" / "src" / "shell" / "connection" / "generated.ts"
HEADER = "// Made by `python -m tools.protocol` from shapes.py and the features. Do not edit."
PLAIN: dict[object, str] = {
    int: "number",
    float: "number",
    str: "string",
    bool: "boolean",
    NoneType: "null",
}
PLAIN |= {Text: "string", object: "unknown"}


def commands_in(kind: type) -> dict[str, Command]:
    """Those of that class, and of all that are derived from it."""
    below: list[type] = kind.__subclasses__()
    return {
        name: x
        for found in (commands_of(kind), *map(commands_in, below))
        for name, x in found.items()
    }


assert FEATURES  # importing them has brought in every screen too
COMMANDS = dict(sorted((commands_in(Feature) | commands_in(Screen)).items()))
NAMED = {
    name: value
    for name, value in (vars(cards_left) | vars(page_marks) | vars(shapes)).items()
    if is_typeddict(value) or get_origin(value) in (Literal, Union, UnionType)
} | {each.gives.__name__: each.gives for each in COMMANDS.values() if is_typeddict(each.gives)}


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
    still = [name for name, command in COMMANDS.items() if not command.moves_cards]
    gives = [f"  {field(name, x.gives, False)};\n" for name, x in COMMANDS.items() if x.gives]
    parts = [
        HEADER,
        *(declaration(name, value) for name, value in NAMED.items()),
        f"export type Command ={''.join(command_type(*each) for each in COMMANDS.items())};",
        f"export interface Gives {{\n{''.join(gives)}}}",
        f"export const MOVE_NO_CARDS: string[] = {json.dumps(still)};",
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8")
