"""What one move did, for programs and in words."""

from dataclasses import dataclass, field

from . import rules
from .cards import SUIT_NAMES, Card, decode, group_label, label
from .moves import Move
from .rules import COLUMNS, Layout, Piles, Shift, Status
from .words import count_of, listed


@dataclass(frozen=True, slots=True)
class Step:
    """What one move did. Its repr says so in a sentence or two."""

    move: Move
    """The move, with its count."""
    cards: tuple[Card, ...]
    """The cards that were moved or dealt."""
    turned_up: tuple[Card, ...]
    """The cards that were turned face up, from left to right."""
    completed: tuple[str, ...]
    """The suit of each run that the move completed."""
    _words: str = field(compare=False)

    def __repr__(self) -> str:
        return self._words


def step_between(before: Layout, move: Move, after: Layout) -> Step:
    shift = move._shift
    if shift is None:
        cards = before.stock[:COLUMNS]
        left = count_of(after.sight.deals_left, "deal")
        sentences = [f"Dealt {' '.join(map(label, cards))}; {left} left."]
    else:
        source, _, count = shift
        cards = before.sight.up[source][-count:]
        sentences = [f"Moved {route(before.sight.up, shift)}."]
    completed = after.sight.completed[len(before.sight.completed) :]
    sentences += [f"Completed a run of {SUIT_NAMES[suit]}." for suit in completed]
    turned = [was[-1] for was, now in zip(before.down, after.down, strict=True) if was != now]
    if turned:
        sentences.append(f"Turned up {listed([label(card) for card in turned])}.")
    status = rules.status(after.sight)
    if status is not Status.PLAYING:
        sentences.append(f"The game is {status}.")
    return Step(move, decode(cards), decode(turned), completed, " ".join(sentences))


def route(up: Piles, shift: Shift) -> str:
    """Which cards go where, in words that follow "Move"."""
    source, target, count = shift
    onto = f"onto {label(up[target][-1])} in" if up[target] else "into empty"
    return f"{group_label(up[source][-count:])} from column {source} {onto} column {target}"


def move_name(up: Piles, move: Move) -> str:
    """A move that has its count, in words that follow "play"."""
    return route(up, move._shift) if move._shift else "the deal"
