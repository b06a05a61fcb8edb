"""The obvious first moves: those that get nearest to a goal at once. Equals are all returned."""

from collections import Counter
from collections.abc import Callable, Collection

from spider_widget import Card, Goal
from spider_widget.engine.hints.lookahead import distinct_moves
from spider_widget.engine.hints.plans import in_suit
from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import ColumnMove, VisibleState

MAX_OBVIOUS_MOVES = 2


def obvious_moves(theme: str, start: VisibleState, goal: Goal) -> list[ColumnMove]:
    """There are none if too many are equally so."""
    if theme in ("dig", "keep"):
        moves = _off_the_shortest(start, over_face_down=True)
    elif theme == "clear":  # filling one column to empty another tempts nobody
        moves = [x for x in _off_the_shortest(start, over_face_down=False) if start.up[x[1]]]
    elif theme == "build":
        moves = longest_joins(start, [Card.parse(goal.stacks[0][:2]).suit])
    else:
        moves = longest_joins(start, _suits_on_view(start) if theme == "run" else SUITS)
    return moves if len(moves) <= MAX_OBVIOUS_MOVES else []


def tempts(start: VisibleState, goal: Goal, move: ColumnMove) -> bool:
    """Whether a player who wants the goal would think of this obvious move."""
    source, target, count = move
    pile = start.up[source]
    if goal.stacks:
        join = bytes([start.up[target][-1], pile[-count]])
        return any(join in read_cards(stack) for stack in goal.stacks)
    # A King can only go to an empty column, so without one nobody digs there.
    return bool(goal.runs) or not all(start.up) or all(c & RANK_MASK != KING for c in pile)


def _suits_on_view(visible: VisibleState) -> list[str]:
    """The suits of which every rank is face up."""
    counts = Counter(CARDS[card].suit for card in set(b"".join(visible.up)))
    return [suit for suit in SUITS if counts[suit] == rules.RUN_LENGTH]


def longest_joins(visible: VisibleState, suits: Collection[str]) -> list[ColumnMove]:
    """The moves of a whole group onto its own suit that make the longest group."""
    up = visible.up
    joins = [move for move in _whole_groups(visible) if in_suit(up, move)]
    joins = [move for move in joins if CARDS[up[move[0]][-1]].suit in suits]
    return _best(joins, lambda move: (move[2] + rules.group_length(up[move[1]]),))


def _off_the_shortest(visible: VisibleState, *, over_face_down: bool) -> list[ColumnMove]:
    """From the column with the fewest groups: onto its own suit, else any card, else a gap."""
    up = visible.up

    def appeal(move: ColumnMove) -> tuple[int, bool, bool]:
        source, target, _ = move
        groups = len(up[source]) - rules.suit_links([up[source]])
        return -groups, in_suit(up, move), bool(up[target])

    moves = [m for m in _whole_groups(visible) if bool(visible.face_down[m[0]]) == over_face_down]
    return _best(moves, appeal)


def _whole_groups(visible: VisibleState) -> list[ColumnMove]:
    moves = distinct_moves(visible, visible.up)
    return [move for move in moves if move[2] == rules.group_length(visible.up[move[0]])]


def _best(
    moves: list[ColumnMove], appeal: Callable[[ColumnMove], tuple[int, ...]]
) -> list[ColumnMove]:
    most = max(map(appeal, moves), default=None)
    return [move for move in moves if appeal(move) == most]
