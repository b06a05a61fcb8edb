"""What one move did, for programs and in words."""

from dataclasses import field

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.card_names import SUIT_NAMES
from spider_widget.engine.rules.cards import Card, decode, label
from spider_widget.engine.rules.move_words import move_made
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.engine.rules.rules import COLUMNS, Layout, Status
from spider_widget.i18n.text import Text, listed, sentences, tr, tr_plural
from spider_widget.support.frozen import read_only


@read_only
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
    _description: Text = field(compare=False)

    def __repr__(self) -> str:
        return str(self._description)


ENDINGS = {Status.WON: tr("The game is won."), Status.LOST: tr("The game is lost.")}


def description_of(step: Step) -> Text:
    return step._description


def step_between(before: Layout, move: Move, after: Layout) -> Step:
    column_move = as_column_move(move)
    if column_move is None:
        cards = before.stock[:COLUMNS]
        dealt = tr_plural(
            "Dealt {cards}; {count} deal left.",
            "Dealt {cards}; {count} deals left.",
            count=after.visible.deals_left,
            cards=" ".join(map(label, cards)),
        )
        said = [dealt]
    else:
        source, _, count = column_move
        cards = before.visible.up[source][-count:]
        said = [move_made(before.visible.up, column_move)]
    completed = after.visible.completed[len(before.visible.completed) :]
    said += [tr("Completed a run of {suit}.", suit=SUIT_NAMES[suit]) for suit in completed]
    turned = [was[-1] for was, now in zip(before.down, after.down, strict=True) if was != now]
    if turned:
        said.append(tr("Turned up {cards}.", cards=listed(map(label, turned))))
    words = sentences(*said, ENDINGS.get(rules.status(after.visible)))
    return Step(move, decode(cards), decode(bytes(turned)), completed, words)
