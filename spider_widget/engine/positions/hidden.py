"""Plays on from what a player sees: by guessing the hidden cards, or by being told them."""

import random
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import legality, rules, shuffle
from spider_widget.engine.rules.cards import UNKNOWN, Card, encode, label
from spider_widget.engine.rules.errors import IllegalMoveError, Refusal, refusal_among
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import COLUMNS, ColumnMove, Layout, VisibleState
from spider_widget.support.arguments import quote, visible_text
from spider_widget.support.words import count_of

if TYPE_CHECKING:
    import numpy as np

Randomness: TypeAlias = "SupportsIndex | random.Random | np.random.Generator | None"
CardsLike = str | Card | Iterable[str | Card]


def sample(visible: VisibleState, unseen: bytes, rng: Randomness) -> Layout:
    cards, down, start = _shuffled(unseen, rng), [], 0
    for count in visible.face_down:
        down.append(cards[start : start + count])
        start += count
    return Layout(visible, tuple(down), cards[start:])


def _shuffled(cards: bytes, rng: Randomness) -> bytes:
    if rng is None:
        draw = random.random
    elif isinstance(rng, random.Random):
        draw = rng.random
    elif isinstance(rng, SupportsIndex):
        draw = random.Random(shuffle.checked_seed(rng, "rng")).random
    elif hasattr(rng, "permutation"):
        return bytes([cards[n] for n in rng.permutation(len(cards)).tolist()])
    else:
        raise TypeError(
            f"rng must be a seed, a random.Random or a NumPy generator, not {quote(rng)}."
        )
    # Twice as fast as shuffle(), and the same in every version of Python.
    return bytes(sorted(cards, key=lambda _: draw()))


def turns_up(visible: VisibleState, column_move: ColumnMove) -> bool:
    up, _ = rules.move_face_up(visible.up, column_move)
    return any(visible.face_down[column] and not up[column] for column in column_move[:2])


def reveals(visible: VisibleState, unseen: bytes, moves: Sequence[Move]) -> bool:
    for number in range(1, len(moves) + 1):
        column_move = _judged(visible, moves, number)
        if column_move is None or turns_up(visible, column_move):
            return True
        if number < len(moves):
            visible, _ = after(visible, unseen, [moves[number - 1]], ())
    return False


def _judged(visible: VisibleState, moves: Sequence[Move], number: int) -> ColumnMove | None:
    """That one of the moves, counting from 1, if it is legal. None stands for a deal."""
    judged = legality.judge(visible, moves[number - 1])
    if isinstance(judged, Refusal):
        raise IllegalMoveError(refusal_among(moves, number, judged.message), judged.code)
    return judged


def after(
    visible: VisibleState, unseen: bytes, moves: Sequence[Move], shown: CardsLike
) -> tuple[VisibleState, bytes]:
    """The visible state and the unseen cards after some moves, which are all checked."""
    cards, used, column_move = _codes(shown), 0, None
    for number in range(1, len(moves) + 1):
        column_move, left = _judged(visible, moves, number), cards[used:]
        dealt = 0 if column_move else COLUMNS
        stock = left[:dealt].ljust(COLUMNS * visible.deals_left, UNKNOWN)
        blind = Layout(visible, tuple([UNKNOWN * count for count in visible.face_down]), stock)
        moved = (
            rules.after_column_move(blind, column_move) if column_move else rules.after_deal(blind)
        )
        visible, needed = moved.visible, dealt + moved.visible.up.count(UNKNOWN)
        used += needed
        if used > len(cards):
            break
        if needed:
            unseen, turned = _without(unseen, left[:needed]), iter(left[dealt:])
            up = [bytes([next(turned)]) if pile == UNKNOWN else pile for pile in visible.up]
            visible = visible._replace(up=tuple(up))
    if used != len(cards):
        raise ValueError(_wrong_count(used, len(cards), len(moves), is_deal=not column_move))
    return visible, unseen


def _without(unseen: bytes, shown: bytes) -> bytes:
    for code in shown:
        if code not in unseen:
            raise ValueError(f"shown has a {label(code)}, but no more of those are hidden.")
        unseen = unseen.replace(bytes([code]), b"", 1)
    return unseen


def _codes(shown: CardsLike) -> bytes:
    if isinstance(shown, Card):
        return bytes([encode(shown)])
    if isinstance(shown, str):
        return read_cards(visible_text(shown, "shown"))
    if not isinstance(shown, Iterable):
        raise TypeError(f"shown must be cards, or text such as '7S', not {quote(shown)}.")
    return bytes([encode(card if isinstance(card, Card) else Card.parse(card)) for card in shown])


def _wrong_count(needed: int, given: int, moves: int, *, is_deal: bool) -> str:
    subject = "That move shows" if moves == 1 else "Those moves show"
    if not needed:
        return f"{subject} no hidden card, so leave out shown."
    order = ", from left to right" if needed > 1 else ""
    if moves > 1 and needed > 1:
        order = ", in the order in which they show"
    elif is_deal and needed > COLUMNS:
        order = ": the ten dealt, and then those that turn up under a completed run"
    shows = f"{subject} {count_of(needed, 'hidden card')}{order}"
    if given:
        return f"{shows}, but shown has {given}."
    return (
        f"{shows}. Name what you saw in shown, or guess the hidden cards: "
        "view.sample().after(move).view."
    )
