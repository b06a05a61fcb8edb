"""Chooses between the best endpoints of a search, by rollouts and successive halving.

A rollout reveals the next cards from a sampled order of the unseen ones, and searches again. Every
endpoint gets the same orders, so luck mostly cancels out. After each round the worse half is
dropped.
"""

import math
import random
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from spider_widget.compiled.cancelling import stop_if_cancelled
from spider_widget.compiled.compiler import Array
from spider_widget.compiled.state import CARD_MASK, STATE
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import VisibleState

from .card_counts import pack_visible, reveal
from .network import load_weights
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import END_DEAL, END_TURN_UP, END_WIN, NO_ENDPOINT

_CANDIDATES = 8
_MARGIN = 0.5  # in log odds; an endpoint that is worse than the best by more is not tried
_SEARCH_BUDGETS = 400, 3000  # the second is for when the first finds no endpoint
_SEARCH_OVERHEAD = 50  # what starting a search costs, in positions
_GOLDEN = 0.618  # steps of this share of a list spread evenly over it, however many are taken
_LOSS_SCORE = 0.02  # about what the fitting gave a lost game for its progress
_SEARCH_PARAMS = SearchParams()

# How many rollouts the network's own estimate counts for. Ten new cards make them far noisier
# than one does.
_TURN_UP_PRIOR, _DEAL_PRIOR = 3, 30
_DEAL_FACTOR = 4  # so a deal also gets this many times the budget


def win_chance(value: float) -> float:
    return 0.5 + 0.5 * math.tanh(value / 2)


def stake(value: float) -> float:
    """How much there is to play for: 1 in an even game, and less in one nearly won or lost."""
    chance = win_chance(value)
    return 2 * math.sqrt(chance * (1 - chance))


def best_endpoints(nodes: Array, margin: float, most: int) -> list[int]:
    """Best first, with at most one of each kind from each cluster. `margin` is in log odds."""
    endpoints = np.flatnonzero(nodes["endpoint"] != NO_ENDPOINT)
    value = nodes["end_value"][endpoints]
    close = endpoints[value >= value.max() - margin]
    close = close[np.argsort(-nodes["end_value"][close], kind="stable")]
    _, firsts = np.unique(nodes["cluster_key"][close] + nodes["endpoint"][close], return_index=True)
    return [int(index) for index in close[np.sort(firsts)[:most]]]


def _orders(unseen: Array, salt: bytes = b"") -> Iterator[Array]:
    """Orders of the unseen cards, in which each card comes first as often as any other.

    The first cards of successive orders are spread evenly over the ranks.
    """
    draw = random.Random(unseen.tobytes() + salt).random  # the same in every version of Python
    cards = sorted(unseen.tolist(), key=lambda face: (face & RANK_MASK, face))
    size = len(cards)
    stride = next(n for n in count(round(size * _GOLDEN)) if math.gcd(n, size) == 1)
    for first in count(int(draw() * size), stride):
        rest = cards.copy()
        first_card = rest.pop(first % size)
        rest.sort(key=lambda _: draw())
        yield np.array([first_card, *rest], np.uint8)


class _Rollouts:
    def __init__(self, faces: Array, plans: int, first_budget: int = 0) -> None:
        """`first_budget` is for a larger search than usual at the start of each rollout."""
        first = tuple(sorted({max(first_budget, budget) for budget in _SEARCH_BUDGETS}))
        self._budgets = [first, *[_SEARCH_BUDGETS] * (plans - 1)]
        self._tree, self._faces = tree_for(load_weights(), max(first)), faces
        self._states = np.zeros(1, STATE)
        nodes = self._tree.nodes
        self._root, self._words = self._states["words"], nodes["state"]["words"]
        self._endpoints, self._end_values = nodes["endpoint"], nodes["end_value"]
        self._node_count = self._tree.counters["nodes"]
        self.spent = 0

    def run(self, words: Array, kind: int, unseen: Array) -> float:
        """The chance of a win from an endpoint's state, if the cards are revealed in this order."""
        faces, self._root[0] = self._faces.copy(), words
        for budgets in self._budgets:
            unseen = unseen[reveal(self._states, faces, kind == END_DEAL, unseen) :]
            best = self._search(faces, unseen, budgets)
            if best == NOT_FOUND:
                return _LOSS_SCORE
            kind, self._root[0] = int(self._endpoints[best]), self._words[best]
            if kind == END_WIN:
                break
        return win_chance(
            float(self._end_values[best]) + _SEARCH_PARAMS.deal_cost * (kind == END_DEAL)
        )

    def _search(self, faces: Array, unseen: Array, budgets: tuple[int, ...]) -> int:
        for budget in budgets:
            best = search(self._tree, self._states, faces, unseen, budget, _SEARCH_PARAMS)
            self.spent += int(self._node_count[0]) + _SEARCH_OVERHEAD
            if best != NOT_FOUND or self._node_count[0] < budget:
                break
        return best


def choose_endpoint(
    nodes: Array, best: int, charges: Array, faces: Array, unseen: Array, budget: int
) -> int:
    """The endpoint to play, given a search's `best`. `budget` is in positions, for a turn-up.

    `charges` are what each node's value has lost for its moves. Its rollouts lose as much.
    """
    if len(unseen) == 0:
        return best
    deals = nodes["endpoint"][best] == END_DEAL
    prior, factor = (_DEAL_PRIOR, _DEAL_FACTOR) if deals else (_TURN_UP_PRIOR, 1)
    allowance = factor * budget * stake(nodes["end_value"][best])
    candidates = best_endpoints(nodes, _MARGIN, _CANDIDATES)
    totals = {index: prior * win_chance(nodes["end_value"][index]) for index in candidates}
    endpoints = {
        index: (nodes["state"]["words"][index], int(nodes["endpoint"][index])) for index in totals
    }
    rollouts, orders = _Rollouts(faces, plans=1), _orders(unseen)
    values = nodes["end_value"]
    handicaps = {n: win_chance(values[n] + charges[n]) - win_chance(values[n]) for n in totals}
    rounds = (len(totals) - 1).bit_length()
    for number in range(1, rounds + 1):
        while rollouts.spent < allowance * number / rounds:
            stop_if_cancelled()
            order = next(orders)
            for index in totals:
                totals[index] += rollouts.run(*endpoints[index], order) - handicaps[index]
        kept = sorted(totals, key=lambda index: -totals[index])[: (len(totals) + 1) // 2]
        totals = {index: totals[index] for index in kept}
    return next(iter(totals))


def roll_out(
    table: VisibleState,
    deals: bool,
    unseen: bytes,
    plans: int,
    numbers: range,
    first_budget: int = 0,
) -> tuple[float, ...]:
    """What the rollouts with these numbers make of a table that is about to show cards.

    Rollouts of one number have the same order of cards. They are not the orders that chose the
    expert's plan, which would flatter it.
    """
    states, faces = pack_visible(table)
    states["top"] &= CARD_MASK  # a face-down card that nothing covers is about to turn up
    rollouts, words = _Rollouts(faces, plans, first_budget), states["words"][0]
    orders = _orders(np.frombuffer(unseen, np.uint8), salt=b"judge")
    kind = END_DEAL if deals else END_TURN_UP
    return tuple(
        rollouts.run(words, kind, order) for order in islice(orders, numbers.start, numbers.stop)
    )
