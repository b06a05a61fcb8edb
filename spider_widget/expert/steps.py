"""The steps that a search takes. Each is one move, or stands for several.

A carry takes a sequence to another column. If its suits are mixed, it goes a group at a time,
by way of gaps (empty columns) and spare cards. A swap exchanges the ends of two sequences by way
of a gap, so that one of them joins its own suit. The engine's `compound_moves` works out the
single moves, and a step is listed only if it is sure to find them.

A step is a packed move, and above that how many single moves it takes, roughly. A swap has the
head of the other end above that.
"""

from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.simd import count_bits
from spider_widget.compiled.state import (
    FLOOR,
    MAX_LEGAL_MOVES,
    is_joined,
    move_cards,
    move_parts,
    pack_move,
)
from spider_widget.engine.rules.cards import ACE, RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS

from .card_counts import ranks_of
from .column_features import HEADS, IN_REACH, TOP, TOP_HEAD

MAX_STEPS = 2 * MAX_LEGAL_MOVES
"""A card has no more carries than it has other columns, and no more swaps."""
COST_SHIFT, SWAP_SHIFT = 16, 24
BLOCKED = -1


@jit_inline
def list_steps(
    node: Struct, columns: Array, faces: Array, steps: Array, all_moves: bool, filling: bool
) -> int:
    """Lists the node's steps, and returns how many. Of the gaps, the first stands for all.

    A group is split only to join its own suit, unless `all_moves` is set. `filling` keeps only
    the steps that fill a gap.
    """
    state, gaps, gap = node.state, plain_int(node.gaps), plain_int(0)
    tops = plain_int(0)
    for number in range(COLUMNS - 1, -1, -1):
        tops |= columns[node.columns[number]].sets[TOP]
        gap = number if state.top[number] == FLOOR else gap
    count, takers = 0, 0 if filling else ranks_of(tops) >> 1
    for source in range(COLUMNS):
        column = columns[node.columns[source]]
        spare, card = _spare_ranks(column, tops), plain_int(state.top[source])
        heads = column.sets[IN_REACH if all_moves else HEADS]
        # The ranks of the cards that may have somewhere to go. Most columns have none.
        movable = ranks_of(heads | column.sets[IN_REACH] & tops >> 1) & (-1 if gaps else takers)
        while movable:
            face, joined = plain_int(faces[card]), is_joined(state, faces, card)
            rank = 1 << (face & RANK_MASK)
            parts = column.sequence_parts & rank - 1
            needed, cost = _gaps_needed(parts, spare), 2 * count_bits(parts) + 1
            if needed > gaps:
                break
            if takers & rank:
                for target in range(COLUMNS):
                    top = faces[state.top[target]]
                    steps[count] = pack_move(card, source, target) | cost << COST_SHIFT
                    count += top == face + 1 or (
                        (all_moves or not joined) and top & RANK_MASK == (face & RANK_MASK) + 1
                    )
            if needed < gaps and (all_moves or not joined) and state.under[card] != FLOOR:
                if filling or all_moves or rank == column.sequence_head or not takers & rank:
                    steps[count] = pack_move(card, source, gap) | cost << COST_SHIFT
                    count += 1
                if column.sequence_parts & rank and not filling:
                    count = _list_swaps(
                        node, columns, faces, tops, card, source, cost, steps, count
                    )
            movable, card = movable & ~rank, plain_int(state.under[card])
    return count


@jit_inline
def _list_swaps(
    node: Struct,
    columns: Array,
    faces: Array,
    tops: int,
    card: int,
    source: int,
    cost: int,
    steps: Array,
    count: int,
) -> int:
    """Adds the swaps that put `card` on its own suit. `cost` is that of carrying it once."""
    face = plain_int(faces[card])
    rank = 1 << (face & RANK_MASK)
    for target in range(COLUMNS):
        column = columns[node.columns[target]]
        if column.sets[IN_REACH] >> face & 2 and column.sequence_parts & rank:
            parts = column.sequence_parts & rank - 1
            if _gaps_needed(parts, _spare_ranks(column, tops)) < node.gaps:
                other = plain_int(node.state.top[target])
                while faces[other] & RANK_MASK != face & RANK_MASK:
                    other = plain_int(node.state.under[other])
                total = 2 * cost + 2 * count_bits(parts) + 1
                steps[count] = (
                    pack_move(card, source, target) | total << COST_SHIFT | other + 1 << SWAP_SHIFT
                )
                count += 1
    return count


@jit_inline
def _spare_ranks(column: Struct, tops: int) -> int:
    """The ranks at which the column's sequence can be parked, without completing a run."""
    tail, head = column.sets[TOP], column.sets[TOP_HEAD]
    if ranks_of(tail) == 1 << ACE:
        tops &= ~(4 * head - tail)
    return ranks_of(tops) >> 1


@jit_inline
def _gaps_needed(parts: int, spare: int) -> int:
    """How many gaps it takes to carry a sequence, given the ranks that head its lower groups.

    Spare cards divide it into stretches, and each gap doubles the groups that a stretch may have.
    """
    stuck, needed = parts & ~spare, 0
    while stuck:
        above = spare & -(stuck & -stuck)
        stretch = (above & -above) - 1
        while count_bits(stuck & stretch) >> needed:
            needed += 1
        stuck &= ~stretch
    return needed


@jit_inline
def take_step(state: Struct, faces: Array, step: int) -> int:
    """Returns how many runs it completes, or BLOCKED if it would complete one before its end."""
    other = (step >> SWAP_SHIFT) - 1
    if other < 0:
        return plain_int(move_cards(state, faces, step))
    card, source, target = move_parts(step)
    gap = 0
    while state.top[gap] != FLOOR:
        gap += 1
    move_cards(state, faces, pack_move(card, source, gap))
    if move_cards(state, faces, pack_move(other, target, source)):
        return BLOCKED
    return plain_int(move_cards(state, faces, pack_move(card, gap, target)))


@jit_inline
def cost_of(step: int) -> int:
    return step >> COST_SHIFT & 255


def step_parts(step: int) -> tuple[int, int, int, bool]:
    """For Python: the card that heads what is carried, its two columns, and whether it swaps."""
    return step >> 8 & 255, step & 15, step >> 4 & 15, step >> SWAP_SHIFT > 0
