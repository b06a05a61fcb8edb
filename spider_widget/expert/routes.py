"""A beam search for a short route from one table to another, which shows no card on the way.

A card is in place if it, and all that it lies on, are as in some column of the goal. Every group of
the other cards must move, unless it heads a run. So the number of those groups both guides the
search and bounds it. Columns that have no face-down card may end up in any order.
"""

from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.ranking import BUCKETS, pack_choice, sort_by_score, unpack_choice
from spider_widget.compiled.state import (
    FLOOR,
    HIDDEN,
    MAX_LEGAL_MOVES,
    STATE,
    copy,
    is_joined,
    list_column_moves,
    move_cards,
    move_parts,
)
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, RUN_LENGTH

from .card_counts import UNKNOWN
from .column_features import hash_combine

NO_ROUTE = -1
_WIDTH = 100  # ten times as many save only one move in a hundred
_MOST_CHILDREN = 40 * _WIDTH
_SEEN_SLOTS = 1 << 16
_TOO_FAR = DECK_SIZE + 1  # more groups than a table can have
# A place is the bottom part of a column of the goal. The first places hold no face-up card: there
# is one for each column's face-down cards, and one for the floor.
_OUT_OF_PLACE, _ON_FACE_DOWN, _ON_FLOOR = 0, 1, 1 + COLUMNS

_SUMMARY = np.dtype([(name, np.int64) for name in ("key", "cards", "groups")])
# After the summaries of a table's columns come these.
_TABLE, _CHILD_TABLE, _GOAL, _CHANGED = range(COLUMNS, COLUMNS + 4)


class Beam(NamedTuple):
    """The memory for one search."""

    route: Array
    """Its result, as packed moves."""
    places: Array
    """For a place and a face, the place that they make together."""
    states: Array
    """Two layers of the beam, and a spare."""
    kept: Array
    """For each layer, how its states were reached: `ranking` choices of groups, parent and move."""
    children: Array
    ranked: Array
    buckets: Array
    seen: Array
    summaries: Array
    cards: Array
    moves: Array


def new_beam(most_moves: int) -> Beam:
    return Beam(
        route=np.empty(most_moves, np.int64),
        places=np.zeros((_ON_FLOOR + 1 + DECK_SIZE, HIDDEN), np.uint8),
        states=np.empty(2 * _WIDTH + 1, STATE),
        kept=np.empty((most_moves, _WIDTH), np.int64),
        children=np.empty(_MOST_CHILDREN, np.int64),
        ranked=np.empty(_MOST_CHILDREN, np.int64),
        buckets=np.empty(BUCKETS, np.int64),
        seen=np.zeros(_SEEN_SLOTS, np.int64),
        summaries=np.empty(_CHANGED + 1, _SUMMARY),
        cards=np.empty(DECK_SIZE, np.uint8),
        moves=np.empty(MAX_LEGAL_MOVES, np.int64),
    )


@jit_entry
def find_route(beam: Beam, starts: Array, faces: Array, goals: Array, goal_faces: Array) -> int:
    """Fills the start of `beam.route`, and returns how many moves that is, or NO_ROUTE."""
    heads = _mark_places(beam, goals[0], goal_faces)
    table, reached, goal = (
        beam.summaries[_TABLE],
        beam.summaries[_CHILD_TABLE],
        beam.summaries[_GOAL],
    )
    _sum_up_table(beam, goals[0], goal_faces, goal)
    copy(starts[0], beam.states[0])
    size = plain_int(1)
    for depth in range(len(beam.route)):
        made = plain_int(0)
        for parent in range(size):
            state = beam.states[depth % 2 * _WIDTH + parent]
            _sum_up_table(beam, state, faces, table)
            for index in range(list_column_moves(state, faces, beam.moves, True)):
                move = beam.moves[index]
                if not _may_help(state, faces, move, heads):
                    continue
                _sum_up_child(beam, state, faces, move)
                if reached.key == goal.key:
                    _trace_back(beam, depth, parent, move)
                    return depth + 1
                runs_to_make = (reached.cards - goal.cards) // RUN_LENGTH
                is_in_reach = depth + reached.groups - runs_to_make < len(beam.route)
                slot = reached.key & _SEEN_SLOTS - 1
                if (
                    is_in_reach
                    and runs_to_make >= 0
                    and reached.groups < _TOO_FAR
                    and beam.seen[slot] != reached.key
                    and made < _MOST_CHILDREN
                ):
                    beam.seen[slot] = reached.key
                    beam.children[made] = pack_choice(reached.groups, parent, move)
                    made += 1
        size = _keep_the_nearest(beam, faces, depth, made)
    return NO_ROUTE


