"""A game as one line, to paste into a chat. The format is in docs/reference/formats.md."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from spider_widget.engine.history.history import History, new_deal, origin_at
from spider_widget.engine.history.movers import Actor, player_of
from spider_widget.engine.positions import view_text
from spider_widget.engine.positions.position import Position, turns_from
from spider_widget.engine.positions.position_text import NAMES_EVERY_CARD, QUOTE_MARKS
from spider_widget.engine.rules.errors import NotationError, unreadable
from spider_widget.engine.rules.moves import ARROW, Move, as_moves, end_of_moves
from spider_widget.i18n.text import tr
from spider_widget.support.arguments import quote, visible_text
from spider_widget.support.words import count_of

from . import limits, note_text, saves

VERSION = 2
"""It adds notes. A game without any is written as version 1, which older releases read."""

_WRAPPERS = "\"'`*_~“”„‘’«»「」 \t\r\n"  # noqa: RUF001 (these are the quotes that chats add)
_CLOSING = {'"': '"', "`": "`", "*": "*", "“": "”", "„": "“”", "«": "»", "「": "」"}
_FENCE = re.compile(r"^[^\S\n]*+```\w*+[^\S\n]*+$", re.MULTILINE)
_START = re.compile(r"spider\s++v([0-9]{1,9})\b", re.IGNORECASE)
_DEAL = re.compile(
    r"""
    [\s:,]*+ (?P<suits>[0-9]{1,9}) \s*+ suits? [\s,]*+ seed \s*+ (?P<seed>[0-9]{1,1001}+)
    (?: [\s,]*+ (?P<count>[0-9]{1,9})? \s*+ moves? )? (?: \s*+ [:.,] )*+
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOTE = re.compile(r"\{([^{}]*+)\}")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\Z")
_WORDS_ALONE = re.compile(r"(?<=\n)[^\S\n]*+([^\n0-9]*+)(?:\n|\Z)")
_MORE_MOVES = re.compile(rf"\s*+(?:[{{:]|{ARROW}|[0-9]++\s*+{ARROW}|deal[^\S\n]*+(?:\n|[0-9]|\Z))")
_TABLE = re.compile(
    r"^[^\S\n]*+(?:10|[0-9a-j]|stock|completed|deals|unseen)[^\S\n]*+[:\uff1a]", re.I | re.M
)
_SUITS = re.compile(r"\b([124]|one|two|four)[\s-]*+suits?")
_SUIT_COUNTS = {"one": "1", "two": "2", "four": "4"}
_PYSOL_WORDS = re.compile(r"pysol\s*+(?:fc)?|spider|deal|game|number|no\b|[\s#:,.()-]")


def write(history: History) -> str:
    """A game that began from a position has no seed to name it by, and is written as a save."""
    (_, suits, seed), history = history.origin, history.cut(history.played)
    if seed is None:
        return saves.write(history)
    words = [[], *([str(move)] for move, _ in history.turns())]
    for number, note in history.notes:
        words[number].append(f"{{{note_text.write(note)}}}")
    deal = f"{count_of(suits, 'suit')}, seed {seed}, {count_of(history.played, 'move')}"
    moves = " ".join(word for each in words for word in each)
    return f"Spider v{VERSION if history.notes else 1}: {deal}: {moves}".removesuffix(": ")


def unquoted(text: str) -> str:
    """Without what a chat or a mail program puts round it. The first line keeps its indent."""
    limits.check_size(text := visible_text(text, "A game"), saves.MAX_SIZE, "text")
    text = _FENCE.sub("", QUOTE_MARKS.sub("", text))
    start = len(text) - len(text.lstrip(_WRAPPERS))
    return " " * len(text[:start].rpartition("\n")[2]) + text.strip(_WRAPPERS)


def is_a_game(text: str) -> bool:
    """Whether unquoted text is meant as a line or a save."""
    return text.lstrip().startswith("{") or bool(_START.search(text))


def read(given: str) -> History:
    """A line, a save, position text or a deal of PySolFC's. A problem raises a `NotationError`.

    Text comes from anyone, so its moves are never the reader's own.
    """
    text = unquoted(given).lstrip()
    if text.startswith("{") and '"' in text and ('"format"' in text or not _START.search(text)):
        return _from_save(text)
    if start := _START.search(text):
        first, *others = list(read_lines(text)) or [_from_line(start, len(text))]
        if any(each != first for each in others):
            raise NotationError(
                tr("That has several games. Paste one, or in Python, use read_games.")
            )
        return first
    if _TABLE.search(text):
        return History.starting_at(origin_at(Position.from_text(text)))
    if "pysol" in text.lower():
        return _from_pysol(text.lower())
    if view_text.is_meant(text):
        raise NotationError(NAMES_EVERY_CARD)
    raise NotationError(
        tr(
            "That is not a game. A game's line begins with {start}, and has its seed and its "
            "moves. A save or a typed table will do too.",
            start="Spider v1",
        )
    )


