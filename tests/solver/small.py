"""Small random positions, and a brute force that uses nothing of the solver's."""

import heapq
import itertools
import random

from spider_widget import Position
from tests.support import RANKS


def small_position(seed, deals):
    """A few whole runs, cut in pieces and scattered, with some cards face down."""
    rng = random.Random(seed)
    suits = [rng.choice("SHD") for _ in range(rng.randint(2, 3) + deals)]
    runs = [[rank + suit for rank in reversed(RANKS)] for suit in suits]
    stock = [rng.choice([run for run in runs if run]).pop() for _ in range(10 * deals)]
    pieces = []
    for run in filter(None, runs):
        cuts = sorted({0, len(run), *(rng.randrange(len(run)) for _ in range(rng.randint(5, 12)))})
        pieces += [run[low:high] for low, high in itertools.pairwise(cuts)]
    rng.shuffle(pieces)
    lines = [f"stock: {' '.join(stock)}"]
    for column in range(10):
        cards = [card for piece in pieces[column::10] for card in piece]
        if cards:
            cards.insert(rng.choice([0, len(cards) - 1, len(cards) - 1]), "|")
        lines.append(f"{column}: {' '.join(cards)}")
    return Position.from_text("\n".join(lines))


def essence(position):
    """What matters of a position. Without a stock, the order of the columns does not."""
    sight, down, stock = position._layout
    columns = tuple(zip(down, sight.up, strict=True))
    return (columns, stock) if stock else tuple(sorted(columns))


def untidiness(position):
    sight, down, stock = position._layout
    breaks = sum(a != b + 1 for pile in sight.up for a, b in itertools.pairwise(pile + b"\0"))
    return breaks + sum(map(len, down)) + 2 * len(stock)


def brute_force(position, most):
    """Whether it can be won (None if that takes more than `most` positions), and how many."""
    seen = {essence(position)}
    waiting = [(0, 0, position)]
    while waiting:
        position = heapq.heappop(waiting)[2]
        for move in position.legal_moves():
            child = position.after(move)
            if child.status == "won":
                return True, len(seen)
            if essence(child) not in seen:
                seen.add(essence(child))
                heapq.heappush(waiting, (untidiness(child), -len(seen), child))
        if len(seen) > most:
            return None, len(seen)
    return False, len(seen)
