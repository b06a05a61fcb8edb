"""Chooses between the best exits of a search, by trying each against the cards that may show.

Every exit meets the same sampled orders of the unseen cards, so luck mostly cancels out. A trial
shows the next cards and searches again. After each round of trials the worse half drops out.
"""

import math
import random
import threading
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.compiled.state import STATE
from spider_widget.engine.core.cards import RANK_MASK

from .card_counts import reveal
from .search import NOT_FOUND, SearchParams, search, tree_for
from .tree import EXIT_DEAL, EXIT_WIN, NO_EXIT, Tree

_CANDIDATES = 8
_MARGIN = 0.5  # in log odds; an exit that trails by more is not tried
_TRIAL_BUDGETS = 400, 3000  # the second is for when the first finds no exit
_TRIAL_OVERHEAD = 50  # what starting a search costs, in tables
_GOLDEN = 0.618  # steps of this share of a list spread evenly over it, however many are taken
_LOST = 0.05  # about what the fitting gave a lost game for its progress
_PARAMS = SearchParams()


class _Policy(NamedTuple):
    plans: int  # how many a trial looks ahead
    prior: int  # how many trials the network's own opinion counts for
    budget: float  # as a share of the usual


# Ten new cards make trials far noisier than one does, and there are only five deals to get right.
_FOR_A_TURN_UP = _Policy(plans=3, prior=5, budget=1.0)
_FOR_A_DEAL = _Policy(plans=1, prior=16, budget=3.0)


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
    def __init__(self, weights: Array, faces: Array, plans: int) -> None:
        self._plans = plans
        self._tree, self._faces = tree_for(weights, max(_TRIAL_BUDGETS)), faces
        self._states = np.zeros(1, STATE)
        nodes = self._tree.nodes
        self._root, self._words = self._states["words"], nodes["state"]["words"]
        self._exits, self._worths = nodes["exit"], nodes["worth"]
        self._met = self._tree.tally["nodes"]
        self.spent = 0

    def run(self, words: Array, kind: int, unseen: Array) -> float:
        """The chance of a win from an exit's state, if the cards show in this order."""
        faces, self._root[0] = self._faces.copy(), words
        for _ in range(self._plans):
            unseen = unseen[reveal(self._states, faces, kind == EXIT_DEAL, unseen) :]
            best = self._search(faces, unseen)
            if best == NOT_FOUND:
                return _LOST
            kind, self._root[0] = int(self._exits[best]), self._words[best]
            if kind == EXIT_WIN:
                break
        return _chance(float(self._worths[best]) + _PARAMS.deal_cost * (kind == EXIT_DEAL))

    def _search(self, faces: Array, unseen: Array) -> int:
        for budget in _TRIAL_BUDGETS:
            best = search(self._tree, self._states, faces, unseen, budget, _PARAMS)
            self.spent += int(self._met[0]) + _TRIAL_OVERHEAD
            if best != NOT_FOUND or self._met[0] < budget:
                break
        return best


def choose(
    tree: Tree, best: int, faces: Array, unseen: Array, budget: int, cancel: threading.Event
) -> int:
    """The exit to play, given a search's `best`. `budget` is in tables, for all the trials."""
    nodes = tree.nodes[: tree.tally["nodes"][0]]
    if len(unseen) == 0:
        return best
    policy = _FOR_A_DEAL if nodes["exit"][best] == EXIT_DEAL else _FOR_A_TURN_UP
    chance = _chance(nodes["worth"][best])
    # Less is at stake in a game that is all but won or lost.
    allowance = budget * policy.budget * 2 * math.sqrt(chance * (1 - chance))
    totals = {index: policy.prior * _chance(nodes["worth"][index]) for index in _candidates(nodes)}
    exits = {index: (nodes["state"]["words"][index], int(nodes["exit"][index])) for index in totals}
    trials, orders = _Trials(tree.weights, faces, policy.plans), _orders(unseen)
    rounds = (len(totals) - 1).bit_length()
    for number in range(1, rounds + 1):
        while trials.spent < allowance * number / rounds and not cancel.is_set():
            order = next(orders)
            for index in totals:
                totals[index] += trials.run(*exits[index], order)
        kept = sorted(totals, key=lambda index: -totals[index])[: (len(totals) + 1) // 2]
        totals = {index: totals[index] for index in kept}
    return next(iter(totals))
