"""Numbers the moves, the same way in every version of the environments."""

from functools import cache, lru_cache
from itertools import product
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import ACE, KING, RANK_MASK
from spider_widget.engine.rules.moves import DEAL, Move, MoveLike, as_move, shared_move
from spider_widget.engine.rules.rules import COLUMNS, RUN_LENGTH, VisibleState
from spider_widget.support.arguments import integer, quote

COUNTS = RUN_LENGTH - 1  # a group of thirteen would have left the table
DEAL_ACTION = COLUMNS * COLUMNS * COUNTS
ACTIONS = DEAL_ACTION + 1


def column_move(action: int) -> rules.ColumnMove:
    columns, extra = divmod(action, COUNTS)
    source, target = divmod(columns, COLUMNS)
    return source, target, extra + 1


def action_mask(visible: VisibleState) -> NDArray[np.int8]:
    """1 for each legal action, and 0 for the others."""
    questions, answers = zip(*map(_roles, visible.up), strict=True)
    mask = bytearray().join(map(b"".join(questions).translate, answers))
    mask.append(rules.can_deal(visible))
    return np.frombuffer(mask, np.int8)


@lru_cache(maxsize=8192)
def _roles(pile: bytes) -> tuple[bytes, bytes]:
    """As a target, a pile has a question for each count. As a source, it has all the answers.

    A question is whether so many cards may move onto such a rank, where 0 is an empty column.
    """
    first = COUNTS * (pile[-1] & RANK_MASK if pile else 0)
    return bytes(range(first, first + COUNTS)), _answers(pile[-rules.group_length(pile) :])


@cache
def _answers(group: bytes) -> bytes:
    targets = [b"", *(bytes([rank]) for rank in range(ACE, KING + 1))]
    moves = product(targets, range(1, COUNTS + 1))
    return bytes(rules.allows((group, onto), (0, 1, n)) for onto, n in moves).ljust(256, b"\0")


def to_move(action: SupportsIndex) -> Move:
    """Convert an action to a move.

    Args:
        action: `120 * source + 12 * target + count - 1`, or 1200 to deal.

    Returns:
        The `Move`, whether or not it is legal.

    Raises:
        ValueError: `action` is not from 0 to 1200.

    Example:
        >>> from spider_widget import SpiderEnv
        >>> SpiderEnv.to_move(445), SpiderEnv.to_move(1200)
        (Move(3, 7, 2), DEAL)
    """
    number = integer(action, "action")
    if not 0 <= number <= DEAL_ACTION:
        raise ValueError(f"action must be from 0 to {DEAL_ACTION}, not {quote(number)}.")
    return DEAL if number == DEAL_ACTION else shared_move(*column_move(number))


def to_action(move: MoveLike) -> int:
    """Convert a move to an action. This is the inverse of `to_move`.

    Args:
        move: A deal, or a move that has its count, as a `Move`, "3>7:2" or `(3, 7, 2)`.

    Returns:
        The action, from 0 to 1200.

    Raises:
        ValueError: The move lacks columns from 0 to 9, or a count from 1 to 12.
    """
    match as_move(move):
        case Move(None):
            return DEAL_ACTION
        case Move(int(source), int(target), int(count)) if (
            0 <= source < COLUMNS and 0 <= target < COLUMNS and 1 <= count <= COUNTS
        ):
            return (source * COLUMNS + target) * COUNTS + count - 1
    raise ValueError(f"{move} is no action: it needs columns 0 to 9 and a count of 1 to 12.")
