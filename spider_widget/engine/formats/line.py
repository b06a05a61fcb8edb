"""A game as one line, to paste into a chat. The format is in docs/reference/formats.md."""

import html
import re

from spider_widget.engine.history.history import History, new_deal, origin_at
from spider_widget.engine.history.movers import Actor, player_of
from spider_widget.engine.positions.position import Position, turns_from
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.moves import as_moves
from spider_widget.i18n.text import tr
from spider_widget.support.arguments import quote, visible_text
from spider_widget.support.words import count_of

from . import limits, saves

VERSION = 1
_NAME = f"Spider v{VERSION}"

_QUOTE_MARKS = re.compile(r"^(?:[^\S\n]*+(?:>|&gt;))++", re.MULTILINE)
_WRAPPERS = "\"'`*_~“”„‘’«»「」 \t\r\n"  # noqa: RUF001 (these are the quotes that chats add)
_CLOSING = {'"': '"', "`": "`", "*": "*", "“": "”", "„": "“”", "«": "»", "「": "」"}
_FENCE = re.compile(r"\A\s*+```\w*+[^\S\n]*+\n")
_START = re.compile(r"spider\s++v([0-9]{1,9})\b", re.IGNORECASE)
_LINE = re.compile(
    r"""
    [\s:,]*+ (?P<suits>[0-9]{1,9}) \s*+ suits? [\s,]*+ seed \s*+ (?P<seed>[0-9]{1,1001}+)
    (?: [\s,]*+ (?P<count>[0-9]{1,9})? \s*+ moves? )? [\s:.,]*+ (?P<moves>.*)
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_TABLE = re.compile(
    r"^\s*+(?:[0-9a-j]|stock|completed|deals|unseen)[^\S\n]*+[:\uff1a]", re.I | re.M
)


def write(history: History) -> str:
    """A game that began from a position has no seed to name it by, and is written as a save."""
    _, suits, seed = history.origin
    if seed is None:
        return saves.write(history.cut(history.played))
    moves = [str(move) for move, _ in history.played_turns()]
    start = f"{_NAME}: {count_of(suits, 'suit')}, seed {seed}, {count_of(len(moves), 'move')}"
    return f"{start}: {' '.join(moves)}" if moves else start


def unquoted(text: str) -> str:
    """Without what a chat or a mail program puts round it."""
    limits.check_size(text := visible_text(text, "A game"), saves.MAX_SIZE, "text")
    return _FENCE.sub("", _QUOTE_MARKS.sub("", text)).strip(_WRAPPERS)


def is_a_table(text: str) -> bool:
    """Whether unquoted text is meant as position text or view text."""
    return not text.startswith("{") and not _START.search(text) and bool(_TABLE.search(text))


def read(given: str) -> History:
    """A line, a save or position text. Any problem raises a `NotationError` that names it.

    Text comes from anyone, so its moves are never the reader's own.
    """
    text = unquoted(given)
    if start := _START.search(text):
        limits.check_version(int(start[1]), VERSION, "game")
        rest = html.unescape(text[start.end() :])
        if closing := _CLOSING.get(text[: start.start()][-1:]):
            rest = re.split(f"[{closing}]", rest, maxsplit=1)[0]
        return _from_line(rest)
    if text.startswith("{") and '"' in text:
        history = saves.read(text)
        if not history.length or player_of(history.movers) == "bot":
            return history
        return history._replace(movers=((0, Actor.PASTE),))
    if not is_a_table(text):
        raise NotationError(
            tr(
                "That is not a game. A game's line begins with {start}, and has its seed and its "
                "moves. A save or a typed table will do too.",
                start=_NAME,
            )
        )
    return History.starting_at(origin_at(Position.from_text(text)))


def _from_line(text: str) -> History:
    if not (parts := _LINE.fullmatch(text)):
        raise NotationError(
            f"The game's line must go on as in '2 suits, seed 7, 1 move: 1>5', not {quote(text)}."
        )
    try:
        origin = new_deal(int(parts["suits"]), int(parts["seed"]))
        moves = as_moves(parts["moves"])
        if parts["count"] and int(parts["count"]) != len(moves):
            raise ValueError(
                f"It says {count_of(int(parts['count']), 'move')}, but has {len(moves)}. "
                "Was it cut short? If not, correct that number."
            )
        return History.starting_at(origin).extended(turns_from(origin.position, moves), Actor.PASTE)
    except ValueError as error:
        raise NotationError(f"The game's line cannot be played. {error}") from None
