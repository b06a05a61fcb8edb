"""Checks the four-suit lessons' rules of thumb against the expert's games.

python -m tools.benchmarks.strategy

For each rule it finds the moments at which the expert had a choice, and prints how often the expert
chose as the rule says, beside how often a random choice would have.
"""

import statistics
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias, TypeVar

from joblib import Parallel, delayed

from spider_widget import DEAL, Card, Game, Move, View, autoplay, bots

SEEDS = range(7_000_000, 7_000_100)
KING = 13

T = TypeVar("T")
Played: TypeAlias = list[tuple[View, Move]]
Cases: TypeAlias = Iterator[tuple[bool, float | None]]
"""Whether the expert followed the rule, and the share of the choices that do, if it had any."""


def expert_game(seed: int) -> Played:
    game = Game(4, seed)
    autoplay(game, bots.expert)
    position, played = game.start, []
    for move in game.moves:
        played.append((position.view, move))
        position = position.after(move)
    return played


def choice(chosen: T, merits: Mapping[T, int]) -> Cases:
    """One case, unless the rule does not tell the options apart."""
    if chosen in merits and len(set(merits.values())) > 1:
        best = max(merits.values())
        yield merits[chosen] == best, statistics.fmean(x == best for x in merits.values())


def head(view: View, move: Move) -> Card:
    return view.columns[move.source or 0][-(move.count or 1)]


def target(view: View, move: Move) -> tuple[Card, ...]:
    return view.columns[move.target or 0]


def is_in_suit(view: View, move: Move) -> bool:
    return any(card.suit == head(view, move).suit for card in target(view, move)[-1:])


def turn_ups(played: Played) -> Iterator[tuple[View, Move, list[Move]]]:
    """Each move that turned up a card, with all those that would have."""
    for view, move in played:
        if move != DEAL and view.reveals(move):
            yield view, move, [x for x in view.legal_moves() if x != DEAL and view.reveals(x)]


def alike(view: View, move: Move, options: list[Move]) -> list[Move]:
    """Those onto a card that are in suit, or out of it, as `move` is."""
    onto_cards = [x for x in options if target(view, x)]
    return [x for x in onto_cards if is_in_suit(view, x) == is_in_suit(view, move)]


def fullest_suit(played: Played) -> Cases:
    """The first run is of the suit that showed most ranks after the deal before it."""
    dealt = [after for (_, move), (after, _) in pairwise(played) if move == DEAL]
    first = next((view.completed[0] for view, _ in played if view.completed), None)
    if first and (before := [view for view in dealt if not view.completed]):
        cards = {card for column in before[-1].columns for card in column}
        yield from choice(first, {suit: sum(x.suit == suit for x in cards) for suit in "SHDC"})


def suit_first(played: Played) -> Cases:
    """Of the ways to turn up a card, take one in suit."""
    for view, move, options in turn_ups(played):
        yield from choice(move, {x: is_in_suit(view, x) for x in options})


def spare_place(played: Played) -> Cases:
    """Cover a card whose rank is free twice."""
    for view, move, options in turn_ups(played):
        free = [column[-1].rank for column in view.columns if column]
        merits = {x: free.count(head(view, x).rank + 1) > 1 for x in alike(view, move, options)}
        yield from choice(move, merits)


def high_first(played: Played) -> Cases:
    """Of the cards that can move, begin with the highest."""
    for view, move, options in turn_ups(played):
        yield from choice(move, {x: head(view, x).rank for x in alike(view, move, options)})


def king_waits(played: Played) -> Cases:
    """To turn up a card through an empty column, move another card before a King."""
    for view, move, options in turn_ups(played):
        into_gap = [x for x in options if not target(view, x)]
        yield from choice(move, {x: head(view, x).rank != KING for x in into_gap})


def king_pays(played: Played) -> Cases:
    """A King that takes an empty column and turns up nothing wins one back, or makes a run."""
    for number, (view, move) in enumerate(played):
        if move == DEAL or target(view, move) or view.reveals(move):
            continue
        if head(view, move).rank == KING:
            until = [x for x, _ in played[number + 1 :] if x.unseen == view.unseen]
            gaps, runs = view.columns.count(()), view.completed
            yield any(x.columns.count(()) >= gaps or x.completed != runs for x in until), None


def give_up_king_column(played: Played) -> Cases:
    """A card that must go out of suit goes to a column that a King blocks already."""
    for view, move, options in turn_ups(played):
        places = [x for x in options if x.source == move.source and target(view, x)]
        if not any(is_in_suit(view, x) for x in places):
            merits = {x: any(card.rank == KING for card in target(view, x)) for x in places}
            yield from choice(move, merits)


def count_what_comes(played: Played) -> Cases:
    """Cover the card that fewest of the unseen cards will need. (No lesson teaches this.)"""
    for view, move, options in turn_ups(played):
        ranks = [card.rank for card in view.unseen]
        merits = {x: -ranks.count(head(view, x).rank) for x in alike(view, move, options)}
        yield from choice(move, merits)


def join_before_last_deal(played: Played) -> Cases:
    """At the last deal, no single move is left that joins cards in suit."""
    for view, move in played:
        if view.deals_left == 1 and move == DEAL:
            after = [view.after(x) for x in view.legal_moves() if not view.reveals(x)]
            now, *later = (x.features()["joined_in_suit"] for x in [view, *after])
            yield all(joined <= now for joined in later), None


RULES = [
    suit_first,
    high_first,
    spare_place,
    give_up_king_column,
    king_waits,
    king_pays,
    fullest_suit,
    join_before_last_deal,
    count_what_comes,
]


def report(games: list[Played]) -> None:
    for rule in RULES:
        followed, shares = zip(*(case for game in games for case in rule(game)), strict=True)
        by_chance = "" if None in shares else f", against {statistics.fmean(shares):.0%} by chance"
        print(f"{rule.__doc__}\n  {statistics.fmean(followed):.0%} of {len(followed)}{by_chance}")


if __name__ == "__main__":
    report(Parallel(-1)(map(delayed(expert_game), SEEDS)))
