"""A game as plain data, for tables, arrays and JSON. All of it comes from what a player sees."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, SUITS
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, VisibleState
from spider_widget.support import extras

from .features import features

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Row = dict[str, Any]

_NAMES = {code: str(card) for code, card in CARDS.items()}
FACE_DOWN = -1
_FACE_DOWN_BYTE = FACE_DOWN.to_bytes(signed=True)
_CARD_NUMBERS = bytes.maketrans(
    bytes(CARDS), bytes(KING * SUITS.index(card.suit) + card.rank for card in CARDS.values())
)


def card_records(visible: VisibleState) -> list[Row]:
    records = []
    for column, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        first_movable = down + len(pile) - rules.group_length(pile)
        for row, card in enumerate([*[None] * down, *(CARDS[code] for code in pile)]):
            records.append(
                {
                    "column": column,
                    "row": row,
                    "face_up": card is not None,
                    "card": card and str(card),
                    "rank": card and card.rank,
                    "suit": card and card.suit,
                    "movable": row >= first_movable,
                }
            )
    return records


def move_records(start: VisibleState, turns: Iterable[tuple[Move, VisibleState]]) -> list[Row]:
    records = []
    before = start
    for number, (move, after) in enumerate(turns, start=1):
        card, in_suit = None, False
        if column_move := as_column_move(move):
            source, target, count = column_move
            code = before.up[source][-count]
            card, in_suit = _NAMES[code], before.up[target][-1:] == bytes([code + 1])
        records.append(
            {
                "number": number,
                "move": str(move),
                "source": move.source,
                "target": move.target,
                "count": move.count,
                "card": card,
                "score": rules.score(number, len(after.completed)),
                "in_suit": in_suit,
                "turned_up": after.face_down != before.face_down,
                **features(after),
            }
        )
        before = after
    return records


def table_array(visible: VisibleState) -> "NDArray[np.int8]":
    try:
        import numpy as np
    except ImportError as error:
        raise extras.missing("to_numpy()", "NumPy", "gym") from error
    rows = [
        (_FACE_DOWN_BYTE * down + pile.translate(_CARD_NUMBERS)).ljust(DECK_SIZE, b"\0")
        for down, pile in zip(visible.face_down, visible.up, strict=True)
    ]
    return np.frombuffer(bytearray().join(rows), np.int8).reshape(COLUMNS, DECK_SIZE)
