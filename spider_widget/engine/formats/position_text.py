"""Reads and writes position text. The format is described in docs/formats.md."""

import re

from spider_widget.engine.core import rules
from spider_widget.engine.core.arguments import quote, visible_text
from spider_widget.engine.core.cards import SUIT_SPELLINGS, Card, decode, encode
from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS, Layout
from spider_widget.engine.core.words import count_of

MAX_CHARACTERS = 100_000
_COLUMN_NAMES = [str(column) for column in range(COLUMNS)]
# Only what an editor counts as a line: str.splitlines() also breaks at form feeds and the like.
_LINE_BREAK = re.compile(r"\r\n?|\n")


def write(layout: Layout) -> str:
    lines = [
        [f"{column}:", *_card_texts(down), *(["|"] if down else []), *_card_texts(up)]
        for column, (down, up) in enumerate(zip(layout.down, layout.visible.up, strict=True))
    ]
    if layout.stock:
        lines.append(["stock:", *_card_texts(layout.stock)])
    if layout.visible.completed:
        lines.append(["completed:", *layout.visible.completed])
    return "".join(" ".join(words) + "\n" for words in lines)


def read(text: str) -> Layout:
    if isinstance(text, str) and len(text) > MAX_CHARACTERS:
        raise NotationError(f"Position text may have at most {MAX_CHARACTERS:,} characters.")
    reader = _Reader()
    for number, line in enumerate(_LINE_BREAK.split(visible_text(text, "Position text")), 1):
        try:
            reader.read_line(line.partition("#")[0].strip(), number)
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None
    if not reader.card_count():
        raise NotationError("The text has no cards. Write a column a line, as in '0: KH | 8S 7S'.")
    return rules.lay_out(tuple(reader.down), tuple(reader.up), reader.stock, reader.completed)


class _Reader:
    def __init__(self) -> None:
        self.down = [b""] * COLUMNS
        self.up = [b""] * COLUMNS
        self.stock = b""
        self.completed: tuple[str, ...] = ()
        self._line_of: dict[str, int] = {}

    def card_count(self) -> int:
        in_play = sum(map(len, (*self.down, *self.up, self.stock)))
        return in_play + RUN_LENGTH * len(self.completed)

    def read_line(self, line: str, number: int) -> None:
        if not line:
            return
        head, colon, body = line.partition(":")
        name = head.strip().lower()
        if not colon or name not in (*_COLUMN_NAMES, "stock", "completed"):
            raise NotationError(
                f"{quote(line)} must begin with a column number from 0 to 9, 'stock' or "
                "'completed', and then a colon."
            )
        if name in self._line_of:
            raise NotationError(f"'{name}:' was already given on line {self._line_of[name]}.")
        self._line_of[name] = number
        if name == "stock":
            self.stock = _stock(body)
        elif name == "completed":
            self.completed = tuple(map(_suit, _words(body)))
        else:
            self.down[int(name)], self.up[int(name)] = _column(body)
        if self.card_count() > DECK_SIZE:
            raise NotationError(
                f"That makes {self.card_count()} cards, counting {RUN_LENGTH} for a completed run, "
                f"and the deck has {DECK_SIZE}."
            )


def _column(text: str) -> tuple[bytes, bytes]:
    before, _, after = text.rpartition("|")
    if "|" in before:
        raise NotationError("A column has at most one '|', after its face-down cards.")
    down, up = read_cards(before), read_cards(after)
    if down and not up:
        raise NotationError(
            "The last card of a column is always face up. Put a card after the '|'."
        )
    if rules.ends_in_run(up):
        raise NotationError(
            "A run from King to Ace would have left this column. List its suit under 'completed:'."
        )
    return down, up


def _stock(text: str) -> bytes:
    stock = read_cards(text)
    if len(stock) % COLUMNS or len(stock) > STOCK_DEALS * COLUMNS:
        raise NotationError(
            f"The stock has {count_of(len(stock), 'card')}. It must hold whole deals of "
            f"{COLUMNS} cards, and at most {STOCK_DEALS} of them."
        )
    return stock


def _suit(word: str) -> str:
    if word not in SUIT_SPELLINGS:
        raise NotationError(
            f"{quote(word)} is not a suit. Write S, H, D or C for each completed run, "
            "with spaces between them."
        )
    return SUIT_SPELLINGS[word]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_cards(text: str) -> bytes:
    return bytes(encode(Card.parse(word)) for word in _words(text))


def _card_texts(pile: bytes) -> list[str]:
    return [str(card) for card in decode(pile)]