@jit_inline
def _read_column(state: Struct, faces: Array, number: int, cards: Array) -> tuple[int, int]:
    """Lists its face-up cards, the uncovered one first. Returns how many, and what they lie on."""
    count, card = plain_int(0), plain_int(state.top[number])
    while card < FLOOR and faces[card] != UNKNOWN:
        cards[count] = faces[card]
        count += 1
        card = plain_int(state.under[card])
    return count, _ON_FLOOR if card == FLOOR else _ON_FACE_DOWN + number


@jit_inline
def _mark_places(beam: Beam, goal: Struct, faces: Array) -> int:
    """Fills `beam.places`. Returns a bit for each face that heads a group in the goal."""
    last, heads = _ON_FLOOR, 0
    for number in range(COLUMNS):
        (count, place), below = _read_column(goal, faces, number, beam.cards), 0
        for index in range(count - 1, -1, -1):
            face = plain_int(beam.cards[index])
            if beam.places[place, face] == _OUT_OF_PLACE:
                last += 1
                beam.places[place, face] = last
            heads |= (below != face + 1) << face
            place, below = plain_int(beam.places[place, face]), face
    return heads


@jit_inline
def _sum_up_column(beam: Beam, state: Struct, faces: Array, number: int, summary: Struct) -> None:
    """Its key, its face-up cards, and its groups that are out of place."""
    count, place = _read_column(state, faces, number, beam.cards)
    turns_up = count == 0 and place != _ON_FLOOR  # which only the last move may do
    key, groups, below = hash_combine(place, plain_int(0)), _TOO_FAR * turns_up, 0
    for index in range(count - 1, -1, -1):
        face = plain_int(beam.cards[index])
        is_head = place != _OUT_OF_PLACE or below != face + 1
        key, place, below = hash_combine(key, face), plain_int(beam.places[place, face]), face
        groups += is_head and place == _OUT_OF_PLACE
    summary.key, summary.cards, summary.groups = key, count, groups


@jit_inline
def _sum_up_table(beam: Beam, state: Struct, faces: Array, total: Struct) -> None:
    total.key = total.cards = total.groups = 0
    for number in range(COLUMNS):
        column = beam.summaries[number]
        _sum_up_column(beam, state, faces, number, column)
        total.key += column.key
        total.cards += column.cards
        total.groups += column.groups


@jit_inline
def _sum_up_child(beam: Beam, state: Struct, faces: Array, move: int) -> None:
    """Only the two columns that the move changes are read again."""
    child, summaries = beam.states[2 * _WIDTH], beam.summaries
    table, total, new = summaries[_TABLE], summaries[_CHILD_TABLE], summaries[_CHANGED]
    copy(state, child)
    move_cards(child, faces, move)
    total.key, total.cards, total.groups = table.key, table.cards, table.groups
    _, source, target = move_parts(move)
    for number in source, target:
        _sum_up_column(beam, child, faces, number, new)
        total.key += new.key - summaries[number].key
        total.cards += new.cards - summaries[number].cards
        total.groups += new.groups - summaries[number].groups


@jit_inline
def _may_help(state: Struct, faces: Array, move: int, heads: int) -> bool:
    """A group is split only to join its own suit, or at a card where the goal has a split."""
    card, _, target = move_parts(move)
    face = plain_int(faces[card])
    is_wanted: bool = faces[state.top[target]] == face + 1 or heads >> face & 1 == 1
    return is_wanted or not is_joined(state, faces, card)


@jit_inline
def _keep_the_nearest(beam: Beam, faces: Array, depth: int, made: int) -> int:
    """Makes the next layer from the children. Returns its size."""
    sort_by_score(beam.children, made, beam.buckets, beam.ranked)
    for rank in range(min(made, _WIDTH)):
        beam.kept[depth, rank] = beam.ranked[rank]
        _, parent, move = unpack_choice(beam.ranked[rank])
        state = beam.states[(depth + 1) % 2 * _WIDTH + rank]
        copy(beam.states[depth % 2 * _WIDTH + parent], state)
        move_cards(state, faces, move)
    return min(made, _WIDTH)


@jit_inline
def _trace_back(beam: Beam, depth: int, parent: int, move: int) -> None:
    beam.route[depth] = move
    for layer in range(depth - 1, -1, -1):
        _, parent, beam.route[layer] = unpack_choice(beam.kept[layer, parent])
