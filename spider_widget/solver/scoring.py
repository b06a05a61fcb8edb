"""Scores and keys of states, kept up to date move by move. `weights` says what a score means.

A key sums a random number for each card that is not joined to the one it lies on. Only misplaced
cards reach its low bits, so states that differ by easily undone moves agree there: they are kin.
Keys may collide, which can cost the beam a state, and never makes a result wrong.
"""

import numpy as np

from ..engine.cards import RANK_MASK
from ..engine.rules import COLUMNS
from .compiler import Array, Record, inner
from .state import CARD_MASK, FACE_DOWN, FLOOR, HIDDEN, STATE, parts_of

KIN_BITS = 16
KIN_MASK = (1 << KIN_BITS) - 1

NODE = np.dtype(
    [
        ("state", STATE),
        ("key", np.int64),
        ("score", np.int32),
        ("step", np.int32),  # where the beam's trail records how it got here
    ],
    align=True,
)


def _random_keys() -> tuple[Array, Array, Array]:
    draw = np.random.PCG64(0).random_raw  # raw bits are the same in every version of NumPy
    face, below = np.ogrid[:HIDDEN, : 2 * HIDDEN]
    pairs = draw((HIDDEN, 2 * HIDDEN)).view(np.int64)
    pairs[
        (below == 0) | (below < HIDDEN) & (below & RANK_MASK == (face & RANK_MASK) + 1)
    ] &= ~KIN_MASK
    pairs[below == face + 1] = 0
    places = draw(2 * FACE_DOWN).view(np.int64) | 1
    return pairs, places, draw((COLUMNS, HIDDEN)).view(np.int64) & ~KIN_MASK


_PAIR_KEYS, _PLACE_KEYS, _TOP_KEYS = _random_keys()


def look_ahead(tables: Array, faces: Array, deals_left: int) -> Array:
    """A copy of `tables`, with the parts filled in that depend on the cards in the stock."""
    tables = tables[: deals_left + 1].copy()
    tables["top_score"] = tables["top_cost"][:, None, :]
    dealing = tables[1:]
    coming = faces[: deals_left * COLUMNS].reshape(deals_left, COLUMNS)
    cost = dealing["cost"][np.arange(deals_left)[:, None], coming, :HIDDEN].astype(np.int64)
    cost[:, :, 0] = dealing["filling"][:, None]
    ranks = coming & RANK_MASK
    can_move = (ranks[:, :, None] + 1 == ranks[:, None, :]).any(axis=2, keepdims=True)
    relief = can_move * dealing["relief"][:, None, None]
    cost = np.maximum(cost - relief, np.minimum(cost, relief))
    dealing["top_score"] += (cost * dealing["outlook"][:, None, None]).astype(np.int16)
    dealing["deal_score"] = cost - dealing["top_score"]
    # Which column is which matters only for as long as there is a deal to come.
    dealing["top_key"] = _TOP_KEYS
    return tables


@inner
def _link_key(faces: Array, card: int, below: int) -> int:
    key: int = _PAIR_KEYS[faces[card], faces[below]] * _PLACE_KEYS[below]
    return key


@inner
def _change_of_tops(state: Record, faces: Array, values: Array, move: int) -> int:
    """How a shift changes the sum of `values[column, uncovered face]`."""
    card, source, target = parts_of(move)
    moved, covered = faces[state.top[source]], faces[state.top[target]]
    uncovered = faces[state.under[card] & CARD_MASK]
    gained: int = values[source, uncovered] + values[target, moved]
    lost: int = values[source, moved] + values[target, covered]
    return gained - lost


@inner
def appraise(node: Record, faces: Array, table: Record) -> None:
    """Works out the key and the score from the state alone."""
    state = node.state
    key = score = 0
    for column in range(COLUMNS):
        card = np.int64(state.top[column])
        key += table.top_key[column, faces[card]]
        score += table.top_score[column, faces[card]]
        while card != FLOOR:
            below = np.int64(state.under[card])
            key += _link_key(faces, card, below)
            score += table.cost[faces[card], faces[below]]
            card = below & CARD_MASK
    node.key = key
    node.score = score


@inner
def score_after(node: Record, faces: Array, table: Record, move: int) -> int:
    """The score after a shift, without making it, and as if a completed run stayed."""
    state = node.state
    card, _, target = parts_of(move)
    score: int = node.score + _change_of_tops(state, faces, table.top_score, move)
    score += table.cost[faces[card], faces[state.top[target]]]
    score -= table.cost[faces[card], faces[state.under[card]]]
    return score


@inner
def key_after(node: Record, faces: Array, table: Record, move: int) -> int:
    """The key after a shift, without making it, and as if a completed run stayed."""
    state = node.state
    card, _, target = parts_of(move)
    key: int = node.key + _change_of_tops(state, faces, table.top_key, move)
    key += _link_key(faces, card, np.int64(state.top[target]))
    return key - _link_key(faces, card, np.int64(state.under[card]))


@inner
def score_after_deal(node: Record, faces: Array, table: Record) -> int:
    """About what the score would be after filling any empty columns and dealing."""
    score: int = node.score
    for column in range(COLUMNS):
        score += table.deal_score[column, faces[node.state.top[column]]]
    return score
