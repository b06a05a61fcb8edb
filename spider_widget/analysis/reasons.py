"""Puts a plan into a player's words, alone or against another. Each sentence is a plain count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import RANK_MASK, SUIT_NAMES, label
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import VisibleState
from spider_widget.engine.core.words import count_of
from spider_widget.engine.game.step import route

from .endings import Ending, ending_of

_MOST_POINTS = 3
_NO_PLAIN_REASON = "No simple count shows why, but it does better when the game is played on."


def describe(visible: VisibleState, moves: Sequence[Move]) -> str:
    """What the moves achieve, beginning with the cards that they show."""
    ending = ending_of(visible, moves)
    if ending.is_won:
        return "Wins the game."
    return " ".join(_achievements(Ending(visible, deals=False), ending, len(moves)))


def _achievements(start: Ending, end: Ending, length: int) -> Iterator[str]:
    for column in end.turning:
        yield f"Turns up a card in column {column}."
    if end.deals:
        yield "Deals at once." if length == 1 else f"Deals after {count_of(length - 1, 'move')}."
    for suit in end.table.completed[len(start.table.completed) :]:
        yield f"Completes a run of {SUIT_NAMES[suit]}."
    if (joined := _links(end) - _links(start)) > 0 and end.table.completed == start.table.completed:
        yield f"Joins {count_of(joined, 'card')} in suit."
    if end.gaps > start.gaps:
        yield f"Clears {count_of(end.gaps - start.gaps, 'column')}."
    elif end.gaps < start.gaps:
        yield f"Uses up {count_of(start.gaps - end.gaps, 'empty column')}."
    elif end.gaps:
        yield f"Keeps {count_of(end.gaps, 'empty column')}."


def first_step(visible: VisibleState, moves: Sequence[Move]) -> str:
    """How the plan begins, or "" if it only deals."""
    if (column_move := as_column_move(moves[0])) is None:
        return ""
    if len(moves) == 1:
        return f"The move is {route(visible.up, column_move)}."
    return f"The first move is {route(visible.up, column_move)}."


def recount(visible: VisibleState, moves: Sequence[Move]) -> str:
    """What the player did, in short."""
    if (column_move := as_column_move(moves[0])) is None:
        return "You dealt at once."
    first = route(visible.up, column_move)
    if len(moves) == 1:
        return f"You moved {first}."
    return f"You made {len(moves):,} moves, beginning with {first}."


def better_plan(visible: VisibleState, moves: Sequence[Move], shared: int) -> str:
    """How the better plan goes, after the `shared` moves that the player made too."""
    column_move, ending = as_column_move(moves[shared]), ending_of(visible, moves)
    up = ending_of(visible, moves[:shared]).table.up
    step = f"moves {route(up, column_move)}" if column_move else "deals"
    opening = f"A better plan {step}."
    if shared == 1:
        opening = f"After the same first move, a better plan {step}."
    elif shared:
        opening = f"After the same first {shared} moves, a better plan {step}."
    more = len(moves) - shared - 1 - ending.deals
    if more > 0 and ending.turning:
        column = ending.turning[0]
        return f"{opening} It turns up a card in column {column}, {count_of(more, 'move')} later."
    if column_move and ending.deals:
        later = f"It deals after {count_of(more, 'more move')}." if more else "Then it deals."
        return f"{opening} {later}"
    return opening


def contrast(
    visible: VisibleState, unseen: bytes, better: Sequence[Move], played: Sequence[Move]
) -> str:
    """What the better plan achieves that the played one does not."""
    ours, theirs = ending_of(visible, better), ending_of(visible, played)
    if ours.is_won:
        return "It wins the game."
    if not theirs.shows_cards:
        return "It keeps the game going. After the moves played, the expert finds no way on."
    points = [*_gains(Ending(visible, deals=False), ours, theirs), *_edges(ours, theirs, unseen)]
    return " ".join(islice(points, _MOST_POINTS)) or _NO_PLAIN_REASON


def _gains(start: Ending, ours: Ending, theirs: Ending) -> Iterator[str]:
    runs = Counter(ours.table.completed) - Counter(theirs.table.completed)
    for suit in runs:
        yield f"It completes a run of {SUIT_NAMES[suit]}."
    if ours.turning and theirs.deals:
        yield "It gets one more card before dealing."
    elif len(ours.turning) > len(theirs.turning) > 0:
        yield "It gets one more card."
    if (more := ours.gaps - theirs.gaps) > 0 and not theirs.deals:
        columns = "an empty column" if more == 1 and not theirs.gaps else _more_gaps(more)
        yield f"It {'keeps' if ours.gaps <= start.gaps else 'wins'} {columns}."
    joins = _joins(ours) - _joins(theirs)
    if (more := _links(ours) - _links(theirs)) > 0 and joins and not runs:
        example = f"{label(max(joins))} on {label(max(joins) + 1)}"
        if more == 1:
            yield f"It has one more card joined in suit, with {example}."
        else:
            yield f"It has {more} more cards joined in suit, such as {example}."


def _more_gaps(more: int) -> str:
    return count_of(more, "more empty column")


def _edges(ours: Ending, theirs: Ending, unseen: bytes) -> Iterator[str]:
    """The smaller advantages."""
    if (fewer := _breaks(theirs) - _breaks(ours)) > 0:
        yield f"It leaves {count_of(fewer, 'fewer card')} out of sequence."
    if ours.gaps >= theirs.gaps and len(easy := _easy_columns(ours)) > len(_easy_columns(theirs)):
        yield f"It leaves column {easy[0]} as one group, which a single move could clear."
    if ours.turning and theirs.turning:
        column, face_down = ours.turning[0], ours.table.face_down
        if face_down[column] < face_down[theirs.turning[0]]:
            yield f"It digs in column {column}, which is nearer to being empty."
        places = _playable(ours, unseen), _playable(theirs, unseen)
        if places[0] > places[1] and not ours.gaps:
            yield f"Of the hidden cards, {places[0]} would have a place to go, against {places[1]}."
    if ours.deals == theirs.deals and (more := _movable(ours) - _movable(theirs)) > 1:
        yield f"It leaves {more} more cards in groups that are free to move."
    if ours.deals and theirs.turning:
        yield "It deals instead of paying so much for one card."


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
