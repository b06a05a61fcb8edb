"""Turns the steps that lead to a node of the search into the engine's single moves."""

from collections.abc import Iterator

from spider_widget.compiled.compiler import Array
from spider_widget.engine.hints.compound import compound_moves
from spider_widget.engine.positions import hidden
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.moves import DEAL, Move, as_column_move, shared_move
from spider_widget.engine.rules.rules import ColumnMove, VisibleState

from .shortening import after, shortened
from .steps import step_parts
from .tree import END_DEAL


def line_to(
    nodes: Array, index: int, faces: Array, visible: VisibleState
) -> tuple[list[Move], VisibleState]:
    """The moves of a short plan that ends at a node, and the table then, before any card is shown.

    Columns that have no face-down card may be in another order than the node's. If a card turns up
    partway through the last step, the plan ends there.
    """
    deals, steps = nodes["endpoint"][index] == END_DEAL, []
    while index:
        steps.append(int(nodes["move"][index]))
        index = nodes["parent"][index]
    moves, table = shortened(visible, list(_single_moves(steps[::-1], faces, visible)))
    return [shared_move(*move) for move in moves] + [DEAL] * int(deals), table


def _single_moves(steps: list[int], faces: Array, table: VisibleState) -> Iterator[ColumnMove]:
    for step in steps:
        card, source, target, is_swap = step_parts(step)
        carries = [(source, target)]
        if is_swap:
            gap = table.up.index(b"")
            carries = [(source, gap), (target, source), (gap, target)]
        for origin, destination in carries:
            count = (int(faces[card]) & RANK_MASK) - (table.up[origin][-1] & RANK_MASK) + 1
            for move in compound_moves(table, Move(origin, destination, count)):
                column_move = as_column_move(move)
                assert column_move
                yield column_move
                if hidden.turns_up(table, column_move):
                    return
                table = after(table, column_move)
