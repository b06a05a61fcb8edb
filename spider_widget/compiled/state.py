"""The game in compiled form: a small state, its moves, and the deal.

Cards are numbered from 0, and keep their number as they move. The stock comes first, last deal
first, so the next card for a column is `10 * (deals_left - 1) + column`. A state has:

    under[card]   what the card lies on: a card, a card plus FACE_DOWN, or FLOOR
    top[column]   the uncovered card, or FLOOR if the column is empty
    deals_left
    words         the same memory again, to copy and compare it eight bytes at a time

So moving a group of any size changes three bytes, and also turns up any card that it uncovers.

Card values are stored separately, in `faces`, which all states of a search share. It maps any value
of `under` to the engine's card code, plus HIDDEN if face down, or to 0 for the floor. So `card`
moves with the one it lies on exactly when `faces[under[card]] == faces[card] + 1`.

A move is PACKED_DEAL, or the 16 bits `card << 8 | target << 4 | source`; `card` heads the group.
"""

import numpy as np

from spider_widget.engine.rules import moves as engine_moves
from spider_widget.engine.rules.cards import ACE, KING, RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE, Layout, Piles

from .compiler import Array, Struct, jit_inline, plain_int

FLOOR = 127
FACE_DOWN = 128
CARD_MASK = FACE_DOWN - 1
HIDDEN = 64
PACKED_DEAL = 0xFFFF
MAX_LEGAL_MOVES = DECK_SIZE * (COLUMNS - 1) + 1
"""No state has more moves than this."""
HASH_MULTIPLIER = 0x2545F4914F6CDD1D
"""For hashing states: any odd number with well-spread bits."""

_WORDS = 15
STATE = np.dtype(
    {
        "names": ["under", "top", "deals_left", "words"],
        "formats": [(np.uint8, DECK_SIZE), (np.uint8, COLUMNS), np.int16, (np.int64, _WORDS)],
        "offsets": [0, DECK_SIZE, DECK_SIZE + COLUMNS, 0],
    }
)


def pack(layout: Layout) -> tuple[Array, Array]:
    """An array of one state, and the faces of its cards."""
    stock = layout.stock
    codes = [c for end in range(len(stock), 0, -COLUMNS) for c in stock[end - COLUMNS : end]]
    states = np.zeros(1, STATE)
    under, top = states["under"][0], states["top"][0]
    for column, (down, up) in enumerate(zip(layout.down, layout.visible.up, strict=True)):
        below = FLOOR
        for height, code in enumerate(down + up):
            under[len(codes)] = below
            below = len(codes) + (FACE_DOWN if height < len(down) else 0)
            codes.append(code)
        top[column] = below
    states["deals_left"] = layout.visible.deals_left
    faces = np.zeros(2 * FACE_DOWN, np.uint8)
    faces[: len(codes)] = codes
    faces[FACE_DOWN : FACE_DOWN + len(codes)] = faces[: len(codes)] + HIDDEN
    return states, faces


def to_engine_move(move: int, faces: Array, up: Piles) -> engine_moves.Move:
    """The engine's form of a legal move, given the face-up cards before it."""
    if move == PACKED_DEAL:
        return engine_moves.DEAL
    card, source, target = move >> 8, move & 15, move >> 4 & 15
    return engine_moves.shared_move(source, target, int(faces[card]) - up[source][-1] + 1)


@jit_inline
def copy(source: Struct, target: Struct) -> None:
    """Assigning the record would do the same, but a byte at a time."""
    for index in range(_WORDS):
        target.words[index] = source.words[index]


@jit_inline
def is_identical(first: Struct, second: Struct) -> bool:
    difference = 0
    for index in range(_WORDS):
        difference |= first.words[index] ^ second.words[index]
    return difference == 0


@jit_inline
def pack_move(card: int, source: int, target: int) -> int:
    return card << 8 | target << 4 | source


@jit_inline
def move_parts(move: int) -> tuple[int, int, int]:
    """The card, the source and the target."""
    return move >> 8 & CARD_MASK, move & 15, move >> 4 & 15


@jit_inline
def next_card(state: Struct, column: int) -> int:
    """The card that the next deal puts on `column`."""
    card: int = COLUMNS * (state.deals_left - 1) + column
    return card


