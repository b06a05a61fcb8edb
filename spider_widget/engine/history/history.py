"""A game's history as an immutable value: how it began, and every turn since."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple, SupportsIndex

from spider_widget.engine.positions.position import Position, Turn, turns_from
from spider_widget.engine.rules import rules, shuffle
from spider_widget.engine.rules.moves import Move

from .movers import Actor, Movers, first, mover_of, player_of
from .notes import Note, Notes
from .step import Step, step_between

_BLOCK = 64


class Origin(NamedTuple):
    """How a game began."""

    position: Position
    suits: int
    seed: int | None


class History(NamedTuple):
    """Any thread may read one, and keep it, without a lock.

    The turns are kept in full blocks and a shorter tail. A new history shares the blocks of the
    old one, so a move costs about the same in a game of any length.
    """

    origin: Origin
    position: Position
    """Where the game stands."""
    played: int
    """How many turns lead to `position`. Any others are waiting to be redone."""
    blocks: tuple[tuple[Turn, ...], ...]
    tail: tuple[Turn, ...]
    movers: Movers
    """Who made the turns, with those to redo."""
    notes: Notes = ()

    @staticmethod
    def starting_at(origin: Origin) -> "History":
        return History(origin, origin.position, 0, (), (), ())

    @property
    def length(self) -> int:
        """How many turns there are, with those to redo."""
        return _BLOCK * len(self.blocks) + len(self.tail)

    @property
    def score(self) -> int:
        return rules.score(self.played, len(self.position._visible.completed))

    @property
    def is_own(self) -> bool:
        """Whether a person made every move that leads to the position."""
        return player_of(first(self.movers, self.played)) == "person"

    def mover(self, number: int) -> Actor:
        """Who made turn `number`."""
        return mover_of(self.movers, number)

    def turns(self) -> Iterator[Turn]:
        """Every turn, with those to redo."""
        return chain(*self.blocks, self.tail)

    def played_turns(self) -> Iterator[Turn]:
        return islice(self.turns(), self.played)

    def turn(self, number: int) -> Turn:
        """Turns are numbered from 1 to `length`."""
        block, index = divmod(number - 1, _BLOCK)
        return (self.blocks[block] if block < len(self.blocks) else self.tail)[index]

    def position_after(self, number: int) -> Position:
        """The position that turn `number` led to, or for 0, the start."""
        return self.turn(number)[1] if number else self.origin.position

    def step(self, number: int) -> Step:
        """What turn `number` did."""
        move, after = self.turn(number)
        return step_between(self.position_after(number - 1)._layout, move, after._layout)

    def at(self, played: int) -> "History":
        """The same turns, with the first `played` of them played."""
        origin, _, _, blocks, tail, movers, notes = self
        return History(origin, self.position_after(played), played, blocks, tail, movers, notes)

    def extended(self, turns: Sequence[Turn], actor: Actor = Actor.CELL) -> "History":
        """With `turns` played from here, in place of any that were waiting to be redone."""
        origin, position, played, blocks, tail, movers, notes = self
        movers = first(movers, played)
        if notes and notes[-1][0] > played:
            notes = self._notes_up_to(played + _shared(islice(self.turns(), played, None), turns))
        if turns and not (movers and movers[-1][1] is actor):
            movers += ((played, actor),)
        if (block := played // _BLOCK) < len(blocks):
            blocks, tail = blocks[:block], blocks[block]
        tail = tail[: played % _BLOCK] + tuple(turns)
        if len(tail) >= _BLOCK:
            full = len(tail) // _BLOCK * _BLOCK
            blocks += tuple(tail[start : start + _BLOCK] for start in range(0, full, _BLOCK))
            tail = tail[full:]
        position = turns[-1][1] if turns else position
        played += len(turns)
        return rules.new_tuple(History, (origin, position, played, blocks, tail, movers, notes))

    def cut(self, length: int) -> "History":
        """The first `length` turns alone, all played."""
        return self.at(length).extended(())

    def turns_shared_with(self, other: "History") -> int:
        """How many turns, from the first, two histories of one deal have in common."""
        if self.has_turns_of(other):
            return self.length
        return _shared(self.turns(), other.turns())

    @property
    def note(self) -> Note | None:
        """The one on the position where the game stands."""
        return dict(self.notes).get(self.played)

    def with_notes_of(self, other: "History") -> "History":
        """Also those of `other` whose positions this has too, where it has none of its own."""
        if not other.notes or other.origin != self.origin:
            return self
        notes = dict(other._notes_up_to(self.turns_shared_with(other)) + self.notes)
        return self._replace(notes=tuple(sorted(notes.items())))

    def _notes_up_to(self, number: int) -> Notes:
        return tuple(each for each in self.notes if each[0] <= number)

    def has_turns_of(self, other: "History") -> bool:
        """Whether one came from the other by undo and redo alone. It takes no time."""
        return self.blocks is other.blocks and self.tail is other.tail

    def begins_with(self, other: "History") -> bool:
        """Whether this has the origin of `other` and all its turns, played or not."""
        ours = islice(self.turns(), other.length)
        return self.origin == other.origin and list(ours) == list(other.turns())


def _shared(ours: Iterable[Turn], theirs: Iterable[Turn]) -> int:
    pairs = zip(ours, theirs, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0][0] == pair[1][0], pairs))


def new_deal(suits: SupportsIndex, seed: SupportsIndex | None) -> Origin:
    mode = shuffle.checked_suits(suits)
    number = shuffle.short_seed() if seed is None else shuffle.checked_seed(seed)
    return Origin(Position.shuffled(mode, number), mode, number)


def origin_at(position: Position) -> Origin:
    return Origin(position, position.view.suits, None)


def checked_moves(position: Position, moves: Sequence[Move]) -> list[Move]:
    """`moves` with their counts filled in, or the error of the first that is refused."""
    return [move for move, _ in turns_from(position, moves)]
