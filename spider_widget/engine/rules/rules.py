"""The rules of Spider, on piles of card codes. Other modules defer to these."""

from collections.abc import Iterable
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from spider_widget.support.words import StringEnum

from .cards import ACE, CARDS, KING, RANK_MASK

COLUMNS = 10
DECK_SIZE = 104
STOCK_DEALS = 5
RUN_LENGTH = KING
START_SCORE = 500
RUN_SCORE = 100
_GAP = 0  # stands for an empty column, where a rank would be

Piles = tuple[bytes, ...]
ColumnMove = tuple[int, int, int]
"""A move between columns: source, target, count."""


class Status(StringEnum):
    """Whether a game goes on. Each member equals its name in lower case, such as "won".

    Attributes:
        PLAYING: There is stock left, or a legal move. The game may still be a `DeadEnd`.
        WON: No card is left on the table or in the stock.
        LOST: Cards are left, but no stock and no legal move.
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


new_tuple = tuple.__new__
"""Makes a named tuple in half the time that its class takes, for those that every move makes."""


class VisibleState(NamedTuple):
    """What a player sees, which is all that the rules depend on. The uncovered card is last."""

    face_down: tuple[int, ...]
    up: Piles
    deals_left: int
    completed: tuple[str, ...]


class Layout(NamedTuple):
    """Every card: the visible state, the face-down cards, and the stock in dealing order."""

    visible: VisibleState
    down: Piles
    stock: bytes


def lay_out(down: Piles, up: Piles, stock: bytes, completed: tuple[str, ...]) -> Layout:
    """A layout of these cards, with any face-down card that nothing covers turned up."""
    if not all(up):
        columns = [(d, u) if u else (d[:-1], d[-1:]) for d, u in zip(down, up, strict=True)]
        down, up = zip(*columns, strict=True)
    return Layout(
        VisibleState(tuple(map(len, down)), up, len(stock) // COLUMNS, completed), down, stock
    )


@lru_cache(maxsize=8192)
def group_length(pile: bytes) -> int:
    """How many cards at the end of `pile` descend in one suit, and so move together."""
    height = len(pile)
    length = 1 if pile else 0
    while length < height and pile[-length - 1] == pile[-length] + 1:
        length += 1
    return length


def suit_links(piles: Iterable[bytes]) -> int:
    """How many cards lie on the next higher card of their own suit."""
    return sum(map(_links_in, piles))


@lru_cache(maxsize=8192)
def _links_in(pile: bytes) -> int:
    return list(map(sub, pile, pile[1:])).count(1)


def fits(card: int, onto: int) -> bool:
    """Whether `card` may lie on `onto`: one rank lower, in any suit."""
    return (card & RANK_MASK) + 1 == onto & RANK_MASK


def allows(up: Piles, column_move: ColumnMove) -> bool:
    """Whether that is a legal move between columns. `column_moves` lists all that are."""
    source, target, count = column_move
    if not (0 <= source < COLUMNS and 0 <= target < COLUMNS and source != target):
        return False
    pile, onto = up[source], up[target]
    return 0 < count <= group_length(pile) and (not onto or fits(pile[-count], onto[-1]))


@lru_cache(maxsize=8192)
def _offers(pile: bytes) -> tuple[int, tuple[tuple[int, int], ...]]:
    """Its last card's rank, and for each count that can be lifted, the rank that would take it."""
    rank = pile[-1] & RANK_MASK if pile else _GAP
    return rank, tuple(enumerate(range(rank + 1, rank + 1 + group_length(pile)), 1))


def column_moves(up: Piles, gaps: tuple[int, ...] | None = None) -> list[ColumnMove]:
    """Every legal move between columns, in order of source, target and count.

    Of the empty columns, only `gaps` are used, if they are given.
    """
    offers = list(enumerate(map(_offers, up)))
    ending_in: list[tuple[int, ...]] = [()] * (KING + 2)  # columns, by the rank of the last card
    for target, (rank, _) in offers:
        ending_in[rank] += (target,)
    if gaps is None:
        gaps = ending_in[_GAP]
    found = []
    for source, (_, groups) in offers:
        for count, rank in groups:
            for target in ending_in[rank] + gaps:
                found.append((source, target, count))
    found.sort()
    return found


