"""Puts a plan into a player's words, alone or against another. Each sentence is a plain count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spider_widget.engine.core import rules
from spider_widget.engine.core.card_names import SUIT_NAMES
from spider_widget.engine.core.cards import RANK_MASK, label
from spider_widget.engine.core.move_words import move_name
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import VisibleState
from spider_widget.messages.text import Text, sentences, tr, tr_plural

from .endings import Ending, ending_of

_MOST_POINTS = 3


def describe(visible: VisibleState, moves: Sequence[Move]) -> Text:
    """What the moves achieve, beginning with the cards that they show."""
    ending = ending_of(visible, moves)
    if ending.is_won:
        # Translators: This and the next few say what a plan does.
        return tr("Wins the game.")
    return sentences(*_achievements(Ending(visible, deals=False), ending, len(moves)))


def _achievements(start: Ending, end: Ending, length: int) -> Iterator[Text]:
    for column in end.turning:
        yield tr("Turns up a card in column {column}.", column=column)
    if end.deals and length == 1:
        yield tr("Deals at once.")
    elif end.deals:
        yield tr_plural("Deals after {count} move.", "Deals after {count} moves.", count=length - 1)
    for suit in end.table.completed[len(start.table.completed) :]:
        yield tr("Completes a run of {suit}.", suit=SUIT_NAMES[suit])
    if (joined := _links(end) - _links(start)) > 0 and end.table.completed == start.table.completed:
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


def first_step(visible: VisibleState, moves: Sequence[Move]) -> Text | None:
    """How the plan begins, unless it only deals."""
    if as_column_move(moves[0]) is None:
        return None
    if len(moves) == 1:
        return tr("The move is {move}.", move=move_name(visible.up, moves[0]))
    return tr("The first move is {move}.", move=move_name(visible.up, moves[0]))


def recount(visible: VisibleState, moves: Sequence[Move]) -> Text:
    """What the player did, in short."""
    if as_column_move(moves[0]) is None:
        return tr("You dealt at once.")
    first = move_name(visible.up, moves[0])
    if len(moves) == 1:
        return tr("Your move was {move}.", move=first)
    return tr_plural(
        "You made {count} move, beginning with {move}.",
        "You made {count} moves, beginning with {move}.",
        count=len(moves),
        move=first,
    )


def better_plan(visible: VisibleState, moves: Sequence[Move], shared: int) -> Text:
    """How the better plan goes, after the `shared` moves that the player made too."""
    ending, up = ending_of(visible, moves), ending_of(visible, moves[:shared]).table.up
    opening = _parting(up, moves[shared], shared)
    more = len(moves) - shared - 1 - ending.deals
    if more > 0 and ending.turning:
        later = tr_plural(
            "It turns up a card in column {column}, {count} move later.",
            "It turns up a card in column {column}, {count} moves later.",
            count=more,
            column=ending.turning[0],
        )
        return sentences(opening, later)
    if more > 0 and ending.deals:
        later = tr_plural(
            "It deals after {count} more move.", "It deals after {count} more moves.", count=more
        )
        return sentences(opening, later)
    return sentences(opening, tr("Then it deals.")) if ending.deals and more == 0 else opening


def _parting(up: rules.Piles, move: Move, shared: int) -> Text:
    if as_column_move(move) is None:
        if not shared:
            return tr("A better plan deals.")
        return tr_plural(
            "After the same first move, a better plan deals.",
            "After the same first {count} moves, a better plan deals.",
            count=shared,
        )
    if not shared:
        return tr("A better plan moves {move}.", move=move_name(up, move))
    return tr_plural(
        "After the same first move, a better plan moves {move}.",
        "After the same first {count} moves, a better plan moves {move}.",
        count=shared,
        move=move_name(up, move),
    )


def contrast(
    visible: VisibleState, unseen: bytes, better: Sequence[Move], played: Sequence[Move]
) -> Text:
    """What the better plan achieves that the played one does not."""
    ours, theirs = ending_of(visible, better), ending_of(visible, played)
    if ours.is_won:
        # Translators: Here and below, "it" is the better plan.
        return tr("It wins the game.")
    if not theirs.shows_cards:
        return tr("It keeps the game going. After the moves played, the expert finds no way on.")
    points = [*_gains(Ending(visible, deals=False), ours, theirs), *_edges(ours, theirs, unseen)]
    return sentences(*points[:_MOST_POINTS]) or tr(
        "No simple count shows why, but it does better when the game is played on."
    )


def _gains(start: Ending, ours: Ending, theirs: Ending) -> Iterator[Text]:
    runs = Counter(ours.table.completed) - Counter(theirs.table.completed)
    for suit in runs:
        yield tr("It completes a run of {suit}.", suit=SUIT_NAMES[suit])
    if ours.turning and theirs.deals:
        yield tr("It gets one more card before dealing.")
    elif len(ours.turning) > len(theirs.turning) > 0:
        yield tr("It gets one more card.")
    if ours.gaps > theirs.gaps and not theirs.deals:
        yield _more_gaps(start.gaps, ours.gaps, theirs.gaps)
    joins = _joins(ours) - _joins(theirs)
    if (more := _links(ours) - _links(theirs)) > 0 and joins and not runs:
        yield tr_plural(
            "It has one more card joined in suit, with {card} on {other}.",
            "It has {count} more cards joined in suit, such as {card} on {other}.",
            count=more,
            card=label(max(joins)),
            other=label(max(joins) + 1),
        )


def _more_gaps(before: int, ours: int, theirs: int) -> Text:
    keeps, more = ours <= before, ours - theirs
    if ours == 1:
        return tr("It keeps an empty column.") if keeps else tr("It wins an empty column.")
    if keeps:
        return tr_plural(
            "It keeps {count} more empty column.",
            "It keeps {count} more empty columns.",
            count=more,
        )
    return tr_plural(
        "It wins {count} more empty column.", "It wins {count} more empty columns.", count=more
    )


def _edges(ours: Ending, theirs: Ending, unseen: bytes) -> Iterator[Text]:
    """The smaller advantages."""
    if (fewer := _breaks(theirs) - _breaks(ours)) > 0:
        yield tr_plural(
            "It leaves {count} fewer card out of sequence.",
            "It leaves {count} fewer cards out of sequence.",
            count=fewer,
        )
    if ours.gaps >= theirs.gaps and len(easy := _easy_columns(ours)) > len(_easy_columns(theirs)):
        yield tr(
            "It leaves column {column} as one group, which a single move could clear.",
            column=easy[0],
        )
    if ours.turning and theirs.turning:
        column, face_down = ours.turning[0], ours.table.face_down
        if face_down[column] < face_down[theirs.turning[0]]:
            yield tr("It digs in column {column}, which is nearer to being empty.", column=column)
        places = _playable(ours, unseen), _playable(theirs, unseen)
        if places[0] > places[1] and not ours.gaps:
            yield tr_plural(
                "Of the hidden cards, {count} would have a place to go, against {fewer}.",
                "Of the hidden cards, {count} would have a place to go, against {fewer}.",
                count=places[0],
                fewer=places[1],
            )
    if ours.deals == theirs.deals and (more := _movable(ours) - _movable(theirs)) > 1:
        yield tr_plural(
            "It leaves {count} more card in groups that are free to move.",
            "It leaves {count} more cards in groups that are free to move.",
            count=more,
        )
    if ours.deals and theirs.turning:
        yield tr("It deals instead of paying so much for one card.")


def _links(ending: Ending) -> int:
    """A run that has left counts as the links that it had."""
    table = ending.table
    return rules.suit_links(table.up) + (rules.RUN_LENGTH - 1) * len(table.completed)


def _joins(ending: Ending) -> Counter[int]:
    """The cards that lie on the next higher card of their suit."""
    pairs = (pair for pile in ending.table.up for pair in pairwise(pile))
    return Counter(over for under, over in pairs if under == over + 1)


def _breaks(ending: Ending) -> int:
    pairs = (pair for pile in ending.table.up for pair in pairwise(pile))
    return sum(not rules.fits(over, under) for under, over in pairs)


def _easy_columns(ending: Ending) -> list[int]:
    face_down, up, *_ = ending.table
    return [
        n
        for n in range(len(up))
        if not face_down[n] and 0 < len(up[n]) == rules.group_length(up[n])
    ]


def _movable(ending: Ending) -> int:
    return sum(map(rules.group_length, ending.table.up))


def _playable(ending: Ending, unseen: bytes) -> int:
    ranks = {(pile[-1] & RANK_MASK) - 1 for pile in ending.table.up if pile}
    return sum(card & RANK_MASK in ranks for card in unseen)
