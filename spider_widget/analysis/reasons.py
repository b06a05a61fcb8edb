"""Says what a plan achieves, in a player's words. Each sentence is a plain count."""

from collections.abc import Iterator, Sequence

from spider_widget.engine.rules.card_names import SUIT_NAMES
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, sentences, tr, tr_plural

from .endings import Ending, ending_of
from .gains import links


def describe(visible: VisibleState, moves: Sequence[Move]) -> Text:
    """What the moves achieve, beginning with the cards that they show."""
    ending = ending_of(visible, moves)
    if ending.is_won:
        # Translators: This and the next few say what a plan does.
        return tr("Wins the game.")
    said = sentences(*_achievements(Ending(visible, deals=False), ending, len(moves)))
    return said or tr("Shows no new card.")


def _achievements(start: Ending, end: Ending, length: int) -> Iterator[Text]:
    for column in end.turning:
        yield tr("Turns up a card in column {column}.", column=column)
    if end.deals and length == 1:
        yield tr("Deals at once.")
    elif end.deals:
        yield tr_plural("Deals after {count} move.", "Deals after {count} moves.", count=length - 1)
    for suit in end.table.completed[len(start.table.completed) :]:
        yield tr("Completes a run of {suit}.", suit=SUIT_NAMES[suit])
    if (joined := links(end) - links(start)) > 0 and end.table.completed == start.table.completed:
        yield tr_plural("Joins {count} card in suit.", "Joins {count} cards in suit.", count=joined)
    if (more := end.gaps - start.gaps) > 0:
        yield tr_plural("Clears {count} column.", "Clears {count} columns.", count=more)
    elif more:
        yield tr_plural(
            "Uses up {count} empty column.", "Uses up {count} empty columns.", count=-more
        )
    elif end.gaps:
        yield tr_plural(
            "Keeps {count} empty column.", "Keeps {count} empty columns.", count=end.gaps
        )
