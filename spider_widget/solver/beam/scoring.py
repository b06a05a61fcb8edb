"""Scores and keys of states, kept up to date move by move. `weights` says what a score means.

A key sums a random number for each pair of faces that lie one on the other. It does not tell
columns apart, nor duplicate cards unless the table is `thorough`, which keeps the beam varied. Only
misplaced cards affect its low bits, so states that differ by easily undone moves agree there. Such
states form a cluster. Keys may collide, which can lose a state but never makes a result wrong.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import CARD_MASK, FLOOR, HIDDEN, STATE, move_parts
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS

CLUSTER_BITS = 16
CLUSTER_MASK = (1 << CLUSTER_BITS) - 1

BEAM_NODE = np.dtype(
    [
        ("state", STATE),
        ("key", np.int64),
        ("score", np.int16),
        ("past_move_cost", np.int16),  # the part of the score for moves before the last deal
        ("step", np.int32),  # the index of its last move in the beam's move log
    ],
    align=True,
)


def _random_keys() -> Array:
    """By the faces of a card and what it lies on."""
    face, below = np.ogrid[:HIDDEN, : 2 * HIDDEN]
    # Raw bits, unlike NumPy's distributions, are the same in every version.
    keys = np.random.PCG64(0).random_raw((HIDDEN, 2 * HIDDEN)).view(np.int64)
    fits = (below < HIDDEN) & (below & RANK_MASK == (face & RANK_MASK) + 1)
    keys[fits | (below == 0)] &= ~CLUSTER_MASK
    keys[below == face + 1] = 0
    return keys


_KEYS = _random_keys()


def with_deal_scores(tables: Array, faces: Array, deals_left: int) -> Array:
    """A copy of `tables`, with the parts filled in that depend on the cards in the stock."""
    tables = tables[: deals_left + 1].copy()
    tables["top_score"] = tables["top_cost"][:, None, :]
    dealing = tables[1:]
    coming = faces[: deals_left * COLUMNS].reshape(deals_left, COLUMNS)
    cost = dealing["cost"][np.arange(deals_left)[:, None], coming, :HIDDEN].astype(np.int64)
    cost[:, :, 0] = dealing["gap_fill_cost"][:, None]
    ranks = coming & RANK_MASK
    can_move = (ranks[:, :, None] + 1 == ranks[:, None, :]).any(axis=2, keepdims=True)
    discount = can_move * dealing["deal_fit_discount"][:, None, None]
    cost = np.maximum(cost - discount, np.minimum(cost, discount))
    dealing["top_score"] += (cost * dealing["next_deal_share"][:, None, None]).astype(np.int16)
    dealing["deal_score"] = cost - dealing["top_score"]
    return tables


@jit_inline
def _link_key(faces: Array, table: Struct, card: int, below: int) -> int:
    key: int = _KEYS[faces[card], faces[below]] * (2 * below * table.thorough + 1)
    return key


@jit_inline
def set_key_and_score(node: Struct, faces: Array, table: Struct) -> None:
    """Works out the key and the score from the state alone."""
    state = node.state
    key, score = 0, node.past_move_cost
    for column in range(COLUMNS):
        card = plain_int(state.top[column])
        score += table.top_score[column, faces[card]]
        while card != FLOOR:
            below = plain_int(state.under[card])
            key += _link_key(faces, table, card, below)
            score += table.cost[faces[card], faces[below]]
            card = below & CARD_MASK
    node.key = key
    node.score = score


@jit_inline
def score_after(node: Struct, faces: Array, table: Struct, move: int) -> int:
    """The score after a column move, without making it, and as if a completed run stayed."""
    state = node.state
    card, source, target = move_parts(move)
    face, below = faces[card], state.under[card]
    moved, covered = faces[state.top[source]], faces[state.top[target]]
    score = node.score + table.cost[face, covered] - table.cost[face, faces[below]]
    score += table.top_score[source, faces[below & CARD_MASK]] - table.top_score[source, moved]
    score += table.top_score[target, moved] - table.top_score[target, covered]
    return plain_int(score)


@jit_inline
def key_after(node: Struct, faces: Array, table: Struct, move: int) -> int:
    """The key after a column move, without making it, and as if a completed run stayed."""
    state = node.state
    card, _, target = move_parts(move)
    key: int = node.key + _link_key(faces, table, card, plain_int(state.top[target]))
    return key - _link_key(faces, table, card, plain_int(state.under[card]))


@jit_inline
def score_after_deal(node: Struct, faces: Array, table: Struct) -> int:
    """About what the score would be after filling any empty columns and dealing."""
    score: int = node.score
    for column in range(COLUMNS):
        score += table.deal_score[column, faces[node.state.top[column]]]
    return score
