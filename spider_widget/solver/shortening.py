"""Takes the needless moves out of a win.

At each point it tries an edit: leaving the move out, or playing another one first. It then follows
the rest of the line leniently, putting each card where the line put it, and skipping a move that is
no longer possible or needed. If that wins, or rejoins the line, in fewer moves, the edit stays.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.state import (
    FLOOR,
    MAX_LEGAL_MOVES,
    PACKED_DEAL,
    STATE,
    can_deal,
    copy,
    is_identical,
    is_joined,
    is_won,
    list_column_moves,
    move_parts,
    pack_move,
    play,
)
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS

_NO_MOVE = -1
_MAX_SKIPS = 6  # after this many skipped moves, the edit is unlikely to win


def shorten(start: Array, faces: Array, line: Array, stop: Array) -> Array:
    """A win that is no longer than `line`. Once `stop[0]` is set, it is the best so far."""
    path = np.empty(len(line) + 2, STATE)  # the state before each move, the win, and a spare
    path["words"][0] = start["words"][0]
    edited, moves = np.empty(len(line) + 1, np.int64), np.empty(MAX_LEGAL_MOVES, np.int64)
    line = line.copy()
    while (length := _shorten_once(path, faces, line, edited, moves, stop)) < len(line):
        line = line[:length]
    return line


@jit_entry
def _shorten_once(
    path: Array, faces: Array, line: Array, edited: Array, moves: Array, stop: Array
) -> int:
    """Goes once along `line`, and edits it in place. Returns its new length."""
    length, at, stale = len(line), plain_int(0), True
    while at < length and not stop[0]:
        if stale:
            for index in range(at, length):
                copy(path[index], path[index + 1])
                play(path[index + 1], faces, line[index])
        count = list_column_moves(path[at], faces, moves, False)
        moves[count] = _NO_MOVE
        for index in range(count, -1, -1):
            rest = _try_edit(path, faces, line[:length], at, moves[index], edited)
            stale = at + rest < length
            if stale:
                length = at + rest
                for offset in range(rest):
                    line[at + offset] = edited[offset]
                break
        at += not stale
    return length


@jit_inline
def _try_edit(path: Array, faces: Array, line: Array, at: int, first: int, edited: Array) -> int:
    """Plays `first` before move `at`, or if there is none, leaves that move out.

    Fills `edited` with the moves from there to the win, and returns how many. If the edit is no
    use, it returns the length of the whole line.
    """
    state = path[len(path) - 1]
    copy(path[at], state)
    size = skips = 0
    if first != _NO_MOVE:
        play(state, faces, first)
        edited[0], size = first, 1
    for index in range(at + (first == _NO_MOVE), len(line)):
        if is_identical(state, path[index]):
            for later in range(index, len(line)):
                edited[size + later - index] = line[later]
            return size + len(line) - index
        move = _matching_move(state, faces, path[index], line[index])
        if move != _NO_MOVE:
            play(state, faces, move)
            edited[size] = move
            size += 1
        elif line[index] == PACKED_DEAL or skips == _MAX_SKIPS:
            return len(line)
        else:
            skips += 1
    return size if is_won(state) else len(line)


@jit_inline
def _matching_move(state: Struct, faces: Array, original: Struct, move: int) -> int:
    """The legal move in `state` that is most like `move` in `original`, if there is one."""
    if move == PACKED_DEAL:
        return PACKED_DEAL if can_deal(state) else _NO_MOVE
    card, source, target = move_parts(move)
    source = _column_of_group(state, faces, card, source)
    if source == _NO_MOVE:
        return _NO_MOVE
    onto = original.top[target]
    if state.under[card] == onto and (onto != FLOOR or source == target or not state.deals_left):
        return _NO_MOVE
    for offset in range(COLUMNS):
        column = (target + offset) % COLUMNS
        if state.top[column] == onto:
            return pack_move(card, source, column)
    rank = faces[state.top[target]] & RANK_MASK
    fits = rank == 0 or rank == (faces[card] & RANK_MASK) + 1
    return pack_move(card, source, target) if fits else _NO_MOVE


@jit_inline
def _column_of_group(state: Struct, faces: Array, card: int, likely: int) -> int:
    """The column from which `card` can be picked up, if any."""
    for offset in range(COLUMNS):
        column = (likely + offset) % COLUMNS
        head = plain_int(state.top[column])
        while head != card and head != FLOOR and is_joined(state, faces, head):
            head = plain_int(state.under[head])
        if head == card:
            return column
    return _NO_MOVE
