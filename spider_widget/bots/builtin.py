"""The bots that come with the package. Each depends on its view alone, and never loops."""

import random

from spider_widget.engine.hints import lookahead, plans
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import DEAL, Move, shared_move

_MAX_RANDOM_MOVES = 100


def greedy(view: View) -> tuple[Move, ...] | None:
    r"""A bot that plays the plan behind the best hint.

    Args:
        view: What the player sees, such as `game.view`.

    Returns:
        One or more moves to play in order, or None to resign when there is no hint.

    Example:
        >>> from spider_widget import Game
        >>> greedy(Game.from_position("0: 4H | 9S \n 1: TS").view)
        (Move(0, 1, 1),)
    """
    plan = next(plans.plans(visible_state(view)), None)
    return plan and _moves_of(plan.path, deals=plan.deals)


def random_bot(view: View) -> tuple[Move, ...] | None:
    """A bot that picks legal moves at random, always the same ones for the same view.

    It returns several moves at once because, one move at a time, it would loop for ever on meeting
    a view again.

    Args:
        view: What the player sees, such as `game.view`.

    Returns:
        Moves up to and including the next turn-up, completed run or deal. None, to resign, if it
        runs out of legal moves first, or reaches none of those in 100 moves.
    """
    visible = visible_state(view)
    draw = random.Random(
        bytes([*visible.face_down, visible.deals_left]) + b"|".join(visible.up)
    ).random
    path = lookahead.start(visible)
    for _ in range(_MAX_RANDOM_MOVES):
        options: list[rules.ColumnMove | None] = [*rules.column_moves(path.up)]
        if rules.can_deal(visible._replace(up=path.up)):
            options.append(None)
        if not options:
            break
        column_move = options[int(draw() * len(options))]
        if column_move is None:
            return _moves_of(path, deals=True)
        path = lookahead.extend(visible, path, column_move)
        if path.is_irreversible:
            return _moves_of(path, deals=False)
    # The moves led to a lost position, or made no progress.
    return None


def _moves_of(path: lookahead.MovePath, *, deals: bool) -> tuple[Move, ...]:
    moves = [shared_move(*column_move) for column_move in path.column_moves]
    if deals:
        moves.append(DEAL)
    return tuple(moves)
