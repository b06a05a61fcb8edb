"""Judges a move that a player asks for, and explains a refusal in a beginner's words."""

from itertools import pairwise, starmap

from spider_widget.i18n.text import listed, sentences, tr, tr_plural
from spider_widget.support.arguments import quote

from . import rules
from .card_names import NEEDED_RANKS
from .cards import ACE, KING, RANK_MASK, label
from .errors import Refusal, RefusalCode
from .moves import DEAL, Move, shared_move
from .rules import COLUMNS, ColumnMove, Status, VisibleState

_GAME_OVER = {
    Status.WON: tr("The game is won: no card is left to move. Undo, or start a new game."),
    Status.LOST: tr(
        "The game is lost: the stock is used up and no card can move. Undo, or start a new game."
    ),
}


def legal_moves(visible: VisibleState) -> tuple[Move, ...]:
    moves = list(starmap(shared_move, rules.column_moves(visible.up)))
    if rules.can_deal(visible):
        moves.append(DEAL)
    return tuple(moves)


def judge(visible: VisibleState, move: Move) -> Refusal | ColumnMove | None:
    """A `Refusal` if `move` is illegal. Otherwise its `ColumnMove`, or None for a deal."""
    source, target, count = move.source, move.target, move.count
    if source is None or target is None:
        return None if rules.can_deal(visible) else game_over(visible) or _why_no_deal(visible)
    if count is None and 0 <= source < COLUMNS and 0 <= target < COLUMNS:
        count = _implied_count(visible.up[source], visible.up[target])
    if count and rules.allows(visible.up, column_move := (source, target, count)):
        return column_move
    return game_over(visible) or _why_not(visible, source, target, count or 0)


def with_count(visible: VisibleState, move: Move) -> Move:
    """`move` with its implied count, if it has none. Its columns must exist."""
    if move.source is None or move.target is None or move.count:
        return move
    return Move(
        move.source, move.target, _implied_count(visible.up[move.source], visible.up[move.target])
    )


def game_over(visible: VisibleState) -> Refusal | None:
    message = _GAME_OVER.get(rules.status(visible))
    return None if message is None else Refusal(RefusalCode.GAME_OVER, message.afresh())


def why_stuck(visible: VisibleState, source: int, count: int) -> Refusal:
    """Why the last `count` cards of a column can go nowhere, given that they cannot."""
    refusal = game_over(visible) or _no_such_column(source) or _cannot_lift(visible, source, count)
    if refusal:
        return refusal
    head = visible.up[source][-count]
    card, rank = label(head), head & RANK_MASK
    if rank == KING:
        message = tr("The {card} has nowhere to go: it needs an empty column.", card=card)
        return Refusal(RefusalCode.KING_NEEDS_GAP, message)
    message = tr(
        "The {card} has nowhere to go: it needs {rank} or an empty column.",
        card=card,
        rank=NEEDED_RANKS[rank + 1],
    )
    return Refusal(RefusalCode.WRONG_RANK, message)


def _why_no_deal(visible: VisibleState) -> Refusal:
    if not visible.deals_left:
        return Refusal(RefusalCode.STOCK_EMPTY, tr("The stock is used up: there is no deal left."))
    empty = [column for column, pile in enumerate(visible.up) if not pile]
    message = tr_plural(
        "You cannot deal while a column is empty. Put a card in column {columns} first.",
        "You cannot deal while a column is empty. Put a card in each of columns {columns} first.",
        count=len(empty),
        columns=listed(empty),
    )
    return Refusal(RefusalCode.COLUMN_EMPTY, message)


def _why_not(visible: VisibleState, source: int, target: int, count: int) -> Refusal:
    if refusal := _no_such_column(source) or _no_such_column(target):
        return refusal
    if source == target:
        return Refusal(
            RefusalCode.SAME_COLUMN,
            tr(
                "The cards are already in column {column}. Choose another column to move them to.",
                column=source,
            ),
        )
    pile, onto = visible.up[source], visible.up[target]
    refusal = _cannot_lift(visible, source, count) or cannot_land(pile[-count], onto)
    assert refusal
    return refusal


def _no_such_column(column: int) -> Refusal | None:
    if 0 <= column < COLUMNS:
        return None
    return Refusal(
        RefusalCode.NO_SUCH_COLUMN,
        tr(
            "There is no column {column}: columns are numbered 0 to 9 from the left.",
            column=quote(column),
        ),
    )


def _implied_count(pile: bytes, onto: bytes) -> int:
    """The count that the player must have meant, even if those cards cannot move together."""
    if not onto:
        return rules.group_length(pile)
    return next((n for n in range(1, len(pile) + 1) if rules.fits(pile[-n], onto[-1])), 1)


def _cannot_lift(visible: VisibleState, source: int, count: int) -> Refusal | None:
    pile = visible.up[source]
    if not pile:
        return Refusal(
            RefusalCode.EMPTY_SOURCE,
            tr("Column {column} is empty: it has no card to move.", column=source),
        )
    if 1 <= count <= rules.group_length(pile):
        return None
    height = len(pile) + visible.face_down[source]
    if not 1 <= count <= height:
        return Refusal(
            RefusalCode.BAD_COUNT,
            sentences(
                tr_plural(
                    "Column {column} has {count} card, so you cannot move {number}.",
                    "Column {column} has {count} cards, so you cannot move {number}.",
                    count=height,
                    column=source,
                    number=quote(count),
                ),
                tr("A move takes at least one card, and no more than the column has."),
            ),
        )
    if count > len(pile):
        message = tr(
            "A face-down card cannot move. It turns up once nothing covers it: "
            "in column {column}, the {card} has to go first.",
            column=source,
            card=label(pile[0]),
        )
        return Refusal(RefusalCode.FACE_DOWN, message)
    return _not_a_group(pile[-count:])


def _not_a_group(cards: bytes) -> Refusal:
    breaks = [(under, over) for under, over in pairwise(cards) if under != over + 1]
    for under, over in breaks:
        if not rules.fits(over, under):
            message = tr(
                "The {card} and the {other} cannot move together: "
                "cards move as a group only if they go down one rank at a time.",
                card=label(under),
                other=label(over),
            )
            return Refusal(RefusalCode.NOT_IN_SEQUENCE, message)
    under, over = breaks[0]
    message = tr(
        "The {card} and the {other} cannot move together: "
        "cards move as a group only if they are all of one suit.",
        card=label(under),
        other=label(over),
    )
    return Refusal(RefusalCode.MIXED_SUITS, message)


def cannot_land(card: int, onto: bytes) -> Refusal | None:
    if not onto or rules.fits(card, onto[-1]):
        return None
    rank, cards = card & RANK_MASK, {"card": label(card), "other": label(onto[-1])}
    if rank != KING:
        message = tr(
            "The {card} cannot go on the {other}: a card goes on one that is one rank higher, "
            "so it needs {rank}.",
            rank=NEEDED_RANKS[rank + 1],
            **cards,
        )
        return Refusal(RefusalCode.WRONG_RANK, message)
    if onto[-1] & RANK_MASK == ACE:
        message = tr(
            "The {card} cannot go on the {other}: a King goes on no card, not even an Ace, "
            "only into an empty column.",
            **cards,
        )
    else:
        message = tr(
            "The {card} cannot go on the {other}: a King goes on no card, "
            "only into an empty column.",
            **cards,
        )
    return Refusal(RefusalCode.KING_NEEDS_GAP, message)
