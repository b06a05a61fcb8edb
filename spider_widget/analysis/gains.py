"""What a better plan achieves that the moves played do not. Each sentence is a plain count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from spider_widget.engine.hints.ideas import in_sequence
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.card_names import SUIT_NAMES, pair_named
from spider_widget.engine.rules.cards import RANK_MASK, label
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, tr, tr_plural

from .display import percent
from .endings import Ending, ending_of
from .transfers import transfers

_CLEARLY_LIKELIER = 0.05


class Gain(NamedTuple):
    name: str
    text: Text


def greatest_gain(
    start: VisibleState, unseen: bytes, better: Sequence[Move], played: Sequence[Move]
) -> Gain | None:
    """`played` is the player's move, and then the best way on from it."""
    ours, theirs = ending_of(start, better), ending_of(start, played)
    # The player can compare two cards that turn up only if their own move turned up one.
    both_dig = bool(ours.turning and theirs.turning and len(played) == 1)
    gains = chain(
        _large(start, ours, theirs),
        _on_the_way(start, better, played),
        _small(start, unseen, ours, theirs, both_dig),
    )
    return next(gains, None)


def _large(start: VisibleState, better: Ending, played: Ending) -> Iterator[Gain]:
    ours, theirs = better.table, played.table
    if better.is_won:
        yield Gain("win", tr("The better plan wins the game."))
    if len(ours.completed) > len(theirs.completed):
        suit = SUIT_NAMES[min(Counter(ours.completed) - Counter(theirs.completed))]
        text = tr_plural(
            "The better plan completes a run of {suit}.",
            "The better plan completes {count} more runs, one of them of {suit}.",
            count=len(ours.completed) - len(theirs.completed),
            suit=suit,
        )
        yield Gain("run", text)
    if better.turning and not played.turning:
        column = better.turning[0]
        if played.deals:
            text = tr(
                "The better plan turns up a card in column {column} before dealing.", column=column
            )
        else:
            text = tr(
                "The better plan turns up a card in column {column}. After your move, no way "
                "to turn one up was found.",
                column=column,
            )
        yield Gain("card", text)
    if better.gaps > played.gaps:
        empty = [n for n, pile in enumerate(ours.up) if not (pile or ours.face_down[n])]
        if emptied := [n for n in empty if start.up[n] and theirs.up[n]]:
            text = tr(
                "The better plan empties column {column}, where any card can then go.",
                column=emptied[0],
            )
            yield Gain("new gap", text)
        yield Gain(
            "kept gap",
            tr_plural(
                "The better plan ends with one more empty column.",
                "The better plan ends with {count} more empty columns.",
                count=better.gaps - played.gaps,
            ),
        )


def _on_the_way(
    start: VisibleState, better: Sequence[Move], played: Sequence[Move]
) -> Iterator[Gain]:
    def borrowed(plan: Sequence[Move]) -> set[int]:
        return {x.target for x in transfers(start, plan) if not x.onto and start.up[x.target]}

    if columns := borrowed(better) - borrowed(played):
        text = tr(
            "The better plan empties column {column} on the way, and uses it for other cards.",
            column=min(columns),
        )
        yield Gain("borrowed gap", text)
    if len(better) == 1 < len(played) and (turning := ending_of(start, better).turning):
        text = tr(
            "The better plan turns up a card in column {column} at once, and your move does not.",
            column=turning[0],
        )
        yield Gain("quick card", text)


def _small(
    start: VisibleState, unseen: bytes, better: Ending, played: Ending, both_dig: bool
) -> Iterator[Gain]:
    if both_dig:
        few, many = (start.face_down[each.turning[0]] for each in (better, played))
        if few < many:
            text = tr(
                "The better plan comes nearer to an empty column: column {column} has {few} face "
                "down, and column {other}, where you dug, has {many}.",
                other=played.turning[0],
                column=better.turning[0],
                few=few,
                many=many,
            )
            yield Gain("nearer", text)
    more, new = links(better) - links(played), joins(better) - joins(played)
    if more > 0 and new and better.table.completed == played.table.completed:
        card = max(new, key=lambda code: code & RANK_MASK)
        text = tr_plural(
            "The better plan ends with {card} on {other}, and cards in one suit can move together.",
            "The better plan ends with {count} more cards on their own suit, such as {card} on "
            "{other}, and those can move together.",
            count=more,
            card=label(card),
            other=pair_named(better.table.up, played.table.up, card + 1, card),
        )
        yield Gain("suit", text)
    new_pairs = in_sequence(better.table.up) - (
        in_sequence(played.table.up) | in_sequence(start.up)
    )
    if new_pairs and _breaks(better) < _breaks(played):
        other, card = max(new_pairs, key=lambda pair: pair[0] & RANK_MASK)
        text = tr(
            "The better plan ends with {card} on {other}, so fewer cards lie out of order, where "
            "they block a column.",
            card=label(card),
            other=pair_named(better.table.up, played.table.up, other, card),
        )
        yield Gain("sequence", text)
    # With an empty column, every card has a place to go.
    if both_dig and not (better.gaps or played.gaps):
        ours, theirs = _with_a_place(better, unseen), _with_a_place(played, unseen)
        if ours - theirs >= _CLEARLY_LIKELIER * len(unseen):
            text = tr(
                "After the better plan, the card that turns up is likelier to have a place to go: "
                "{better} against {played}.",
                better=percent(ours / len(unseen)),
                played=percent(theirs / len(unseen)),
            )
            yield Gain("places", text)


def links(ending: Ending) -> int:
    """How many cards lie on their own suit. A run that has left counts as the links that it had."""
    table = ending.table
    return rules.suit_links(table.up) + (rules.RUN_LENGTH - 1) * len(table.completed)


def joins(ending: Ending) -> Counter[int]:
    """The cards that lie on the next higher card of their suit."""
    pairs = (pair for pile in ending.table.up for pair in pairwise(pile))
    return Counter(over for under, over in pairs if under == over + 1)


def _breaks(ending: Ending) -> int:
    pairs = (pair for pile in ending.table.up for pair in pairwise(pile))
    return sum(not rules.fits(over, under) for under, over in pairs)


def _with_a_place(ending: Ending, unseen: bytes) -> int:
    ranks = {(pile[-1] & RANK_MASK) - 1 for pile in ending.table.up if pile}
    return sum(card & RANK_MASK in ranks for card in unseen)
