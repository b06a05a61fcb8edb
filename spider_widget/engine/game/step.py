"""What one move did, for programs and in words."""

from dataclasses import dataclass, field

from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import SUIT_NAMES, Card, decode, group_label, label
from spider_widget.engine.core.frozen import read_only
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import COLUMNS, ColumnMove, Layout, Piles, Status
from spider_widget.engine.core.words import count_of, listed


@read_only
@dataclass(frozen=True, slots=True)
class Step:
    """What one move did. `Game.move` and `Game.deal` return these, and the repr is in words.

    Attributes:
        move: The `Move`, with its count, or `DEAL`.
        cards: The cards that were moved or dealt.
        turned_up: The cards that were turned face up, from left to right.
        completed: The suit of each run that the move completed.
    """

    move: Move
    cards: tuple[Card, ...]
    turned_up: tuple[Card, ...]
    completed: tuple[str, ...]
    _description: str = field(compare=False)

    def __repr__(self) -> str:
        return self._description


def step_between(before: Layout, move: Move, after: Layout) -> Step:
    column_move = as_column_move(move)
    if column_move is None:
        cards = before.stock[:COLUMNS]
        left = count_of(after.visible.deals_left, "deal")
        sentences = [f"Dealt {' '.join(map(label, cards))}; {left} left."]
    else:
        source, _, count = column_move
        cards = before.visible.up[source][-count:]
        sentences = [f"Moved {route(before.visible.up, column_move)}."]
    completed = after.visible.completed[len(before.visible.completed) :]
    sentences += [f"Completed a run of {SUIT_NAMES[suit]}." for suit in completed]
    turned = [was[-1] for was, now in zip(before.down, after.down, strict=True) if was != now]
    if turned:
        sentences.append(f"Turned up {listed([label(card) for card in turned])}.")
    status = rules.status(after.visible)
    if status is not Status.PLAYING:
        sentences.append(f"The game is {status}.")
    return Step(move, decode(cards), decode(turned), completed, " ".join(sentences))


def route(up: Piles, column_move: ColumnMove) -> str:
    """Which cards go where, in words that follow "Move"."""
    source, target, count = column_move
    onto = f"onto {label(up[target][-1])} in" if up[target] else "into empty"
    return f"{group_label(up[source][-count:])} from column {source} {onto} column {target}"


def move_name(up: Piles, move: Move) -> str:
    """A move that has its count, in words that follow "play"."""
    column_move = as_column_move(move)
    return route(up, column_move) if column_move else "the deal"
