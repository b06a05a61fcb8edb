"""Small random positions, and a brute force that uses nothing of the solver's."""

import heapq
import itertools
import random

from spider_widget import Position
from tests.support import RANKS


def small_position(seed, deals):
    """Whole runs, so that a mere count of the cards cannot tell whether they can be won."""
    rng = random.Random(seed)
    columns, stock = (shuffled_runs if seed % 2 else cut_runs)(rng, deals)
    lines = [f"stock: {' '.join(stock)}"]
    for number, cards in enumerate(columns):
        if cards:
            cards.insert(rng.choice([0, rng.randrange(len(cards))]), "|")
        lines.append(f"{number}: {' '.join(cards)}")
    return Position.from_text("\n".join(lines))


def runs(rng, count):
    return [[rank + suit for rank in reversed(RANKS)] for suit in rng.choices("SHD", k=count)]


def cut_runs(rng, deals):
    """Runs cut in a few pieces. Most of these can be won."""
    whole = runs(rng, 2 + deals)
    stock = [rng.choice([run for run in whole if run]).pop() for _ in range(10 * deals)]
    pieces = []
    for run in whole:
        cuts = sorted({0, len(run), *(rng.randint(0, len(run)) for _ in range(7))})
        pieces += [run[low:high] for low, high in itertools.pairwise(cuts)]
    rng.shuffle(pieces)
    return [[card for piece in pieces[n::10] for card in piece] for n in range(10)], stock


def shuffled_runs(rng, deals):
    """Shuffled runs, with mostly odd ranks uncovered or to be dealt, so that few cards can move."""
    cards = [card for run in runs(rng, 4 + deals) for card in run]
    cards.sort(key=lambda card: rng.random() + (0.5 + deals / 2) * (RANKS.index(card[0]) % 2))
    exposed, buried = cards[: 10 + 10 * deals], cards[10 + 10 * deals :]
    rng.shuffle(exposed)
    rng.shuffle(buried)
    even = next(n for n, card in enumerate(buried) if RANKS.index(card[0]) % 2)
    exposed[0], buried[even] = buried[even], exposed[0]
    return [[*buried[n::10], exposed[n]] for n in range(10)], exposed[10:]


def position_key(position):
    """What matters of a position. Without a stock, the order of the columns does not."""
    visible, down, stock = position._layout
    columns = tuple(zip(down, visible.up, strict=True))
    return (columns, stock) if stock else tuple(sorted(columns))


def disorder(position):
    visible, down, stock = position._layout
    breaks = sum(a != b + 1 for pile in visible.up for a, b in itertools.pairwise(pile + b"\0"))
    return (
        breaks + sum(map(len, down)) + 3 * len(stock) + (2 * visible.up.count(b"") if stock else 0)
    )


def brute_force(position, max_positions):
    """Whether it can be won (None if `max_positions` are too few), and how many it saw."""
    seen = {position_key(position)}
    queue = [(0, 0, position)]
    for _ in range(max_positions):
        if not queue:
            return False, len(seen)
        position = heapq.heappop(queue)[2]
        for move in position.legal_moves():
            child = position.after(move)
            if (key := position_key(child)) not in seen:
                if child.status == "won":
                    return True, len(seen)
                seen.add(key)
                heapq.heappush(queue, (disorder(child), -len(seen), child))
    return None, len(seen)
