"""Reads and writes view text: position text that need not say where the hidden cards lie."""

import re
from collections import Counter
from collections.abc import Iterable

from spider_widget.engine.rules.cards import ACE, CARDS, KING, SUITS, UNKNOWN, Card, encode, label
from spider_widget.engine.rules.errors import NotationError
from spider_widget.engine.rules.rules import (
    COLUMNS,
    DECK_SIZE,
    RUN_LENGTH,
    STOCK_DEALS,
    VisibleState,
)
from spider_widget.engine.rules.shuffle import SUIT_MODES
from spider_widget.i18n.text import Text, listed, sentences, tr, tr_plural
from spider_widget.support.arguments import quote

from . import drawn_table, position_text
from .position_text import Reader, read_cards

_LEADING_SIGNS = re.compile(r"[\s,;/·?？]*")  # noqa: RUF001 (East Asian keyboards type that one)
_SIGN = re.compile("[?？]+")  # noqa: RUF001
_OTHER_SIGNS = re.compile(rf"^([^:#]*+:)((?:\s*+(?!\?)(?:{drawn_table.HIDDEN}))++)(?=[\s|]*+(\S+))")
_UNKNOWN_CARDS = re.compile(
    r"^[^#:\n]*+[:\uff1a][^#\n]*[?\uff1f]|^[^\S\n]*+(?:deals|unseen)", re.I | re.M
)
# A stock may be counted in deals or in cards, and no number could be either.
_DEALS_IN_A_STOCK = {str(n * size): n for n in range(STOCK_DEALS + 1) for size in (1, COLUMNS)}


