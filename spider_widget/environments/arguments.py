"""Checks on what the environments are made with, and reset with."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules import rules
from spider_widget.support.arguments import integer, quote

RENDER_MODES = ("ansi", "rgb_array")
_NO_LIMIT = 2**63 - 1  # the most that compiled code can hold


def checked_render_mode(mode: str | None, known: tuple[str, ...] = RENDER_MODES) -> str | None:
    if mode is not None and mode not in known:
        *others, last = map(repr, (None, *known))
        raise ValueError(f"render_mode must be {', '.join(others)} or {last}, not {quote(mode)}.")
    return mode


def checked_steps(steps: SupportsIndex | None, name: str) -> int:
    """A limit on steps. None gives one that is never reached."""
    number = _NO_LIMIT if steps is None else integer(steps, name)
    if number < 1:
        raise ValueError(f"{name} must be 1 or more, not {quote(steps)}.")
    return min(number, _NO_LIMIT)


def checked_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, such as {{'position': p}}, not {quote(options)}.")
    for name in options:
        if name not in known:
            names = " and ".join(map(repr, known))
            raise ValueError(f"There is no option {quote(name)}. reset takes only {names}.")
    return options


def checked_position(given: object) -> Position:
    """A position that an episode can start from."""
    position = Position.from_text(given) if isinstance(given, str) else given
    if not isinstance(position, Position):
        raise TypeError(
            "position must be a Position, such as game.position or view.sample(), or position "
            f"text, not a {type(given).__name__}."
        )
    if not position.legal_moves():
        raise ValueError("An episode cannot start from a position that has no legal move.")
    for column, pile in enumerate(visible_state(position).up):
        if any(rules.ends_in_run(pile[:end]) for end in range(len(pile))):
            raise ValueError(
                f"Column {column} has a whole run under other cards. No game reaches that, and "
                "no action moves thirteen cards."
            )
    return position
