"""Finds fewer moves that lead to the same table, apart from the order of its columns.

The expert's search wanders, as it does not know where it will end. Once that is known, a route can
be looked for. A long one is often missed, so overlapping stretches of the plan are tried first.
"""

from itertools import accumulate

from spider_widget.compiled.state import to_engine_move
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import as_column_move
from spider_widget.engine.rules.rules import COLUMNS, ColumnMove, VisibleState

from .card_counts import pack_visible
from .routes import NO_ROUTE, find_route, new_beam

_STRETCHES = 16, 48  # in moves


def after(table: VisibleState, move: ColumnMove) -> VisibleState:
    """The table before any card turns up."""
    return table._replace(up=rules.move_face_up(table.up, move)[0])


def shortened(
    start: VisibleState, moves: list[ColumnMove]
) -> tuple[list[ColumnMove], VisibleState]:
    """The new moves, and the table after them. Only the last of `moves` may turn up a card."""
    line = _Line(start, moves)
    for length in _STRETCHES:
        first = 0
        while length < len(line.moves) and first + length // 2 < len(line.moves):
            line.shorten(first, min(first + length, len(line.moves)))
            first += length // 2
    line.shorten(0, len(line.moves))
    return line.moves, line.tables[-1]


class _Line:
    def __init__(self, start: VisibleState, moves: list[ColumnMove]) -> None:
        self.moves, self.tables = moves, list(accumulate(moves, after, initial=start))

    def shorten(self, first: int, end: int) -> None:
        """Replaces `moves[first:end]`, if fewer will do."""
        if end - first < 2:
            return
        table, goal, beam = self.tables[first], self.tables[end], new_beam(end - first - 1)
        states, faces = pack_visible(table)
        length = find_route(beam, states, faces, *pack_visible(goal))
        if length == NO_ROUTE:
            return
        route = []
        for packed in beam.route[:length].tolist():
            move = as_column_move(to_engine_move(packed, faces, table.up))
            assert move
            route.append(move)
            table = after(table, move)
        column = dict(zip(_order(goal), _order(table), strict=True))
        route += [(column[source], column[target], n) for source, target, n in self.moves[end:]]
        self.moves = self.moves[:first] + route
        self.tables[first:] = accumulate(route, after, initial=self.tables[first])


def _order(table: VisibleState) -> list[int]:
    """Its columns, in an order that pairs them with those of a table that is otherwise the same."""
    return sorted(range(COLUMNS), key=lambda n: (n if table.face_down[n] else COLUMNS, table.up[n]))