def read_lines(text: str) -> Iterator[History]:
    """Those in unquoted text. The format's name alone, with no deal after it, is only talk."""
    starts = [each for each in _START.finditer(text) if _DEAL.match(text, each.end())]
    for start, after in pairwise([*starts, None]):
        if start:
            yield _from_line(start, after.start() if after else len(text))


def _from_save(text: str) -> History:
    try:
        history = saves.read(text)
    except NotationError as error:
        raise unreadable(tr("That saved game cannot be read."), error) from None
    if not history.length or player_of(history.movers) == "bot":
        return history
    return history._replace(movers=((0, Actor.PASTE),))


def _from_pysol(text: str) -> History:
    """Its plain Spider has four suits, and it shows a long number with dashes in it."""
    suits = found[1] if (found := _SUITS.search(text)) else "4"
    number = _PYSOL_WORDS.sub("", _SUITS.sub("", text, count=1))
    with suppress(ValueError):
        if len(re.findall(r"[0-9][0-9-]*+", _SUITS.sub("", text))) != 1:
            raise ValueError
        position = Position.from_pysol(int(number), int(_SUIT_COUNTS.get(suits, suits)))
        return History.starting_at(origin_at(position))
    raise NotationError(tr("Name the deal as in: {example}", example="PySolFC 12345, 2 suits"))


def _from_line(start: re.Match[str], end: int) -> History:
    limits.check_version(version := int(start[1]), VERSION, "game")
    text = html.unescape(start.string[start.end() : end])
    if not (deal := _DEAL.match(text)):
        raise NotationError(
            tr(
                "The game's line must go on as in {example}, not {text}.",
                example="'2 suits, seed 7, 1 move: 1>5'",
                text=quote(text),
            )
        )
    rest = text[deal.end() :]
    notes = list(_NOTE.finditer(rest)) if version > 1 else []
    if notes:
        rest = _NOTE.sub(lambda note: " " * len(note[0]), rest)
    if closing := _CLOSING.get(start.string[start.start() - 1 : start.start()]):
        rest = re.split(f"[{closing}]", rest, maxsplit=1)[0]
    try:
        origin = new_deal(int(deal["suits"]), int(deal["seed"]))
        moves, length = _moves(rest, int(deal["count"]) if deal["count"] else None)
        turns = turns_from(origin.position, moves)
    except ValueError as error:
        raise unreadable(tr("The game's line cannot be played."), error) from None
    history = History.starting_at(origin).extended(turns, Actor.PASTE)
    return note_text.added(history, _numbered(rest, [x for x in notes if x.start() < length]))


def _moves(text: str, count: int | None) -> tuple[list[Move], int]:
    """Those before any words that follow the line, and where those words begin."""
    stop = end_of_moves(text)
    line_start = text.rfind("\n", 0, stop) + 1
    if count is not None:
        blank = _BLANK_LINE.search(text)
        ends = {stop, line_start, blank.start() if blank else 0, len(text.partition("\n")[0]), 0}
    elif (words := _WORDS_ALONE.match(text, line_start)) and words.start(1) == stop:
        ends = {line_start}  # with no count to check it by, only a new line of words will do
    else:
        ends = set()
    for end in sorted(ends, reverse=True):
        with suppress(NotationError):
            moves = as_moves(text[:end])
            if count in (None, len(moves)) and not _MORE_MOVES.match(text, end):
                return moves, len(text) - len(text[end:].lstrip())
    moves = as_moves(text)
    if count not in (None, len(moves)):
        raise NotationError(
            tr(
                "Its count of moves is {count}, but it has {found}. Was it cut short? If not, "
                "correct that number.",
                count=count,
                found=len(moves),
            )
        )
    return moves, len(text)


def _numbered(moves: str, notes: list[re.Match[str]]) -> Iterator[tuple[int, str]]:
    number = done = 0
    for note in notes:
        number, done = number + len(as_moves(moves[done : note.start()])), note.end()
        yield number, note[1]
