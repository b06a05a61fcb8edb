"""Chooses between the best endpoints of a search, by rollouts and successive halving.

A rollout reveals the next cards from a sampled order of the unseen ones, and searches again. Every
endpoint gets the same orders, so luck mostly cancels out. After each round the worse half is
dropped.
"""

import math
import random
from collections.abc import Iterator
from functools import partial
from itertools import count, islice, takewhile

import numpy as np

from spider_widget.compiled.cancelling import stop_if_cancelled
from spider_widget.compiled.compiler import Array
from spider_widget.compiled.state import CARD_MASK, STATE
from spider_widget.compiled.threads import side_by_side
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import VisibleState

from .card_counts import pack_visible, reveal
from .network import load_weights
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import END_DEAL, END_TURN_UP, END_WIN, NO_ENDPOINT

_CANDIDATES = 16
_MARGIN = 0.5  # in log odds; an endpoint that is worse than the best by more is not tried
_SEARCH_BUDGETS = 400, 3000  # the second is for when the first finds no endpoint
_GOLDEN = 0.618  # steps of this share of a list spread evenly over it, however many are taken
_LOSS_SCORE = 0.02  # about what the fitting gave a lost game for its progress
_SEARCH_PARAMS = SearchParams()

# How many rollouts the network's own estimate counts for. Ten new cards make them far noisier
# than one does.
_TURN_UP_PRIOR, _DEAL_PRIOR = 3, 30
_DEAL_FACTOR = 4  # so a deal also gets this many times as many
# Where a table is tight, most rollouts need the second search. This keeps such a decision short.
_MOST_POSITIONS = 1600  # for each rollout that is asked for

_Found = tuple[Array, int, float]  # a search's best endpoint: its state, its kind and its value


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
    """From one endpoint."""

    def __init__(
        self, words: Array, kind: int, faces: Array, plans: int = 1, first_budget: int = 0
    ) -> None:
        """`first_budget` is for a larger search than usual at the start of each rollout."""
        first = tuple(sorted({max(first_budget, budget) for budget in _SEARCH_BUDGETS}))
        self._budgets = [first, *[_SEARCH_BUDGETS] * (plans - 1)]
        self._start, self._tree = (words, kind, faces), tree_for(load_weights(), max(first))
        self._states = np.zeros(1, STATE)
        nodes = self._tree.nodes
        self._root, self._words = self._states["words"], nodes["state"]["words"]
        self._endpoints, self._end_values = nodes["endpoint"], nodes["end_value"]
        self._node_count = self._tree.counters["nodes"]
        self._found: dict[tuple[int, bytes], _Found | None] = {}
        self.spent = 0

    def run(self, unseen: Array) -> float:
        """The chance of a win, if the cards are revealed in this order."""
        words, kind, faces = self._start
        faces = faces.copy()
        for plan, budgets in enumerate(self._budgets):
            self._root[0] = words
            unseen = unseen[reveal(self._states, faces, kind == END_DEAL, unseen) :]
            key = plan, faces.tobytes()  # many orders begin with the same card
            if key not in self._found:
                self._found[key] = self._search(faces, unseen, budgets)
            if not (found := self._found[key]):
                return _LOSS_SCORE
            words, kind, value = found
            if kind == END_WIN:
                break
        return win_chance(value + _SEARCH_PARAMS.deal_cost * (kind == END_DEAL))

    def _search(self, faces: Array, unseen: Array, budgets: tuple[int, ...]) -> _Found | None:
        for budget in budgets:
            best = search(self._tree, self._states, faces, unseen, budget, _SEARCH_PARAMS)
            self.spent += int(self._node_count[0])
            if best != NOT_FOUND:
                kind, value = int(self._endpoints[best]), float(self._end_values[best])
                return self._words[best].copy(), kind, value
            if self._node_count[0] < budget:
                break
        return None


def choose_endpoint(
    nodes: Array, best: int, charges: Array, faces: Array, unseen: Array, number: float
) -> int:
    """The endpoint to play, given a search's `best`, after about `number` rollouts for a turn-up.

    `charges` are what each node's value has lost for its moves. Its rollouts lose as much.
    """
    if len(unseen) == 0:
        return best
    kinds, values = nodes["endpoint"], nodes["end_value"]
    prior, factor = (_DEAL_PRIOR, _DEAL_FACTOR) if kinds[best] == END_DEAL else (_TURN_UP_PRIOR, 1)
    left = best_endpoints(nodes, _MARGIN, _CANDIDATES)
    totals = {n: prior * win_chance(values[n]) for n in left}
    rollouts = {n: _Rollouts(nodes["state"]["words"][n], int(kinds[n]), faces) for n in left}
    # Without a deal, the result is exact once each card has come first.
    orders = islice(_orders(unseen), None if END_DEAL in kinds[left] else len(unseen))
    rounds = (len(left) - 1).bit_length()

    def gains(some_orders: list[Array], positions: float, n: int) -> list[float]:
        handicap = win_chance(values[n] + charges[n]) - win_chance(values[n])
        found, limit = [], rollouts[n].spent + positions
        for order in takewhile(lambda _: rollouts[n].spent <= limit, some_orders):
            stop_if_cancelled()
            found.append(rollouts[n].run(order) - handicap)
        return found

    for _ in range(rounds):
        share = number / rounds / len(left)
        some_orders = list(islice(orders, math.ceil(share * factor * stake(values[best]))))
        with side_by_side(partial(gains, some_orders, share * _MOST_POSITIONS), left) as results:
            for by_endpoint in zip(*results, strict=False):  # the orders that all of them reached
                totals = {n: totals[n] + gain for n, gain in zip(left, by_endpoint, strict=True)}
        left = sorted(left, key=totals.__getitem__, reverse=True)[: (len(left) + 1) // 2]
    return left[0]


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
    kind = END_DEAL if deals else END_TURN_UP
    rollouts = _Rollouts(states["words"][0], kind, faces, plans, first_budget)
    orders = _orders(np.frombuffer(unseen, np.uint8), salt=b"judge")
    return tuple(map(rollouts.run, islice(orders, numbers.start, numbers.stop)))
