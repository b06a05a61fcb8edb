"""The self-play of `expert_fit`: games with a small search, kept as samples.

Each plan in a game leaves three samples. CHOSEN is the exit that was played. RIVAL is one that
nearly was, and SEQUEL is where the next plan would have led from there, had the same cards shown.
Luck is much the same for both, so the difference between them tells more than either alone.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from spider_widget.engine.core import shuffle
from spider_widget.expert.card_counts import pack_visible, reveal
from spider_widget.expert.column_features import mixed
from spider_widget.expert.search import NOT_FOUND, SearchParams, search, tree_for
from spider_widget.expert.tree import EXIT_DEAL, EXIT_WIN
from tools.fitting.expert_samples import (
    CHOSEN,
    GOES_ON,
    NO_RIVAL,
    RIVAL,
    SAMPLE,
    SEQUEL,
    compiled,
    record,
)

# A handicapped game starts after up to this many deals, by suits. Otherwise the easier games are
# lost too seldom to learn what loses them.
HANDICAPS = {1: 4, 2: 1, 4: 0}
FACE_DOWN, RUNS = 44, 8
LONGEST_GAME = 64  # in plans: each turns up a card, deals or completes a run
SECOND_TRY = 8  # times the budget, before resigning
RIVALRY = 0.5  # in log odds: the most that chance adds to a rival's worth
PARAMS = SearchParams()


class Played(NamedTuple):
    suits: int
    won: bool
    samples: np.ndarray
    outcomes: np.ndarray
    """For each plan, and for its rival: what the game came to if it ended there, or GOES_ON."""
    moves: list[int]


@compiled
def rival_of(nodes, count, best, salt):
    """A good exit of the same kind as the best. Three times in four it is not of the same kin."""
    rival, most = NOT_FOUND, -np.inf
    for index in range(count):
        node, chosen = nodes[index], nodes[best]
        name, taken = (node.kin, chosen.kin) if salt & 3 else (node.key, chosen.key)
        worth = node.worth + RIVALRY * (mixed(name, salt) >> 8 & 1023) / 1024
        if node.exit == chosen.exit and name != taken and worth > most:
            rival, most = index, worth
    return rival


class Player:
    def __init__(self, weights, options):
        self.tree, self.options = tree_for(weights, SECOND_TRY * options.budget), options
        nodes = self.tree.nodes
        self.exits, self.depths = nodes["exit"], nodes["depth"]
        self.words, self.met = nodes["state"]["words"], self.tree.tally["nodes"]

    def advance(self, states, faces, unseen, deals, win_share):
        """Shows the next cards and searches. Gives the best exit, the unseen and the outcome."""
        tree, budget = self.tree, self.options.budget
        unseen = unseen[reveal(states, faces, deals, unseen) :]
        best = search(tree, states, faces, unseen, budget, PARAMS)
        if best == NOT_FOUND and tree.tally["queued"][0]:
            best = search(tree, states, faces, unseen, SECOND_TRY * budget, PARAMS)
        if best != NOT_FOUND:
            return best, unseen, 1.0 if self.exits[best] == EXIT_WIN else GOES_ON
        # A loss earns a little for its progress, which is all there is to learn from at first.
        left = min(len(unseen) / FACE_DOWN, 1) + tree.counts["runs_left"][0] / RUNS
        return best, unseen, (1 - win_share) * (1 - left / 2)

    def try_rival(self, best, states, faces, unseen, samples, salt, win_share):
        """Records a rival of the best exit and its sequel, and gives the outcome."""
        rival = rival_of(self.tree.nodes, self.met[0], best, salt)
        if rival == NOT_FOUND or not record(self.tree, rival, faces, samples[RIVAL]):
            return NO_RIVAL
        states["words"][0], faces = self.words[rival], faces.copy()
        deals = bool(self.exits[rival] == EXIT_DEAL)
        sequel, _, outcome = self.advance(states, faces, unseen, deals, win_share)
        if outcome == GOES_ON and not record(self.tree, sequel, faces, samples[SEQUEL]):
            return NO_RIVAL
        return outcome

    def play(self, suits, seed, win_share):
        """One game. The hidden cards show in the order of a list, wherever they lie."""
        layout = shuffle.shuffled(suits, seed)
        states, faces = pack_visible(layout.visible)
        unseen = np.frombuffer(b"".join(layout.down) + layout.stock, np.uint8).copy()
        for _ in range(seed // 8 % (HANDICAPS[suits] + 1) * self.options.handicaps):
            unseen = unseen[reveal(states, faces, True, unseen) :]
        samples, moves = np.empty((LONGEST_GAME, 3, SAMPLE), np.int16), []
        outcomes, deals = np.full((LONGEST_GAME, 2), (GOES_ON, NO_RIVAL)), False
        while True:
            best, unseen, outcome = self.advance(states, faces, unseen, deals, win_share)
            count = len(moves)
            if outcome != GOES_ON:
                outcomes[count - 1, CHOSEN] = outcome
                return Played(suits, outcome == 1, samples[:count], outcomes[:count], moves)
            words, deals = self.words[best].copy(), bool(self.exits[best] == EXIT_DEAL)
            if record(self.tree, best, faces, samples[count, CHOSEN]):
                moves.append(int(self.depths[best]))
                if self.options.rivals:
                    trial = samples[count], seed + count, win_share
                    outcomes[count, RIVAL] = self.try_rival(best, states, faces, unseen, *trial)
            states["words"][0] = words


class Memory:
    """The latest games' samples, in a ring."""

    def __init__(self, size):
        self.samples = np.empty((size, 3, SAMPLE), np.int16)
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
        """The places of the samples of `count` games, each game's in order."""
        games = list(self.games)
        chosen = rng.choice(len(games), min(count, len(games)), replace=False)
        return np.concatenate([np.arange(*games[index]) for index in chosen])
