"""Reads and writes saved games. The format is described in docs/reference/formats.md."""

import json
from typing import Any

from spider_widget.engine.formats import note_text
from spider_widget.engine.formats.json_text import JsonFormat
from spider_widget.engine.history import movers
from spider_widget.engine.history.history import History, Origin, new_deal, origin_at
from spider_widget.engine.positions.position import Position, turns_from
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.moves import MAX_MOVES_AT_ONCE, Move
from spider_widget.engine.rules.shuffle import MAX_SEED_DIGITS
from spider_widget.support.arguments import quote

FORMAT = "spider-widget-save"
VERSION = 2
MAX_SIZE = 64_000_000
_KEYS = ("format", "version", "suits", "seed", "start", "moves", "redo", "by", "position")
_SAVE = JsonFormat(
    "saved game", FORMAT, VERSION, _KEYS, MAX_SIZE, added={"by": 2}, optional=("notes",)
)


def write(history: History) -> str:
    origin, position, played = history.origin, history.position, history.played
    _check_length(history.length)
    moves = [str(move) for move, _ in history.turns()]
    values = (
        FORMAT,
        VERSION,
        origin.suits,
        None if origin.seed is None else str(origin.seed),  # other tools round large numbers
        origin.position.to_text().splitlines(),
        moves[:played],
        moves[played:],
        movers.write(history.movers, history.length),
        position.to_text().splitlines(),
    )
    notes = {"notes": note_text.write_numbered(history)} if history.notes else {}
    return json.dumps(dict(zip(_KEYS, values, strict=True)) | notes, indent=2) + "\n"


def read(text: str | bytes) -> History:
    """Checks a save by replaying it. Any problem raises a `NotationError` that names the cause."""
    data = _SAVE.read(text)
    origin = _origin(data)
    played, redo = _strings(data, "moves"), _strings(data, "redo")
    try:
        _check_length(len(played) + len(redo))
        turns = turns_from(origin.position, [Move.parse(word) for word in played + redo])
    except ValueError as error:
        raise NotationError(f"The moves in the save cannot be replayed. {error}") from None
    # Version 1 does not say who moved, and its moves have always counted as a person's.
    history = History.starting_at(origin).extended(turns, movers.Actor.HAND).at(len(played))
    if history.position != _position(data, "position"):
        raise NotationError("The save was edited: its 'moves' do not lead to its 'position'.")
    if "notes" in data:
        history = note_text.added_numbered(history, _strings(data, "notes"))
    if "by" not in data:
        return history
    stretches = _strings(data, "by")
    try:
        return history._replace(movers=movers.read(stretches, history.length))
    except ValueError as error:
        raise NotationError(f"The save's 'by' does not fit its moves. {error}") from None


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES_AT_ONCE:
        raise ValueError(f"A save holds at most {MAX_MOVES_AT_ONCE:,} moves.")


def _origin(data: dict[str, Any]) -> Origin:
    start, suits, seed = _position(data, "start"), data["suits"], data["seed"]
    origin = origin_at(start)
    if type(suits) is not int or suits != origin.suits:
        raise NotationError(f"The save's 'suits' is {quote(suits)}; its cards make {origin.suits}.")
    if seed is None:
        return origin
    digits = str(seed) if type(seed) is int else seed
    if not (isinstance(digits, str) and digits.isdecimal() and len(digits) <= MAX_SEED_DIGITS):
        raise NotationError(f"The save's 'seed' must be digits or null, not {quote(seed)}.")
    origin = new_deal(suits, int(digits))
    if origin.position != start:
        raise NotationError("The save was edited: its 'seed' does not deal its 'start'.")
    return origin


def _position(data: dict[str, Any], key: str) -> Position:
    text = "\n".join(_strings(data, key))
    try:
        return Position.from_text(text)
    except NotationError as error:
        raise NotationError(f"The save's {key!r} is not a position. {error}") from None


def _strings(data: dict[str, Any], key: str) -> list[str]:
    items = data[key]
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise NotationError(f"The save's {key!r} must be a list of strings, with nothing nested.")
    return items