@jit_inline
def is_joined(state: Struct, faces: Array, card: int) -> bool:
    """Whether `card` and the one that it lies on move together."""
    joined: bool = faces[state.under[card]] == faces[card] + 1
    return joined


@jit_inline
def count_gaps(state: Struct) -> int:
    """How many columns are empty. A gap is an empty column."""
    gaps = 0
    for column in range(COLUMNS):
        gaps += state.top[column] == FLOOR
    return gaps


@jit_inline
def is_won(state: Struct) -> bool:
    return state.deals_left == 0 and count_gaps(state) == COLUMNS


@jit_inline
def has_too_few_cards(state: Struct) -> bool:
    """Whether stock remains, but too few cards are on the table ever to deal it."""
    if state.deals_left == 0:
        return False
    cards = 0
    for column in range(COLUMNS):
        card = plain_int(state.top[column])
        while card != FLOOR and cards < COLUMNS:
            cards += 1
            card = state.under[card] & CARD_MASK
    return cards < COLUMNS


@jit_inline
def list_column_moves(state: Struct, faces: Array, moves: Array, all_moves: bool) -> int:
    """Fills `moves` with the legal moves between columns, and returns how many there are.

    Unless `all_moves` is set, it leaves out those that seldom help: splitting a group other than to
    join its own suit and, once the stock is gone, using any empty column but the first.
    """
    # Four bits for each column say which rank it takes next. A few operations on that word find
    # all the targets for a card, with no branch for the processor to predict.
    wanted = gaps = plain_int(0)
    for column in range(COLUMNS):
        rank = faces[state.top[column]] & RANK_MASK
        wanted |= rank << 4 * column
        gaps |= (rank == 0) << 4 * column
    if not all_moves and state.deals_left == 0:
        gaps &= -gaps
    count = 0
    for source in range(COLUMNS):
        card = plain_int(state.top[source])
        joined = card != FLOOR
        while joined:
            joined = is_joined(state, faces, card)
            same_suit_only = joined and not all_moves
            targets = _nibbles_equal(wanted, (faces[card] & RANK_MASK) + 1)
            targets |= 0 if same_suit_only else gaps
            while targets:
                target = _lowest_nibble(targets)
                targets &= targets - 1
                moves[count] = pack_move(card, source, target)
                count += not same_suit_only or faces[state.top[target]] == faces[card] + 1
            card = plain_int(state.under[card])
    return count


_NIBBLES = 0x11_1111_1111  # the low bit of each column's four


@jit_inline
def _nibbles_equal(word: int, value: int) -> int:
    """The low bit of each nibble of `word` that equals `value`."""
    differs = word ^ value * _NIBBLES
    differs |= differs >> 2
    return ~(differs | differs >> 1) & _NIBBLES


@jit_inline
def _lowest_nibble(bits: int) -> int:
    # The product adds up a 1 for each nibble below the lowest bit.
    below = ((bits & -bits) - 1) & _NIBBLES
    return below * _NIBBLES >> 4 * (COLUMNS - 1) & 15


@jit_inline
def move_cards(state: Struct, faces: Array, move: int) -> bool:
    """Makes a legal move between columns. Returns whether it completed a run."""
    card, source, target = move_parts(move)
    uncovered = state.under[card] & CARD_MASK
    state.under[card] = state.top[target]
    state.top[target] = state.top[source]
    state.top[source] = uncovered
    return _remove_run(state, faces, target)


@jit_inline
def deal(state: Struct, faces: Array) -> None:
    """Makes a legal deal."""
    for column in range(COLUMNS):
        card = next_card(state, column)
        state.under[card] = state.top[column]
        state.top[column] = card
        _remove_run(state, faces, column)
    state.deals_left -= 1


@jit_inline
def can_deal(state: Struct) -> bool:
    return state.deals_left > 0 and count_gaps(state) == 0


@jit_inline
def play(state: Struct, faces: Array, move: int) -> None:
    """Makes any legal move."""
    if move == PACKED_DEAL:
        deal(state, faces)
    else:
        move_cards(state, faces, move)


@jit_inline
def _remove_run(state: Struct, faces: Array, column: int) -> bool:
    card = plain_int(state.top[column])
    if faces[card] & RANK_MASK != ACE:
        return False
    for _ in range(KING - ACE):
        if not is_joined(state, faces, card):
            return False
        card = plain_int(state.under[card])
    state.top[column] = state.under[card] & CARD_MASK
    return True
