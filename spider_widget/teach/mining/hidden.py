"""Rearranges a position's hidden cards, so that they are of as little use as can be."""

import random
from collections.abc import Callable, Iterator, Sequence

from spider_widget.engine.positions.position import layout_of
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, Layout

from .blind import Reach
from .candidates import Candidate

DEALS_KEPT = 2
"""In a puzzle that ends with a deal. The second is there so that the first does not lose."""
ARRANGEMENTS = 20


def arrangements(candidate: Candidate) -> Iterator[Layout]:
    """The same face-up cards over others from the same unseen ones. Spare stock is left out."""
    real = layout_of(candidate.position)
    deals = DEALS_KEPT if candidate.goal.deals else 0
    if deals > real.visible.deals_left:
        return
    groups = Reach(real.visible).groups()
    takers = {group[-1] & RANK_MASK for group in groups}
    movers = {card & RANK_MASK for group in groups for card in group}
    for number in range(ARRANGEMENTS):
        draw = random.Random(number).random
        unseen = sorted(rules.hidden_cards(real), key=lambda _: draw())
        stock = b"".join(_deal_without_moves(unseen) for _ in range(deals))
        if len(stock) < deals * COLUMNS:
            continue
        # Cards of no use at all may leave no move at the goal, so later tries are less strict.
        slack = 4 * number / ARRANGEMENTS
        tops = _least_useful(unseen, real.visible.face_down, takers, movers, slack, draw)
        down = [
            bytes([*(unseen.pop() for _ in range(count - 1)), tops.pop()]) if count else b""
            for count in real.visible.face_down
        ]
        yield rules.lay_out(tuple(down), real.visible.up, stock, real.visible.completed)


def _deal_without_moves(unseen: list[int]) -> bytes:
    """Takes ten cards whose ranks are all odd or all even, or fewer if there are not so many."""
    alike = max(([card for card in unseen if card % 2 == odd] for odd in (0, 1)), key=len)
    for card in alike[:COLUMNS]:
        unseen.remove(card)
    return bytes(alike[:COLUMNS])


def _least_useful(
    unseen: list[int],
    face_down: Sequence[int],
    takers: set[int],
    movers: set[int],
    slack: float,
    draw: Callable[[], float],
) -> list[int]:
    """Takes a card to turn up in each column that has one."""
    tops: list[int] = []

    def use(card: int) -> float:
        rank = card & RANK_MASK
        fits_another = any(abs(rank - (top & RANK_MASK)) == 1 for top in tops)
        return 2 * (rank + 1 in takers) + (rank - 1 in movers) + fits_another + slack * draw()

    for _ in filter(None, face_down):
        tops.append(min(unseen, key=use))
        unseen.remove(tops[-1])
    return sorted(tops, key=lambda _: draw())
