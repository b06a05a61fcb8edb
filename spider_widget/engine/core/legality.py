"""Judges a move that a player asks for, and explains a refusal in a beginner's words."""

from itertools import pairwise, starmap

from . import rules
from .arguments import quote
from .cards import ACE, KING, RANK_MASK, a_rank, label
from .errors import Refusal, RefusalCode
from .moves import DEAL, Move, shared_move
from .rules import COLUMNS, ColumnMove, Status, VisibleState
from .words import count_of, listed

_GAME_OVER = {
    Status.WON: "The game is won: no card is left to move. Undo, or start a new game.",
    Status.LOST: "The game is lost: the stock is used up and no card can move. "
    "Undo, or start a new game.",
}


def legal_moves(visible: VisibleState) -> tuple[Move, ...]:
    moves = list(starmap(shared_move, rules.column_moves(visible.up)))
    if rules.can_deal(visible):
        moves.append(DEAL)
    return tuple(moves)


def judge(visible: VisibleState, move: Move) -> Refusal | ColumnMove | None:
    """A `Refusal` if `move` is illegal. Otherwise its `ColumnMove`, or None for a deal."""
    if move.source is None or move.target is None:
        result: Refusal | ColumnMove | None = _judge_deal(visible)
    else:
        result = _judge_column_move(visible, move.source, move.target, move.count)
    # A legal move proves that the game goes on, so only a refusal needs this check.
    return game_over(visible) or result if isinstance(result, Refusal) else result


def with_count(visible: VisibleState, move: Move) -> Move:
    """`move` with its implied count, if it has none. Its columns must exist."""
    if move.source is None or move.target is None or move.count:
        return move
    return Move(
        move.source, move.target, _implied_count(visible.up[move.source], visible.up[move.target])
    )


def game_over(visible: VisibleState) -> Refusal | None:
    message = _GAME_OVER.get(rules.status(visible))
    return None if message is None else Refusal(RefusalCode.GAME_OVER, message)


def why_stuck(visible: VisibleState, source: int, count: int) -> Refusal:
    """Why the last `count` cards of a column can go nowhere, given that they cannot."""
    refusal = game_over(visible) or _no_such_column(source) or _cannot_lift(visible, source, count)
    if refusal:
        return refusal
    head = visible.up[source][-count]
    rank = head & RANK_MASK
    needs = "an empty column" if rank == KING else f"{a_rank(rank + 1)} or an empty column"
    code = RefusalCode.KING_NEEDS_GAP if rank == KING else RefusalCode.WRONG_RANK
    return Refusal(code, f"The {label(head)} has nowhere to go: it needs {needs}.")


def _judge_deal(visible: VisibleState) -> Refusal | None:
    if rules.can_deal(visible):
        return None
    if not visible.deals_left:
        return Refusal(RefusalCode.STOCK_EMPTY, "The stock is used up: there is no deal left.")
    empty = [str(column) for column, pile in enumerate(visible.up) if not pile]
    which = f"column {empty[0]}" if len(empty) == 1 else f"each of columns {listed(empty)}"
    return Refusal(
        RefusalCode.COLUMN_EMPTY,
        f"You cannot deal while a column is empty. Put a card in {which} first.",
    )


def _judge_column_move(
    visible: VisibleState, source: int, target: int, count: int | None
) -> Refusal | ColumnMove:
    if refusal := _no_such_column(source) or _no_such_column(target):
        return refusal
    if source == target:
        return Refusal(
            RefusalCode.SAME_COLUMN,
            f"The cards are already in column {source}. Choose another column to move them to.",
        )
    pile, onto = visible.up[source], visible.up[target]
    if count is None:
        count = _implied_count(pile, onto)
    refusal = _cannot_lift(visible, source, count) or cannot_land(pile[-count], onto)
    return refusal or (source, target, count)


def _no_such_column(column: int) -> Refusal | None:
    if 0 <= column < COLUMNS:
        return None
    return Refusal(
        RefusalCode.NO_SUCH_COLUMN,
        f"There is no column {quote(column)}: columns are numbered 0 to 9 from the left.",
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
            RefusalCode.EMPTY_SOURCE, f"Column {source} is empty: it has no card to move."
        )
    if 1 <= count <= rules.group_length(pile):
        return None
    height = len(pile) + visible.face_down[source]
    if not 1 <= count <= height:
        return Refusal(
            RefusalCode.BAD_COUNT,
            f"Column {source} has {count_of(height, 'card')}, so you cannot move {quote(count)}. "
            "A move takes at least one card, and no more than the column has.",
        )
    if count > len(pile):
        return Refusal(
            RefusalCode.FACE_DOWN,
            f"A face-down card cannot move. It turns up once nothing covers it: "
            f"in column {source}, the {label(pile[0])} has to go first.",
        )
    return _not_a_group(pile[-count:])


def _not_a_group(cards: bytes) -> Refusal:
    breaks = [(under, over) for under, over in pairwise(cards) if under != over + 1]
    for under, over in breaks:
        if not rules.fits(over, under):
            return Refusal(
                RefusalCode.NOT_IN_SEQUENCE,
                f"The {label(under)} and the {label(over)} cannot move together: "
                "cards move as a group only if they go down one rank at a time.",
            )
    under, over = breaks[0]
    return Refusal(
        RefusalCode.MIXED_SUITS,
        f"The {label(under)} and the {label(over)} cannot move together: "
        "cards move as a group only if they are all of one suit.",
    )


def cannot_land(card: int, onto: bytes) -> Refusal | None:
    if not onto or rules.fits(card, onto[-1]):
        return None
    rank = card & RANK_MASK
    prefix = f"The {label(card)} cannot go on the {label(onto[-1])}"
    if rank == KING:
        not_even = ", not even an Ace" if onto[-1] & RANK_MASK == ACE else ""
        return Refusal(
            RefusalCode.KING_NEEDS_GAP,
            f"{prefix}: a King goes on no card{not_even}, only into an empty column.",
        )
    return Refusal(
        RefusalCode.WRONG_RANK,
        f"{prefix}: a card goes on one that is one rank higher, so it needs {a_rank(rank + 1)}.",
    )
