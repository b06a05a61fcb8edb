"""Carries a mixed-suit sequence to another column by single legal moves.

It works like the Tower of Hanoi: park the end of the sequence, move the rest, and bring the end
after it. The end can be parked in an empty column, or on a spare card one rank higher.
"""

import math
from functools import lru_cache
from itertools import count as counting
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.core import legality, rules
from spider_widget.engine.core.cards import RANK_MASK, group_label
from spider_widget.engine.core.errors import IllegalMoveError, Refusal, RefusalCode
from spider_widget.engine.core.moves import DEAL, Move, as_column_move, shared_move
from spider_widget.engine.core.rules import ColumnMove, VisibleState

_GAP = 0
_Base = int | None
"""What a column offers once the sequence is out of it: _GAP, a place for one rank, or nothing."""


class _Room(NamedTuple):
    """Where cards can be parked: how many empty columns, and the ranks that a spare card takes."""

    gaps: int
    ranks: frozenset[int]

    def plus(self, base: _Base) -> "_Room":
        if base == _GAP:
            return self._replace(gaps=self.gaps + 1)
        return self if base is None else self._replace(ranks=self.ranks | {base})


class _Choice(NamedTuple):
    moves: float
    split: int = 0
    """Where the end to be parked begins, or 0 if the cards move as one."""
    parking: _Base = None


def compound_moves(visible: VisibleState, move: Move) -> tuple[Move, ...]:
    """Single moves that do what `move` would, or an `IllegalMoveError`."""
    verdict = legality.judge(visible, move)
    if not isinstance(verdict, Refusal):
        return (shared_move(*verdict) if verdict else DEAL,)
    if verdict.code is RefusalCode.MIXED_SUITS and (
        column_move := as_column_move(legality.with_count(visible, move))
    ):
        source, target, count = column_move
        carrier = _Carrier(visible, column_move)
        verdict = (
            legality.cannot_land(visible.up[source][-count], visible.up[target])
            or carrier.shortfall()
        )
        if verdict is None:
            return tuple(shared_move(*column_move) for column_move in carrier.column_moves())
    raise IllegalMoveError(verdict.message, verdict.code)


def possible_compounds(visible: VisibleState) -> list[ColumnMove]:
    """Every mixed sequence that can be carried somewhere now, with each place that it can go."""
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
                if _Carrier(visible, column_move).is_able()
            ]
            count += 1
    return found


def places_for(visible: VisibleState, source: int, count: int) -> list[int]:
    """Where a sequence is worth carrying, room or no room: its own suit first, and a gap last."""
    up, head = visible.up, visible.up[source][-count]
    is_whole_column = count == len(up[source]) and not visible.face_down[source]
    places = [
        n
        for n, onto in enumerate(up)
        if (rules.fits(head, onto[-1]) if onto else not is_whole_column)
    ]
    return sorted(places, key=lambda n: (not up[n], not up[n].endswith(bytes([head + 1]))))


def _breaks(cards: bytes) -> int:
    return sum(under != over + 1 for under, over in pairwise(cards))


@lru_cache(maxsize=32768)
def _cheapest(cards: bytes, room: _Room, origin: _Base, goal: _Base) -> _Choice:
    best = _Choice(math.inf if _breaks(cards) else 1)
    for split in range(1, len(cards) if best.moves > 1 else 0):
        rank = cards[split] & RANK_MASK
        if rank in room.ranks:
            parking, rest = rank, room
        elif room.gaps:
            parking, rest = _GAP, room._replace(gaps=room.gaps - 1)
        else:
            continue
        moves = (
            _cheapest(cards[split:], rest.plus(goal), None, parking).moves
            + _cheapest(cards[:split], rest, origin, goal).moves
            + _cheapest(cards[split:], rest.plus(origin), parking, None).moves
        )
        if moves < best.moves:
            best = _Choice(moves, split, parking)
    return best


class _Carrier:
    """One sequence, where it is to go, and the columns that can help."""

    def __init__(self, visible: VisibleState, column_move: ColumnMove) -> None:
        source, target, count = column_move
        self._cards = visible.up[source][-count:]
        left = visible.up[source][:-count]
        hides_a_card = visible.face_down[source] and not left
        self._from = source, None if hides_a_card else self._base(left)
        self._to = target, self._base(visible.up[target])
        others = (column for column in range(rules.COLUMNS) if column not in (source, target))
        self._free = [(column, self._base(visible.up[column])) for column in others]

    def _base(self, pile: bytes) -> _Base:
        if not pile:
            return _GAP
        for n, card in enumerate(self._cards[1:], 1):
            # Cards that completed a run would not be there to fetch.
            if rules.fits(card, pile[-1]) and not rules.ends_in_run(pile + self._cards[n:]):
                return card & RANK_MASK
        return None

    def is_able(self, more_gaps: int = 0) -> bool:
        room = _room_in(self._free)
        gaps = room.gaps + more_gaps
        if _breaks(self._cards) < 2**gaps:  # each gap doubles what can be carried
            return True
        best = _cheapest(self._cards, room._replace(gaps=gaps), self._from[1], self._to[1])
        return best.moves < math.inf

    def shortfall(self) -> Refusal | None:
        more = next(filter(self.is_able, counting()))
        if not more:
            return None
        return Refusal(
            RefusalCode.MIXED_SUITS,
            f"{group_label(self._cards)} is of mixed suits, so it must go a part at a time. "
            f"That would take {more} more empty column{'s' * (more > 1)}.",
        )

    def column_moves(self) -> list[ColumnMove]:
        return _column_moves(self._cards, self._from, self._to, self._free)


_Place = tuple[int, _Base]


def _room_in(free: list[_Place]) -> _Room:
    bases = [base for _, base in free]
    return _Room(bases.count(_GAP), frozenset(base for base in bases if base))


def _column_moves(
    cards: bytes, origin: _Place, goal: _Place, free: list[_Place]
) -> list[ColumnMove]:
    _, split, base = _cheapest(cards, _room_in(free), origin[1], goal[1])
    if not split:
        return [(origin[0], goal[0], len(cards))]
    parking = next(place for place in free if place[1] == base)
    rest = [place for place in free if place != parking]
    return [
        *_column_moves(cards[split:], (origin[0], None), parking, [*rest, goal]),
        *_column_moves(cards[:split], origin, goal, rest),
        *_column_moves(cards[split:], parking, (goal[0], None), [*rest, origin]),
    ]
