"""Moves a mixed-suit sequence to another column by single legal moves.

It works like the Tower of Hanoi: park the end of the sequence, move the rest, and bring the end
after it. The end can be parked in an empty column, or on a spare card one rank higher.
"""

import math
from functools import lru_cache
from itertools import count as counting
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.rules import legality, rules
from spider_widget.engine.rules.cards import RANK_MASK, group_label
from spider_widget.engine.rules.errors import IllegalMoveError, Refusal, RefusalCode
from spider_widget.engine.rules.moves import DEAL, Move, as_column_move, shared_move
from spider_widget.engine.rules.rules import ColumnMove, VisibleState
from spider_widget.i18n.text import tr_plural

_GAP = 0
_Slot = int | None
"""What can be parked on a column: anything (_GAP), a card of this rank, or nothing (None)."""


class _FreeSpace(NamedTuple):
    """Where cards can be parked: how many empty columns, and the ranks that a spare card takes."""

    gaps: int
    ranks: frozenset[int]

    def plus(self, slot: _Slot) -> "_FreeSpace":
        if slot == _GAP:
            return self._replace(gaps=self.gaps + 1)
        return self if slot is None else self._replace(ranks=self.ranks | {slot})


class _BestSplit(NamedTuple):
    moves: float
    split: int = 0
    """Where the end to be parked begins, or 0 if the cards move as one."""
    parking: _Slot = None


def compound_moves(visible: VisibleState, move: Move) -> tuple[Move, ...]:
    """Single moves that do what `move` would, or an `IllegalMoveError`."""
    result = legality.judge(visible, move)
    if not isinstance(result, Refusal):
        return (shared_move(*result) if result else DEAL,)
    if result.code is RefusalCode.MIXED_SUITS and (
        column_move := as_column_move(legality.with_count(visible, move))
    ):
        source, target, count = column_move
        planner = _CompoundPlanner(visible, column_move)
        result = (
            legality.cannot_land(visible.up[source][-count], visible.up[target])
            or planner.refusal()
        )
        if result is None:
            return tuple(shared_move(*column_move) for column_move in planner.column_moves())
    raise IllegalMoveError(result.message, result.code)


def possible_compounds(visible: VisibleState) -> list[ColumnMove]:
    """Every mixed sequence that can be moved now, with each column that it can go to."""
    found = []
    for source, pile in enumerate(visible.up):
        count = rules.group_length(pile) + 1
        while count <= len(pile) and rules.fits(pile[1 - count], pile[-count]):
            column_moves = [
                (source, target, count) for target in places_for(visible, source, count)
            ]
            found += [
                column_move
                for column_move in column_moves
                if _CompoundPlanner(visible, column_move).is_possible()
            ]
            count += 1
    return found


def places_for(visible: VisibleState, source: int, count: int) -> list[int]:
    """Useful targets for a sequence, ignoring free space: its own suit first, and a gap last."""
    up, head = visible.up, visible.up[source][-count]
    is_whole_column = count == len(up[source]) and not visible.face_down[source]
    places = [
        n
        for n, onto in enumerate(up)
        if (rules.fits(head, onto[-1]) if onto else not is_whole_column)
    ]
    return sorted(places, key=lambda n: (not up[n], not up[n].endswith(bytes([head + 1]))))


def _suit_changes(cards: bytes) -> int:
    return sum(under != over + 1 for under, over in pairwise(cards))


@lru_cache(maxsize=32768)
def _best_split(cards: bytes, space: _FreeSpace, source: _Slot, target: _Slot) -> _BestSplit:
    best = _BestSplit(math.inf if _suit_changes(cards) else 1)
    for split in range(1, len(cards) if best.moves > 1 else 0):
        rank = cards[split] & RANK_MASK
        if rank in space.ranks:
            parking, rest = rank, space
        elif space.gaps:
            parking, rest = _GAP, space._replace(gaps=space.gaps - 1)
        else:
            continue
        moves = (
            _best_split(cards[split:], rest.plus(target), None, parking).moves
            + _best_split(cards[:split], rest, source, target).moves
            + _best_split(cards[split:], rest.plus(source), parking, None).moves
        )
        if moves < best.moves:
            best = _BestSplit(moves, split, parking)
    return best


class _CompoundPlanner:
    """Works out the single moves that take one sequence to its target."""

    def __init__(self, visible: VisibleState, column_move: ColumnMove) -> None:
        source, target, count = column_move
        self._cards = visible.up[source][-count:]
        left = visible.up[source][:-count]
        hides_a_card = visible.face_down[source] and not left
        self._source = source, None if hides_a_card else self._slot(left)
        self._target = target, self._slot(visible.up[target])
        others = (column for column in range(rules.COLUMNS) if column not in (source, target))
        self._free = [(column, self._slot(visible.up[column])) for column in others]

    def _slot(self, pile: bytes) -> _Slot:
        if not pile:
            return _GAP
        for n, card in enumerate(self._cards[1:], 1):
            # Parked cards must not complete a run, as they would leave the table.
            if rules.fits(card, pile[-1]) and not rules.ends_in_run(pile + self._cards[n:]):
                return card & RANK_MASK
        return None

    def is_possible(self, more_gaps: int = 0) -> bool:
        space = _free_space(self._free)
        gaps = space.gaps + more_gaps
        if _suit_changes(self._cards) < 2**gaps:  # each gap doubles the parts that can move
            return True
        best = _best_split(self._cards, space._replace(gaps=gaps), self._source[1], self._target[1])
        return best.moves < math.inf

    def refusal(self) -> Refusal | None:
        more = next(filter(self.is_possible, counting()))
        if not more:
            return None
        message = tr_plural(
            "{cards} is of mixed suits, so it must go a part at a time. "
            "That would take {count} more empty column.",
            "{cards} is of mixed suits, so it must go a part at a time. "
            "That would take {count} more empty columns.",
            count=more,
            cards=group_label(self._cards),
        )
        return Refusal(RefusalCode.MIXED_SUITS, message)

    def column_moves(self) -> list[ColumnMove]:
        return _column_moves(self._cards, self._source, self._target, self._free)


_ColumnSlot = tuple[int, _Slot]


def _free_space(free: list[_ColumnSlot]) -> _FreeSpace:
    slots = [slot for _, slot in free]
    return _FreeSpace(slots.count(_GAP), frozenset(slot for slot in slots if slot))


def _column_moves(
    cards: bytes, source: _ColumnSlot, target: _ColumnSlot, free: list[_ColumnSlot]
) -> list[ColumnMove]:
    _, split, slot = _best_split(cards, _free_space(free), source[1], target[1])
    if not split:
        return [(source[0], target[0], len(cards))]
    parking = next(column for column in free if column[1] == slot)
    rest = [column for column in free if column != parking]
    return [
        *_column_moves(cards[split:], (source[0], None), parking, [*rest, target]),
        *_column_moves(cards[:split], source, target, rest),
        *_column_moves(cards[split:], parking, (target[0], None), [*rest, source]),
    ]
