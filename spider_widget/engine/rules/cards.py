"""Cards: the public value, and the one-byte code that the engine works with.

A code is `16 * suit + rank`, with suits numbered in the order of `SUITS`. So a pile of cards
is a `bytes`, and two cards descend in one suit exactly when their codes descend by one.
"""

from dataclasses import dataclass
from functools import lru_cache

from spider_widget.i18n.text import tr
from spider_widget.support.arguments import integer, quote, visible_text
from spider_widget.support.frozen import read_only

from .errors import NotationError

SUITS = ("S", "H", "D", "C")
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
ACE = 1
KING = 13
RANK_MASK = 15
UNKNOWN = b"\0"
"""A pile of one card whose face is not known. No card has this code."""

_RANK_LETTERS = dict(enumerate("A23456789TJQK", start=ACE))
RANK_LABELS = _RANK_LETTERS | {10: "10"}
_RANK_SPELLINGS = {text: rank for rank, text in _RANK_LETTERS.items()} | {"10": 10}
_OUTLINE_SYMBOLS = dict(zip(SUITS, "♤♡♢♧", strict=True))
SUIT_SPELLINGS = {
    text: suit
    for suit in SUITS
    for text in (suit, suit.lower(), SUIT_SYMBOLS[suit], _OUTLINE_SYMBOLS[suit])
}


@read_only
@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A playing card. Cards are immutable, and sort by rank and then suit.

    Args:
        rank: From 1 (Ace) to 13 (King).
        suit: "S", "H", "D" or "C", for spades, hearts, diamonds or clubs.

    Attributes:
        rank, suit: As given.

    Raises:
        ValueError: There is no such rank or suit.

    Example:
        >>> str(Card(10, "S"))
        'TS'
    """

    rank: int
    suit: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", integer(self.rank, "rank"))
        if not ACE <= self.rank <= KING:
            raise ValueError(f"rank must be from 1 (Ace) to 13 (King), not {quote(self.rank)}.")
        if self.suit not in SUITS:
            raise ValueError(f"suit must be 'S', 'H', 'D' or 'C', not {quote(self.suit)}.")

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card from text. This is the inverse of `str(card)`.

        Args:
            text: A rank and then a suit, in either case, such as "TS", "10s", "10♠" or "10♤".

        Returns:
            The card.

        Raises:
            NotationError: The text is not a card.

        Example:
            >>> Card.parse("10♠")
            Card(10, 'S')
        """
        word = visible_text(text, "A card").strip()
        rank = _RANK_SPELLINGS.get(word[:-1].upper())
        suit = SUIT_SPELLINGS.get(word[-1:])
        if rank is None or suit is None:
            raise NotationError(
                tr(
                    "{text} is not a card. Write a rank (A, 2 to 10, T, J, Q or K) "
                    "and then a suit (S, H, D or C), as in QH.",
                    text=quote(word),
                )
            )
        return Card(rank, suit)

    def _quick_hash(self) -> int:
        return encode(self)

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"Card({self.rank}, {self.suit!r})"


def encode(card: Card) -> int:
    return 16 * SUITS.index(card.suit) + card.rank


CARDS = {encode(card): card for card in (Card(r, s) for s in SUITS for r in _RANK_LETTERS)}
_LABELS = {code: RANK_LABELS[card.rank] + SUIT_SYMBOLS[card.suit] for code, card in CARDS.items()}


@lru_cache(maxsize=8192)
def decode(pile: bytes) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in pile])


@lru_cache(maxsize=64)  # a bot asks for a view's columns again and again
def decode_all(piles: tuple[bytes, ...]) -> tuple[tuple[Card, ...], ...]:
    return tuple(map(decode, piles))


@lru_cache(maxsize=1024)
def code_of(word: str) -> int:
    """Raises what `Card.parse` does."""
    return encode(Card.parse(word))


def label(code: int) -> str:
    """A card as people write it: 10♠."""
    return _LABELS[code]


def group_label(group: bytes) -> str:
    """A card or a group in a sentence: its first card and its last, with a dash between."""
    ends = group if len(group) == 1 else (group[0], group[-1])
    return "–".join(map(label, ends))
