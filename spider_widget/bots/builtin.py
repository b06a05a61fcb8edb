"""The bots that come with the package. Each depends on its view alone, and never loops."""

import random

from ..engine import lookahead, plans, rules
from ..engine.moves import DEAL, Move, shared_move
from ..engine.view import View

_LONGEST_WALK = 100


def greedy(view: View) -> tuple[Move, ...] | None:
    """Plays the plan behind the best hint, and resigns when there is none."""
    found = plans.plans(view._sight)
    if not found:
        return None
    line, deals = found[0]
    return (*(shared_move(*shift) for shift in line.shifts), *[DEAL] * deals)


def random_bot(view: View) -> tuple[Move, ...] | None:
    """Picks legal moves at random, the same ones for the same view.

    It answers with all its moves up to the next turn-up, run or deal, because one move at a time
    it would repeat itself for ever on meeting a view again. After 100 moves with none, it resigns.
    """
    sight = view._sight
    draw = random.Random(bytes([*sight.face_down, sight.deals_left]) + b"|".join(sight.up)).random
    line = lookahead.start(sight)
    for _ in range(_LONGEST_WALK):
        options = [*rules.shifts(line.up), *[None] * rules.can_deal(sight._replace(up=line.up))]
        if not options:
            break
        shift = options[int(draw() * len(options))]
        if shift:
            line = lookahead.extend(sight, line, shift)
        if not shift or line.lasting:
            return (*(shared_move(*shift) for shift in line.shifts), *[DEAL] * (not shift))
    # It has either moved into a lost position or got nowhere.
    return None