def can_deal(visible: VisibleState) -> bool:
    return visible.deals_left > 0 and all(visible.up)


def cards_on_table(visible: VisibleState) -> int:
    return sum(visible.face_down) + sum(map(len, visible.up))


def status(visible: VisibleState) -> Status:
    if visible.deals_left:
        return Status.PLAYING
    if not any(visible.up):
        return Status.WON
    return Status.PLAYING if _has_column_move(visible.up) else Status.LOST


@lru_cache(maxsize=4)  # a board asks several times after each move
def _has_column_move(up: Piles) -> bool:
    ranks = {pile[-1] & RANK_MASK for pile in up if pile}
    # Most often one uncovered card fits another, which is much quicker to see.
    return not ranks.isdisjoint([rank + 1 for rank in ranks]) or bool(column_moves(up))


def score(moves: int, runs: int) -> int:
    return START_SCORE - moves + RUN_SCORE * runs


def ends_in_run(pile: bytes) -> bool:
    """Whether `pile` ends with King down to Ace in one suit."""
    return len(pile) >= RUN_LENGTH and group_length(pile) == RUN_LENGTH


def move_face_up(up: Piles, column_move: ColumnMove) -> tuple[Piles, bool]:
    """The face-up cards after a legal move, before any turn up, and whether it made a run."""
    source, target, count = column_move
    piles, pile = list(up), up[source]
    piles[source] = pile[:-count]
    grown = up[target] + pile[-count:]
    run = pile[-1] & RANK_MASK == ACE and ends_in_run(grown)
    piles[target] = grown[:-RUN_LENGTH] if run else grown
    return tuple(piles), run


def after_column_move(layout: Layout, column_move: ColumnMove) -> Layout:
    """The layout after a legal move between columns."""
    (face_down, before, deals_left, completed), down, stock = layout
    source = column_move[0]
    up, run = move_face_up(before, column_move)
    if run:
        return lay_out(down, up, stock, (*completed, CARDS[before[source][-1]].suit))
    if face_down[source] and not up[source]:
        counts, backs, faces = list(face_down), list(down), list(up)
        counts[source] -= 1
        backs[source], faces[source] = down[source][:-1], down[source][-1:]
        face_down, down, up = tuple(counts), tuple(backs), tuple(faces)
    # Most moves change nothing else, and sharing the rest keeps history fast and small.
    visible = new_tuple(VisibleState, (face_down, up, deals_left, completed))
    return new_tuple(Layout, (visible, down, stock))


def after_deal(layout: Layout) -> Layout:
    """The layout after a legal deal."""
    visible, down, stock = layout
    grown = [pile + stock[column : column + 1] for column, pile in enumerate(visible.up)]
    completed = visible.completed
    for column, pile in enumerate(grown):
        if pile[-1] & RANK_MASK == ACE and ends_in_run(pile):
            grown[column], completed = pile[:-RUN_LENGTH], (*completed, CARDS[pile[-1]].suit)
    return lay_out(down, tuple(grown), stock[COLUMNS:], completed)


def runs_to_make(layout: Layout) -> int:
    """How many whole runs there are among the cards that have not left, wherever they lie."""
    return runs_among(b"".join((*layout.down, *layout.visible.up, layout.stock)))


def runs_among(cards: bytes) -> int:
    aces = range(ACE, max(CARDS), RANK_MASK + 1)
    return sum(min(map(cards.count, range(ace, ace + RUN_LENGTH))) for ace in aces if ace in cards)


def makes_whole_runs(layout: Layout) -> bool:
    """Cards leave only in runs, so a win needs this."""
    return runs_to_make(layout) * RUN_LENGTH == cards_on_table(layout.visible) + len(layout.stock)


def hidden_cards(layout: Layout) -> bytes:
    """The face-down and stock cards, sorted so that the order does not reveal where they lie."""
    return _sorted(b"".join(layout.down) + layout.stock)


@lru_cache(maxsize=256)  # few moves change them
def _sorted(cards: bytes) -> bytes:
    return bytes(sorted(cards))
