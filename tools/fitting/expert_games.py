"""Self-play for `tools.fitting.expert`: games with a small search, stored as samples.

Each plan in a game leaves three samples. CHOSEN is the endpoint that was played. ALTERNATIVE is one
that nearly was, and SUCCESSOR is where the next plan would have led from there, given the same
cards. Luck is much the same for both, so their difference is less noisy than either alone.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from spider_widget.engine.core import shuffle
from spider_widget.expert.card_counts import pack_visible, reveal
from spider_widget.expert.column_features import hash_combine
from spider_widget.expert.search import NOT_FOUND, SearchParams, search, tree_for
from spider_widget.expert.tree import END_DEAL, END_WIN
from tools.fitting.expert_samples import (
    ALTERNATIVE,
    CHOSEN,
    NO_ALTERNATIVE,
    NOT_OVER,
    SAMPLE_SIZE,
    SUCCESSOR,
    jit,
    write_sample,
)

# A handicapped game starts after up to this many deals, by suits. Otherwise the easier games are
# lost too seldom to learn what loses them.
HANDICAPS = {1: 4, 2: 1, 4: 0}
FACE_DOWN_AT_START, RUNS_TO_WIN = 44, 8
LONGEST_GAME = 64  # in plans: each turns up a card, deals or completes a run
RETRY_FACTOR = 8  # times the budget, before resigning
ALTERNATIVE_NOISE = 0.5  # in log odds: the most noise that is added to an alternative's value
PARAMS = SearchParams()


class PlayedGame(NamedTuple):
    suits: int
    won: bool
    samples: np.ndarray
    outcomes: np.ndarray
    """For each plan, and for its alternative: the result if the game ended there, or NOT_OVER."""
    moves: list[int]


@jit
def pick_alternative(nodes, count, best, salt):
    """A good endpoint of the same kind as the best. Three times in four, its cluster differs."""
    alternative, best_value = NOT_FOUND, -np.inf
    for index in range(count):
        node, chosen = nodes[index], nodes[best]
        key, chosen_key = (
            (node.cluster_key, chosen.cluster_key) if salt & 3 else (node.key, chosen.key)
        )
        value = node.end_value + ALTERNATIVE_NOISE * (hash_combine(key, salt) >> 8 & 1023) / 1024
        if node.endpoint == chosen.endpoint and key != chosen_key and value > best_value:
            alternative, best_value = index, value
    return alternative


class Player:
    def __init__(self, weights, options):
        self.tree, self.options = tree_for(weights, RETRY_FACTOR * options.budget), options
        nodes = self.tree.nodes
        self.endpoints, self.depths = nodes["endpoint"], nodes["depth"]
        self.words, self.node_count = nodes["state"]["words"], self.tree.counters["nodes"]

    def advance(self, states, faces, unseen, dealing, win_share):
        """Reveals cards and searches. Returns the best endpoint, unseen cards and outcome."""
        tree, budget = self.tree, self.options.budget
        unseen = unseen[reveal(states, faces, dealing, unseen) :]
        best = search(tree, states, faces, unseen, budget, PARAMS)
        if best == NOT_FOUND and tree.counters["queued"][0]:
            best = search(tree, states, faces, unseen, RETRY_FACTOR * budget, PARAMS)
        if best != NOT_FOUND:
            return best, unseen, 1.0 if self.endpoints[best] == END_WIN else NOT_OVER
        # A loss earns a little for its progress, which is all there is to learn from at first.
        left = min(len(unseen) / FACE_DOWN_AT_START, 1) + tree.counts["runs_left"][0] / RUNS_TO_WIN
        return best, unseen, (1 - win_share) * (1 - left / 2)

    def try_alternative(self, best, states, faces, unseen, samples, salt, win_share):
        """Records an alternative to the best endpoint, and its successor. Returns the outcome."""
        alternative = pick_alternative(self.tree.nodes, self.node_count[0], best, salt)
        if alternative == NOT_FOUND or not write_sample(
            self.tree, alternative, faces, samples[ALTERNATIVE]
        ):
            return NO_ALTERNATIVE
        states["words"][0], faces = self.words[alternative], faces.copy()
        dealing = bool(self.endpoints[alternative] == END_DEAL)
        successor, _, outcome = self.advance(states, faces, unseen, dealing, win_share)
        if outcome == NOT_OVER and not write_sample(
            self.tree, successor, faces, samples[SUCCESSOR]
        ):
            return NO_ALTERNATIVE
        return outcome

    def play(self, suits, seed, win_share):
        """One game. The hidden cards are revealed in the order of a list, wherever they lie."""
        layout = shuffle.shuffled(suits, seed)
        states, faces = pack_visible(layout.visible)
        unseen = np.frombuffer(b"".join(layout.down) + layout.stock, np.uint8).copy()
        for _ in range(seed // 8 % (HANDICAPS[suits] + 1) * self.options.handicaps):
            unseen = unseen[reveal(states, faces, True, unseen) :]
        samples, moves = np.empty((LONGEST_GAME, 3, SAMPLE_SIZE), np.int16), []
        outcomes, dealing = np.full((LONGEST_GAME, 2), (NOT_OVER, NO_ALTERNATIVE)), False
        while True:
            best, unseen, outcome = self.advance(states, faces, unseen, dealing, win_share)
            count = len(moves)
            if outcome != NOT_OVER:
                outcomes[count - 1, CHOSEN] = outcome
                return PlayedGame(suits, outcome == 1, samples[:count], outcomes[:count], moves)
            words, dealing = self.words[best].copy(), bool(self.endpoints[best] == END_DEAL)
            if write_sample(self.tree, best, faces, samples[count, CHOSEN]):
                moves.append(int(self.depths[best]))
                if self.options.margin_weight:
                    arguments = samples[count], seed + count, win_share
                    outcomes[count, ALTERNATIVE] = self.try_alternative(
                        best, states, faces, unseen, *arguments
                    )
            states["words"][0] = words


class ReplayBuffer:
    """The latest games' samples, in a ring."""

    def __init__(self, size):
        self.samples = np.empty((size, 3, SAMPLE_SIZE), np.int16)
        self.outcomes, self.discounts = np.empty((size, 2)), np.empty(size)
        self.games, self.end = deque(), 0

    def add(self, game, discount):
        count = len(game.moves)
        start = self.end if self.end + count <= len(self.samples) else 0
        while self.games and start == 0 and self.games[0][0] >= self.end:
            self.games.popleft()
        self.end = start + count
        while self.games and start <= self.games[0][0] < self.end:
            self.games.popleft()
        self.samples[start : self.end] = game.samples
        self.outcomes[start : self.end] = game.outcomes
        self.discounts[start : self.end] = discount ** np.array(game.moves)
        self.games.append((start, self.end))

    def draw(self, count, rng):
        """The indexes of the samples of `count` games, each game's in order."""
        games = list(self.games)
        chosen = rng.choice(len(games), min(count, len(games)), replace=False)
        return np.concatenate([np.arange(*games[index]) for index in chosen])
