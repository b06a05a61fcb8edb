"""Chooses between the best exits of a search, by trying each against the cards that may show.

Every exit meets the same sampled orders of the unseen cards, so luck mostly cancels out. A trial
shows the next cards and searches again. After each round of trials the worse half drops out.
"""

import math
import random
import threading
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from ...engine.cards import RANK_MASK
from ...solver.compiler import Array
from ...solver.state import STATE
from .outlook import reveal
from .search import NOT_FOUND, Manner, search, tree_for
from .tree import DEALS, NO_EXIT, WINS, Tree

_CANDIDATES = 8
_MARGIN = 0.5  # in log odds; an exit that trails by more is not tried
_SURE = 5.0  # in log odds; past this, trials would only compare the network's errors
_TRIAL_BUDGET = 500
_TRIAL_OVERHEAD = 50  # what starting a search costs, in tables
_PLIES = 2
_PRIOR_TRIALS = 4  # how many trials the network's own opinion counts for
_MOST_TRIALS = 1000
_GOLDEN = 0.618
_MANNER = Manner()


def _chance(worth: float) -> float:
    return 0.5 + 0.5 * math.tanh(worth / 2)


def _candidates(nodes: Array) -> list[int]:
    """The best exits, best first. Of kin that end in the same way, only the best is taken."""
    exits = np.flatnonzero(nodes["exit"] != NO_EXIT)
    worth = nodes["worth"][exits]
    close = exits[worth >= worth.max() - _MARGIN]
    close = close[np.argsort(-nodes["worth"][close], kind="stable")]
    _, firsts = np.unique(nodes["kin"][close] + nodes["exit"][close], return_index=True)
    return [int(index) for index in close[np.sort(firsts)[:_CANDIDATES]]]


def _orders(unseen: Array) -> Iterator[Array]:
    """Orders of the unseen cards, in which each card comes first as often as any other.

    The first cards of successive orders are spread evenly over the ranks.
    """
    draw = random.Random(unseen.tobytes()).random  # the same in every version of Python
    cards = sorted(unseen.tolist(), key=lambda face: (face & RANK_MASK, face))
    size = len(cards)
    stride = next(n for n in count(round(size * _GOLDEN)) if math.gcd(n, size) == 1)
    for first in count(int(draw() * size), stride):
        rest = cards.copy()
        leader = rest.pop(first % size)
        rest.sort(key=lambda _: draw())
        yield np.array([leader, *rest], np.uint8)


class _Trials:
    def __init__(self, weights: Array, faces: Array) -> None:
        self._tree, self._faces = tree_for(weights, _TRIAL_BUDGET), faces
        self._states = np.zeros(1, STATE)
        nodes = self._tree.nodes
        self._root, self._words = self._states["words"], nodes["state"]["words"]
        self._exits, self._worths = nodes["exit"], nodes["worth"]
        self._met = self._tree.tally["nodes"]
        self.spent = 0

    def run(self, words: Array, kind: int, unseen: Array) -> float:
        """The chance of a win from an exit's state, if the cards show in this order."""
        faces, self._root[0] = self._faces.copy(), words
        for _ in range(_PLIES):
            unseen = unseen[reveal(self._states, faces, kind == DEALS, unseen) :]
            best = search(self._tree, self._states, faces, unseen, _TRIAL_BUDGET, _MANNER)
            self.spent += int(self._met[0]) + _TRIAL_OVERHEAD
            if best == NOT_FOUND:
                return 0.0
            kind, self._root[0] = int(self._exits[best]), self._words[best]
            if kind == WINS:
                break
        return _chance(float(self._worths[best]) + _MANNER.deal_cost * (kind == DEALS))


def choose(
    tree: Tree, best: int, faces: Array, unseen: Array, budget: int, cancel: threading.Event
) -> int:
    """The exit to play, given a search's `best`. The trials meet about `budget` tables in all."""
    nodes = tree.nodes[: tree.tally["nodes"][0]]
    if len(unseen) == 0 or nodes["worth"][best] > _SURE:
        return best
    totals = {index: _PRIOR_TRIALS * _chance(nodes["worth"][index]) for index in _candidates(nodes)}
    exits = {index: (nodes["state"]["words"][index], int(nodes["exit"][index])) for index in totals}
    trials, orders = _Trials(tree.weights, faces), _orders(unseen)
    rounds = (len(totals) - 1).bit_length()
    for number in range(1, rounds + 1):
        for order in islice(orders, _MOST_TRIALS):
            for index in totals:
                totals[index] += trials.run(*exits[index], order)
            if trials.spent >= budget * number / rounds or cancel.is_set():
                break
        kept = sorted(totals, key=lambda index: -totals[index])[: (len(totals) + 1) // 2]
        totals = {index: totals[index] for index in kept}
    return next(iter(totals))
