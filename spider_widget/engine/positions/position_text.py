"""Reads and writes position text. The format is described in docs/reference/formats.md."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, SUIT_SPELLINGS, Card, code_of, decode
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.moves import COLUMN_LETTERS
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, RUN_LENGTH, STOCK_DEALS, Layout
from spider_widget.i18n.text import message_of, sentences, tr, tr_plural
from spider_widget.support.arguments import LIST_SEPARATORS, quote, visible_text

MAX_CHARACTERS = 100_000
_COLUMN_NAMES = [str(column) for column in range(COLUMNS)]
_OTHER_NAMES = dict(zip(COLUMN_LETTERS, _COLUMN_NAMES, strict=True)) | {
    "deals left": "deals",
    "runs completed": "completed",
}
QUOTE_MARKS = re.compile(r"^(?:[^\S\n]*+(?:>|&gt;))++", re.MULTILINE)
"""What a mail program puts before each line."""
NAMES_EVERY_CARD = tr("A position names every card. To read text with '??', use View.from_text.")
_WIDE_COLON = "\N{FULLWIDTH COLON}"
_NOTHING = ("none", "0")
_WORD = re.compile(rf"[^\s{LIST_SEPARATORS}]+")
_DASH = re.compile("[-–—]")
_FACE_DOWN = re.compile("(?:##)+")  # as a printed board shows face-down cards
# A '#' by itself begins a comment, even after face-down signs.
_LONE_HASH = re.compile("(?<!#)#(?!#)")
# Only what an editor counts as a line: str.splitlines() also breaks at form feeds and the like.
_LINE_BREAK = re.compile(r"\r\n?|\n")


def write(layout: Layout) -> str:
    lines = [
        [f"{column}:", *card_texts(down), *(["|"] if down else []), *card_texts(up)]
        for column, (down, up) in enumerate(zip(layout.down, layout.visible.up, strict=True))
    ]
    if layout.stock:
        lines.append(["stock:", *card_texts(layout.stock)])
    if layout.visible.completed:
        lines.append(["completed:", *layout.visible.completed])
    return "".join(" ".join(words) + "\n" for words in lines)


def read(text: str) -> Layout:
    reader = Reader()
    reader.read(text)
    return rules.lay_out(tuple(reader.down), tuple(reader.up), reader.stock, reader.completed)


class Reader:
    """View text is read by a subclass."""

    OTHER_LINES: tuple[str, ...] = ("stock", "completed")
    HASH_ADVICE = tr(
        "'##' shows a face-down card on a printed board, but position text must name every card, "
        "as in '0: 9S KH | 8S'. `position.to_text()` writes them all."
    )

    def __init__(self) -> None:
        self.down = [b""] * COLUMNS
        self.up = [b""] * COLUMNS
        self.stock = b""
        self.completed: tuple[str, ...] = ()
        self.line_of: dict[str, int] = {}
        self._names = _OTHER_NAMES

    def read(self, text: str) -> None:
        if isinstance(text, str) and len(text) > MAX_CHARACTERS:
            limit = f"{MAX_CHARACTERS:,}"
            raise NotationError(
                tr("Position text may have at most {limit} characters.", limit=limit)
            )
        text = visible_text(text, "Position text").replace(_WIDE_COLON, ":")
        lines = _LINE_BREAK.split(QUOTE_MARKS.sub("", text) if ">" in text or "&" in text else text)
        names = {line.partition(":")[0].strip() for line in lines if ":" in line}
        if str(COLUMNS) in names and "0" not in names:
            self._names = _OTHER_NAMES | {str(n + 1): str(n) for n in range(COLUMNS)}
        for number, line in self.numbered(lines):
            try:
                self._read_line(line, number)
            except NotationError:
                with on_line(number):
                    raise
        if not self.card_count():
            raise NotationError(
                tr("The text has no cards. Write a column a line, as in '0: KH | 8S 7S'.")
            )

    def numbered(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        return enumerate(lines, 1)

    def card_count(self) -> int:
        in_play = len(b"".join(self.down + self.up)) + len(self.stock)
        return in_play + RUN_LENGTH * len(self.completed)

    def _read_line(self, text: str, number: int) -> None:
        line, sign, comment = text.partition("#")
        line = line.strip()
        if not line:
            return
        head, colon, body = line.partition(":")
        name = " ".join(head.lower().split())
        name = self._names.get(name, name)
        if not colon or not (name in _COLUMN_NAMES or name in self.OTHER_LINES):
            raise NotationError(
                tr(
                    "{text} must begin with a column number from 0 to 9, {others} or {last}, and "
                    "then a colon.",
                    text=quote(line),
                    others=", ".join(map(repr, self.OTHER_LINES[:-1])),
                    last=repr(self.OTHER_LINES[-1]),
                )
            )
        if sign and _shows_face_down_cards(sign + comment, follows_cards=bool(_words(body))):
            comment_advice = tr("If this is a comment, begin it with one '#'.")
            raise NotationError(sentences(self.HASH_ADVICE, comment_advice))
        if ":" in body:
            raise NotationError(
                tr("{text} has a second colon. Give each column its own line.", text=quote(line))
            )
        if first := self.line_of.get(name):
            raise NotationError(
                tr("'{name}:' was already given on line {number}.", name=name, number=first)
            )
        self.line_of[name] = number
        self.read_body(name, body)
        if (count := self.card_count()) > DECK_SIZE:
            raise NotationError(
                tr(
                    "That makes {count} cards, counting 13 for a completed run, "
                    "and the deck has 104.",
                    count=count,
                )
            )

    def read_body(self, name: str, body: str) -> None:
        if "?" in body:
            raise NotationError(NAMES_EVERY_CARD)
        if name in ("stock", "completed") and body.strip().lower() in _NOTHING:
            return
        if name == "stock":
            self.stock = _stock(body)
        elif name == "completed":
            self.completed = tuple(map(_suit, _words(body)))
        else:
            self.down[int(name)], self.up[int(name)] = _column(body)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Adds the line's number to an error."""
    try:
        yield
    except NotationError as error:
        message = tr("Line {number}: {cause}", number=number, cause=message_of(error))
        raise NotationError(message) from None


