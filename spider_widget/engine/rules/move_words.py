"""A move in words. Each sentence has two forms: onto a card, and into an empty column."""

from spider_widget.i18n.text import Text, tr

from .cards import group_label, label
from .moves import Move, as_column_move
from .rules import ColumnMove, Piles


def _route(up: Piles, column_move: ColumnMove) -> dict[str, object]:
    source, target, count = column_move
    onto = label(up[target][-1]) if up[target] else ""
    cards = group_label(up[source][-count:])
    return {"cards": cards, "source": source, "target": target, "onto": onto}


def move_made(up: Piles, column_move: ColumnMove) -> Text:
    route = _route(up, column_move)
    if route["onto"]:
        return tr("Moved {cards} from column {source} onto {onto} in column {target}.", **route)
    return tr("Moved {cards} from column {source} into empty column {target}.", **route)


def move_to_make(up: Piles, column_move: ColumnMove | None) -> Text:
    """None stands for a deal."""
    if column_move is None:
        return tr("Deal from the stock.")
    route = _route(up, column_move)
    if route["onto"]:
        return tr("Move {cards} from column {source} onto {onto} in column {target}.", **route)
    return tr("Move {cards} from column {source} into empty column {target}.", **route)


def move_name(up: Piles, move: Move) -> Text:
    """A move that has its count, as a sentence names it."""
    column_move = as_column_move(move)
    if column_move is None:
        # Translators: This and the next two name a move, and stand for {move} in other messages.
        return tr("the deal")
    route = _route(up, column_move)
    if route["onto"]:
        return tr("{cards} from column {source} onto {onto} in column {target}", **route)
    return tr("{cards} from column {source} into empty column {target}", **route)
