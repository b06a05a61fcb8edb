"""The obvious first moves: those that get nearest to a goal at once. Equals are all returned."""

from collections.abc import Callable, Collection

from spider_widget.engine.hints.lookahead import distinct_moves
from spider_widget.engine.hints.plans import in_suit
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, SUITS
from spider_widget.engine.rules.rules import ColumnMove, VisibleState


def towards_a_turn_up(visible: VisibleState) -> list[ColumnMove]:
    return _off_the_shortest(visible, over_face_down=True)


def towards_an_empty_column(visible: VisibleState) -> list[ColumnMove]:
    """Filling one column to empty another tempts nobody, so such moves do not count."""
    moves = _off_the_shortest(visible, over_face_down=False)
    return [move for move in moves if visible.up[move[1]]]


def longest_joins(visible: VisibleState, suits: Collection[str] = SUITS) -> list[ColumnMove]:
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