class _ViewReader(Reader):
    """Its piles hold `UNKNOWN` for each `??`."""

    OTHER_LINES = ("deals", "unseen", *Reader.OTHER_LINES)
    HASH_ADVICE = tr("Write '??' for a face-down card, as in '0: ?? ?? | 8S'.")

    def __init__(self) -> None:
        super().__init__()
        self.unseen: bytes | None = None
        self.is_drawn = False

    def numbered(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        drawn = drawn_table.as_columns(lines)
        self.is_drawn = drawn is not None
        return drawn or enumerate([_OTHER_SIGNS.sub(_as_question_marks, x) for x in lines], 1)

    def assume_deals(self) -> Text | None:
        """Where the stock is not mentioned, it has the rest of the deck, if that is whole deals."""
        deals, left_over = divmod(DECK_SIZE - self.card_count(), COLUMNS)
        is_whole = self.is_drawn or any(UNKNOWN in pile for pile in self.down)
        is_silent = self.line_of.keys().isdisjoint(("deals", "stock", "unseen"))
        if not (is_whole and is_silent) or left_over or not 0 < deals <= STOCK_DEALS:
            return None
        self.stock = UNKNOWN * COLUMNS * deals
        return tr_plural(
            "Nothing says how many deals are left. The cards add up with {count} deal.",
            "Nothing says how many deals are left. The cards add up with {count} deals.",
            count=deals,
        )

    def read_body(self, name: str, body: str) -> None:
        if name in ("deals", "stock") and self.stock:
            raise NotationError(tr("Give either 'deals:' or 'stock:', but not both."))
        if name == "stock" and body.strip() in _DEALS_IN_A_STOCK:
            self.stock = UNKNOWN * COLUMNS * _DEALS_IN_A_STOCK[body.strip()]
        elif name == "deals":
            if body.strip() not in map(str, range(STOCK_DEALS + 1)):
                raise NotationError(
                    tr(
                        "'deals:' takes the number of deals left, from 0 to 5, not {text}.",
                        text=quote(body.strip()),
                    )
                )
            self.stock = UNKNOWN * COLUMNS * int(body)
        elif name == "unseen":
            self.unseen = read_cards(body)
        elif name.isdigit():
            self._read_column(name, body)
        elif _SIGN.search(body):
            raise NotationError(tr("Count a stock that is hidden with 'deals:', as in 'deals: 4'."))
        else:
            super().read_body(name, body)

    def _read_column(self, name: str, body: str) -> None:
        match = _LEADING_SIGNS.match(body)
        signs, rest = _SIGN.findall(match[0] if match else ""), body[match.end() if match else 0 :]
        if _SIGN.search(rest):
            raise NotationError(tr("Write every '??' first, as in '0: ?? ?? | 8S 7S'."))
        if any(len(sign) > len("??") for sign in signs):
            raise NotationError(tr("Write '??' for each face-down card, with spaces between them."))
        super().read_body(name, rest)
        column = int(name)
        if signs and not self.up[column]:
            raise NotationError(tr("The last card of a column is always face up. Name it."))
        self.down[column] = UNKNOWN * len(signs) + self.down[column]


def _as_question_marks(found: re.Match[str]) -> str:
    """Only before a card, as '##' may also begin a comment."""
    signs = " ??" * len(re.findall(drawn_table.HIDDEN, found[2]))
    return f"{found[1]}{signs} " if position_text.is_card(found[3].rstrip(",;")) else found[0]


def is_meant(text: str) -> bool:
    """Whether text is a table that may lack some cards, and so is no position."""
    lines = text.splitlines()
    converted = "\n".join(_OTHER_SIGNS.sub(_as_question_marks, line) for line in lines)
    return bool(_UNKNOWN_CARDS.search(converted) or drawn_table.as_columns(lines))


def read(text: str, suits: int | None) -> tuple[VisibleState, bytes, list[Text]]:
    """The visible state, the unseen cards in order, and what was assumed that may be wrong."""
    reader = _ViewReader()
    reader.read(text)
    doubts = [reader.assume_deals()]
    face_down, deals = tuple(map(len, reader.down)), len(reader.stock) // COLUMNS
    visible = VisibleState(face_down, tuple(reader.up), deals, reader.completed)
    hidden = b"".join(reader.down) + reader.stock
    named, unnamed = hidden.replace(UNKNOWN, b""), hidden.count(UNKNOWN)
    rest = reader.unseen
    if rest is None:
        rest = _rest_of_deck(_seen(visible) + named, unnamed, suits) if unnamed or suits else b""
        if unnamed and not suits:
            doubts.append(_query_a_lone_suit(_seen(visible) + named))
    elif len(rest) != unnamed:
        raise NotationError(
            tr_plural(
                "'unseen:' lists {count} card, but the '??' signs and the deals "
                "stand for {hidden}.",
                "'unseen:' lists {count} cards, but the '??' signs and the deals "
                "stand for {hidden}.",
                count=len(rest),
                hidden=unnamed,
            )
        )
    elif suits:
        _pack_suits(_seen(visible) + named + rest, suits)
    return visible, bytes(sorted(named + rest)), [each for each in doubts if each]


def write(visible: VisibleState, unseen: bytes) -> str:
    lines = []
    for column, (down, up) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        hidden = ["??"] * down + ["|"] if down else []
        lines.append([f"{column}:", *hidden, *position_text.card_texts(up)])
    if visible.deals_left:
        lines.append(["deals:", str(visible.deals_left)])
    if visible.completed:
        lines.append(["completed:", *visible.completed])
    seen = _seen(visible)
    if unseen and Counter(seen + unseen) != _deck(_pack_suits(seen, None)):
        lines.append(["unseen:", *position_text.card_texts(unseen)])
    return "".join(" ".join(words) + "\n" for words in lines)


def _seen(visible: VisibleState) -> bytes:
    runs = [encode(Card(r, suit)) for suit in visible.completed for r in range(ACE, KING + 1)]
    return b"".join(visible.up) + bytes(runs)


def _pack_suits(cards: bytes, suits: int | None) -> list[str]:
    """The suits of the deck. Other programs play one or two suits with others than ours."""
    present = [suit for suit in SUITS if any(CARDS[code].suit == suit for code in cards)]
    mode = suits or min(mode for mode in SUIT_MODES if mode >= len(present))
    if len(present) > mode:
        raise NotationError(f"The text has cards of {len(present)} suits, but suits is {mode}.")
    return [*present, *(suit for suit in SUITS if suit not in present)][:mode]


def _query_a_lone_suit(cards: bytes) -> Text | None:
    """One mistyped suit would make it another game. It may be right, so this only warns."""
    counts, suits = Counter(CARDS[code].suit for code in cards), len(_pack_suits(cards, None))
    for code in cards:
        fewer = len(_pack_suits(cards.replace(bytes([code]), b""), None))
        if counts[CARDS[code].suit] == 1 and fewer < suits:
            said = tr(
                "This was read as a game of {suits} suits, only because of the {card}.",
                suits=suits,
                card=label(code),
            )
            return sentences(said, tr("If it is mistyped, correct it."))
    return None


def _deck(suits: list[str]) -> Counter[int]:
    copies = DECK_SIZE // RUN_LENGTH // len(suits)
    return Counter({code: copies for code, card in CARDS.items() if card.suit in suits})


def _rest_of_deck(known: bytes, unnamed: int, suits: int | None) -> bytes:
    pack = _pack_suits(known, suits)
    deck, counts = _deck(pack), Counter(known)
    if surplus := counts - deck:
        cards = listed(
            tr("{card} {count} times", card=label(x), count=counts[x]) for x in sorted(surplus)
        )
        raise NotationError(
            tr(
                "The text has {cards}, but a deck of {suits} has {copies} of each.",
                cards=cards,
                suits=tr_plural("{count} suit", "{count} suits", count=len(pack)),
                copies=max(deck.values()),
            )
        )
    rest = bytes((deck - counts).elements())
    if len(rest) != unnamed:
        which = f" ({' '.join(map(label, sorted(rest)))})" if len(rest) <= RUN_LENGTH else ""
        raise NotationError(
            tr(
                "That makes {count} cards, and the deck has 104: {missing} are not named{which}, "
                "but the '??' signs and the deals stand for {hidden}. Check those and "
                "'completed:'. For part of a deck, list the hidden cards after 'unseen:'.",
                count=len(known) + unnamed,
                missing=len(rest),
                which=which,
                hidden=unnamed,
            )
        )
    return rest