def _shows_face_down_cards(comment: str, *, follows_cards: bool) -> bool:
    """Whether what looks like a comment is really cards, with '##' for those face down."""
    text = _LONE_HASH.split(comment, maxsplit=1)[0]
    words = _words(re.sub(r"(#+|\|)", r" \1 ", _DASH.sub(" ", text)))
    if not words or not _FACE_DOWN.fullmatch(words[0]):
        return False
    if all(word in ("##", "|") or is_card(word) for word in words):
        return True
    # Cards may also have a note after them, or a slip among them. Then more signs must agree.
    goes_on_with_cards = any(word in ("##", "|") or is_card(word) for word in words[1:2])
    has_face_up_cards = any(bar == "|" and is_card(word) for bar, word in pairwise(words))
    if follows_cards:
        return goes_on_with_cards and has_face_up_cards
    return goes_on_with_cards or has_face_up_cards


def is_card(word: str) -> bool:
    try:
        Card.parse(word)
    except NotationError:
        return False
    return True


def _column(text: str) -> tuple[bytes, bytes]:
    before, _, after = text.rpartition("|")
    if "|" in before:
        raise NotationError(tr("A column has at most one '|', after its face-down cards."))
    down, up = read_cards(before), read_cards(after)
    if down and not up:
        raise NotationError(
            tr("The last card of a column is always face up. Put a card after the '|'.")
        )
    if rules.ends_in_run(up):
        raise NotationError(
            tr(
                "A run from King to Ace would have left this column. "
                "List its suit under 'completed:'."
            )
        )
    return down, up


def _stock(text: str) -> bytes:
    stock = read_cards(text)
    if len(stock) % COLUMNS or len(stock) > STOCK_DEALS * COLUMNS:
        raise NotationError(
            tr_plural(
                "The stock has {count} card. It must hold whole deals of 10 cards, "
                "and at most 5 of them.",
                "The stock has {count} cards. It must hold whole deals of 10 cards, "
                "and at most 5 of them.",
                count=len(stock),
            )
        )
    return stock


def _suit(word: str) -> str:
    if word not in SUIT_SPELLINGS:
        raise NotationError(
            tr(
                "{text} is not a suit. Write S, H, D or C for each completed run, "
                "with spaces between them.",
                text=quote(word),
            )
        )
    return SUIT_SPELLINGS[word]


def _words(text: str) -> list[str]:
    return _WORD.findall(text)


def read_cards(text: str) -> bytes:
    try:
        return bytes(map(code_of, text.split()))
    except NotationError:  # there is more between the cards than space, or there is a mistake
        return _separated_cards(text)


def _separated_cards(text: str) -> bytes:
    cards, *pieces = (bytes(map(code_of, _words(piece))) for piece in _DASH.split(text))
    for piece in pieces:
        if not cards or not piece:
            raise NotationError(
                tr(
                    "A dash may only stand between two cards. "
                    "An empty column has nothing after its colon."
                )
            )
        _check_not_a_range(CARDS[cards[-1]], CARDS[piece[0]])
        cards += piece
    return cards


def _check_not_a_range(first: Card, last: Card) -> None:
    """Messages write a group as its first card and its last, with a dash between."""
    if first.suit == last.suit and abs(first.rank - last.rank) > 1:
        pair = f"{first}-{last}"
        raise NotationError(
            tr(
                "'{cards}' could be two cards, or all the cards from one to the other. "
                "List every card, with spaces between them.",
                cards=pair,
            )
        )


def card_texts(pile: bytes) -> list[str]:
    return [str(card) for card in decode(pile)]
