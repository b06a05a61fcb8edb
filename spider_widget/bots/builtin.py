"""The bots that come with the package. Each depends on its view alone, and never loops."""

import random

from spider_widget.engine.core import rules
from spider_widget.engine.core.moves import DEAL, Move, shared_move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.view import View
from spider_widget.engine.hints import lookahead, plans

_MAX_RANDOM_MOVES = 100


def greedy(view: View) -> tuple[Move, ...] | None:
    """Plays the plan behind the best hint, and resigns when there is none."""
    found = plans.plans(visible_state(view))
    if not found:
        return None
    path, deals = found[0]
    return (*(shared_move(*column_move) for column_move in path.column_moves), *[DEAL] * deals)


def random_bot(view: View) -> tuple[Move, ...] | None:
    """Picks legal moves at random, the same ones for the same view.

    It answers with all its moves up to the next turn-up, run or deal, because one move at a time
    it would repeat itself for ever on meeting a view again. After 100 moves with none, it resigns.
    """
    visible = visible_state(view)
    draw = random.Random(
        bytes([*visible.face_down, visible.deals_left]) + b"|".join(visible.up)
    ).random
    path = lookahead.start(visible)
    for _ in range(_MAX_RANDOM_MOVES):
        options = [
            *rules.column_moves(path.up),
            *[None] * rules.can_deal(visible._replace(up=path.up)),
        ]
        if not options:
            break
        column_move = options[int(draw() * len(options))]
        if column_move:
            path = lookahead.extend(visible, path, column_move)
        if not column_move or path.is_irreversible:
            return (
                *(shared_move(*column_move) for column_move in path.column_moves),
                *[DEAL] * (not column_move),
            )
    # The moves led to a lost position, or made no progress.
    return None
