"""Turns the steps that lead to a node of the search into the engine's single moves."""

from collections.abc import Iterator

from spider_widget.compiled.compiler import Array
from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import RANK_MASK
from spider_widget.engine.core.moves import DEAL, Move, as_column_move, shared_move
from spider_widget.engine.core.rules import ColumnMove, Piles, VisibleState
from spider_widget.engine.hints.compound import compound_moves
from spider_widget.engine.positions import hidden

from .steps import step_parts
from .tree import END_DEAL


def line_to(
    nodes: Array, index: int, faces: Array, visible: VisibleState
) -> tuple[list[Move], VisibleState]:
    """The moves of the plan that ends at a node, and the table then, before any card is shown.

    If a card turns up partway through the last step, the plan ends there.
    """
    deals, steps = nodes["endpoint"][index] == END_DEAL, []
    while index:
        steps.append(int(nodes["move"][index]))
        index = nodes["parent"][index]
    line = _Line(visible)
    for step in reversed(steps):
        card, source, target, is_swap = step_parts(step)
        carries = [(source, target)]
        if is_swap:
            gap = line.table.up.index(b"")
            carries = [(source, gap), (target, source), (gap, target)]
        for carry in carries:
            line.carry(int(faces[card]) & RANK_MASK, *carry)
    moves = [shared_move(*move) for move in line.moves]
    if deals:
        moves.append(DEAL)
    return moves, line.table


class _Line:
    """Moves and the tables between them. One step may undo part of another, so it cuts detours."""

    def __init__(self, table: VisibleState) -> None:
        self.table = table
        self.moves: list[ColumnMove] = []
        self._before: list[Piles] = []

    def carry(self, rank: int, source: int, target: int) -> None:
        """Takes the end of a column, from the card of this rank, to another."""
        count = rank - (self.table.up[source][-1] & RANK_MASK) + 1
        for move in compound_moves(self.table, Move(source, target, count)):
            column_move = as_column_move(move)
            assert column_move
            turns_up = hidden.turns_up(self.table, column_move)
            self._add(column_move)
            if turns_up:
                return

    def _add(self, move: ColumnMove) -> None:
        self._before.append(self.table.up)
        self.moves.append(move)
        up, _ = rules.move_face_up(self.table.up, move)
        self.table = self.table._replace(up=up)
        for number, earlier in enumerate(self._before[:-1]):
            for shortcut in _shortcuts(earlier, up):
                self.moves[number:] = shortcut
                del self._before[len(self.moves) :]
                return


def _shortcuts(start: Piles, end: Piles) -> Iterator[list[ColumnMove]]:
    """No move, or one legal move, if that leads from `start` to `end`."""
    changed = [column for column, pile in enumerate(start) if pile != end[column]]
    if not changed:
        yield []
    elif len(changed) == 2:
        source, target = sorted(changed, key=lambda column: len(end[column]) - len(start[column]))
        count = len(start[source]) - len(end[source])
        moved = start[source][-count:]
        if (
            0 < count <= rules.group_length(start[source])
            and (start[source], end[target]) == (end[source] + moved, start[target] + moved)
            and (not start[target] or rules.fits(moved[0], start[target][-1]))
        ):
            yield [(source, target, count)]
