"""What each row of the network's one matrix of weights is for.

Most rows stand for a feature, which is a combination of a few small numbers. Each name below is
the first row of a block, and its sizes say how many values each of those numbers has. The stored
weights go with this very layout, so any change to it needs a new fit.
"""

import math

from spider_widget.compiled.simd import WIDTH

RANKS = 13
DEAL_COUNTS = 6
"""Deals left, from 0."""
MODES = 3
"""Suits in play: one, two, or more."""
DEPTHS = 5
"""How hard a group is to get at. 0 is the uncovered group."""
DEPTH_BANDS = 3
"""The same, more roughly: uncovered, under a sequence, or under a break."""
SUPPORTS = 5
OFF_SUIT, ON_HIGHER, ON_LOWER, ON_FACE_DOWN, ON_FLOOR = range(SUPPORTS)
"""What a group lies on. ON_HIGHER and ON_LOWER are the breaks in sequence."""
SURPLUSES = 6
"""How far the next rank up outnumbers this one face up, from -2 to 2; or no such pair."""
FREQUENCIES = 4
"""How common a rank is among the unseen cards."""
MISSING_RANKS = 5
"""How many ranks of a suit are not face up."""
BASES = 3
"""What a sequence lies on: a break, a face-down card or the floor."""
DISTANCES = 4
"""Where the nearest card of some kind is: within reach, a little further, deeper, or nowhere."""
USES = 3
PLAYING_ON, TURNING_UP, DEALING = range(USES)
"""What a position's value is wanted for."""

# Counts from 0. The last value also stands for any greater one.
COPIES = 3
DOWNS = 7
GROUPS = 10
BREAKS = 7
GAPS = 5
FEW_GAPS = 3
COUNTS = 5
FEW = 4
TENTHS = 11
HIDDEN_PAIRS = 23
RUNS = 9

BLOCKS: dict[int, tuple[int, ...]] = {}
"""The sizes of each block, by its first row."""


def _block(*sizes: int) -> int:
    first = sum(map(math.prod, BLOCKS.values()))
    BLOCKS[first] = sizes
    return first


# For each group. Its head is its highest card, and its tail is its lowest.
HEAD = _block(DEPTHS, SUPPORTS, RANKS)
TAIL = _block(DEPTHS, 2, RANKS)  # and whether its cover is in sequence
LENGTH = _block(DEPTH_BANDS, MISSING_RANKS, RANKS)
HEAD_FITS = _block(DEPTH_BANDS, 2, SURPLUSES, FREQUENCIES)  # how likely it is to fit on a card
TAIL_FITS = _block(DEPTH_BANDS, 2, SURPLUSES, FREQUENCIES)  # how likely a card is to fit on it
SUIT_FITS = _block(MODES, 2, COPIES, COPIES)  # visible cards of its suit that fit either end

# For each column
COLUMN_GROUPS = _block(DOWNS, GROUPS)
COLUMN_BREAKS = _block(DEAL_COUNTS, 2, BREAKS)
COLUMN_MODE = _block(MODES, GROUPS)
TURNING = _block(DOWNS)  # its last card is about to turn up

# For each column, given the position. A card is stuck if it fits on no uncovered card.
SEQUENCE_STUCK = _block(FEW_GAPS, BASES, DISTANCES, FEW)  # a place for its head; its stuck parts
COLUMN_STUCK = _block(FEW_GAPS, 3, FEW, FEW, FEW)  # face-down cards; breaks; those stuck now, soon

# For each suit: how many of its ranks are out of reach, and how many lie deeper than one break
SUIT_MISSING = _block(2, DOWNS, COUNTS)
SUIT_LINKED = _block(MODES, MISSING_RANKS, RANKS)  # its cards that lie on their own suit

# For each rank: the nearest sequence that it heads, and the nearest that could take that one
RANK_MATCH = _block(DISTANCES, DISTANCES, FREQUENCIES, FREQUENCIES)

# For the position
FACE_DOWN_CARDS = _block(2, HIDDEN_PAIRS)
RUNS_LEFT = _block(MODES, RUNS)
RUNS_MADE = _block(DEAL_COUNTS, 3)  # by this plan
UNSEEN_PLAYABLE = _block(2, TENTHS)  # unseen cards that would fit somewhere
UNSEEN_TARGETS = _block(2, TENTHS)  # unseen cards that would take a sequence
TOP_RANKS = _block(2, TENTHS)  # different uncovered ranks
MOVABLE = _block(4, FEW_GAPS, COUNTS)  # sequences with somewhere to go
JOINS = _block(4, FEW_GAPS, COUNTS)  # groups with somewhere to go
SUIT_IN_REACH = _block(FEW_GAPS, RANKS + 1)  # for the best suit
SUIT_LINKS = _block(MODES, RANKS)  # for the best suit
BURIED_MOVES = _block(3, FEW_GAPS, COUNTS)  # moves that lie beyond a break
UNSEEN_HELP = _block(3, FEW_GAPS, TENTHS)  # unseen cards that would soon fit, or free a column

# For the position, and what its value is wanted for
STAGE_GAPS = _block(DEAL_COUNTS, GAPS + 1)
STAGE_MODE = _block(DEAL_COUNTS, USES, MODES)

# The layers that follow. The stage of the game decides which of each is used.
POOL = _block(MODES, 3, WIDTH)  # by deals left
HIDDEN_LAYER = _block(USES, 2, WIDTH)  # by whether stock remains afterwards
HIDDEN_BIAS = _block(DEAL_COUNTS, USES)
OUTPUT = _block(MODES, DEAL_COUNTS, USES)

TOTAL = sum(map(math.prod, BLOCKS.values()))
