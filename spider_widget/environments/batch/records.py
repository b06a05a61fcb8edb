"""Keeps a game's observation and points up to date as its cards move.

Beside its state and its faces, each game has an EPISODE:

    steps        how many it has made, of which the last `idle_steps` made no progress
    runs         how many it has completed
    first_runs   how many of those it began with
    first_hidden how many face-down cards it began with
    points       what the position is worth
    over         whether the game is won or hopeless
    numbers      its observation, as whole numbers
    in_play      how many of each card number have not left in a run
    depth        for a card that began face down, how many were face down up to and including it
"""

import numpy as np

from spider_widget.compiled import state as game
from spider_widget.compiled.compiler import Array, Struct, jit_inline, plain_int
from spider_widget.compiled.state import CARD_MASK, FACE_DOWN, FLOOR
from spider_widget.engine.rules.cards import CARDS, KING, RANK_MASK, SUITS
from spider_widget.engine.rules.rules import COLUMNS, DECK_SIZE
from spider_widget.environments import episodes
from spider_widget.environments import observations as layout

_KINDS, _SUITS = len(CARDS), len(SUITS)
_SUIT_SHIFT = RANK_MASK.bit_length()
_CARD_NUMBERS = np.frombuffer(layout.CARD_NUMBERS, np.uint8)
_index = np.uint64  # an unsigned index is faster, because it cannot count from the end

EPISODE = np.dtype(
    [
        ("steps", np.int64),
        ("idle_steps", np.int64),
        ("points", np.int32),
        ("runs", np.int32),
        ("first_runs", np.uint8),
        ("first_hidden", np.uint8),
        ("over", np.bool_),
        ("numbers", np.uint8, layout.SIZE),
        ("in_play", np.uint8, _KINDS),
        ("depth", np.uint8, FLOOR + 1),
    ],
    align=True,
)


@jit_inline
def begin(state: Struct, faces: Array, episode: Struct) -> None:
    """Starts an episode from the state, the faces and the completed runs that have been stored."""
    episode.steps = episode.idle_steps = 0
    episode.first_runs = episode.runs
    for run in range(episode.runs, layout.RUNS):
        episode.numbers[layout.COMPLETED + run] = 0
    for kind in range(_KINDS):
        episode.in_play[kind] = 0
    for card in range(DECK_SIZE):
        if faces[card]:
            episode.in_play[_CARD_NUMBERS[faces[card]] - 1] += 1
    for column in range(COLUMNS):
        depth = 0
        card = plain_int(state.top[column])
        while card != FLOOR:
            depth += 1
            card = state.under[card] & CARD_MASK
        card = plain_int(state.top[column])
        while card != FLOOR:
            episode.depth[card] = depth
            depth -= 1
            card = state.under[card] & CARD_MASK


@jit_inline
def note_run(episode: Struct, face: int) -> None:
    """`face` is that of any card of the run."""
    suit = face >> _SUIT_SHIFT
    episode.numbers[layout.COMPLETED + episode.runs] = suit + 1
    episode.runs += 1
    for rank in range(KING):
        episode.in_play[_SUITS * rank + suit] -= 1


@jit_inline
def survey(state: Struct, faces: Array, episode: Struct) -> None:
    """Works out `numbers` and `points` afresh."""
    numbers = episode.numbers
    for index in range(DECK_SIZE):
        numbers[layout.FACE_UP + index] = 0
    for kind in range(_KINDS):
        numbers[layout.UNSEEN + kind] = episode.in_play[kind]
    numbers[layout.DEALS_LEFT] = state.deals_left
    links = face_down = seen = plain_int(0)
    for column in range(COLUMNS):
        card, first = plain_int(state.top[column]), seen
        while card < FLOOR:
            number = _CARD_NUMBERS[faces[card]]
            numbers[_index(layout.FACE_UP + seen)] = number
            numbers[layout.UNSEEN - 1 + number] -= 1
            seen += 1
            links += game.is_joined(state, faces, card)
            card = plain_int(state.under[card])
        down = episode.depth[card & CARD_MASK]
        numbers[column * layout.COLUMN_SIZE + layout.DOWN] = down
        numbers[column * layout.COLUMN_SIZE + layout.UP] = seen - first
        _write_group(state, faces, numbers, column)
        face_down += down
    episode.points = (
        episodes.LINK_POINTS * links
        - episodes.TURN_UP_POINTS * face_down
        + episodes.RUN_POINTS * episode.runs
        + episodes.WIN_POINTS * (seen == 0 and state.deals_left == 0)
    )


@jit_inline
def note_move(
    state: Struct, faces: Array, episode: Struct, move: int, count: int, below: int
) -> None:
    """A faster `survey`, for after a move that completed no run. The group lay on `below`."""
    card, source, target = game.move_parts(move)
    numbers = episode.numbers
    _move_in_list(numbers, source, target, count)
    numbers[source * layout.COLUMN_SIZE + layout.UP] -= count
    numbers[target * layout.COLUMN_SIZE + layout.UP] += count
    _write_group(state, faces, numbers, source)
    _write_group(state, faces, numbers, target)
    was_joined = faces[below] == faces[card] + 1
    links = plain_int(game.is_joined(state, faces, card)) - plain_int(was_joined)
    episode.points += episodes.LINK_POINTS * links


@jit_inline
def note_turn_up(state: Struct, faces: Array, episode: Struct, column: int) -> None:
    """Follows `note_move`, if the move turned up a card in `column`."""
    numbers, number = episode.numbers, _CARD_NUMBERS[faces[state.top[column]]]
    place = _place_in_list(numbers, column)
    for index in range(_place_in_list(numbers, plain_int(COLUMNS)), place, -1):
        numbers[_index(index)] = numbers[_index(index - 1)]
    numbers[place] = number
    numbers[layout.UNSEEN - 1 + number] -= 1
    numbers[column * layout.COLUMN_SIZE + layout.DOWN] -= 1
    numbers[column * layout.COLUMN_SIZE + layout.UP] = 1
    episode.points += episodes.TURN_UP_POINTS


@jit_inline
def _place_in_list(numbers: Array, column: int) -> int:
    """Where a column's cards begin in the list of face-up cards."""
    place = plain_int(layout.FACE_UP)
    for other in range(COLUMNS):
        place += plain_int(numbers[other * layout.COLUMN_SIZE + layout.UP]) * (other < column)
    return place


@jit_inline
def _move_in_list(numbers: Array, source: int, target: int, count: int) -> None:
    """Moves a group in the list of face-up cards. The cards between the two columns make room."""
    old, new = _place_in_list(numbers, source), _place_in_list(numbers, target)
    # A group is of one suit, so its lowest card tells the rest.
    lowest = numbers[_index(old)]
    if source < target:
        new -= count
        for index in range(old, new):
            numbers[_index(index)] = numbers[_index(index + count)]
    else:
        for index in range(old - 1, new - 1, -1):
            numbers[_index(index + count)] = numbers[_index(index)]
    for step in range(count):
        numbers[_index(new + step)] = lowest + _SUITS * step


@jit_inline
def _write_group(state: Struct, faces: Array, numbers: Array, column: int) -> None:
    """Writes the entries for the group that ends a column, and for the card that it lies on."""
    card = plain_int(state.top[column])
    start, face, length = column * layout.COLUMN_SIZE, plain_int(faces[card]), plain_int(0)
    while face and faces[card] == face + length:
        card = plain_int(state.under[card])
        length += 1
    numbers[start + layout.GROUP] = length
    _write_card(numbers, start + layout.RANK, face)
    _write_card(numbers, start + layout.NEXT_RANK, plain_int(faces[card]) * (card < FACE_DOWN))


@jit_inline
def _write_card(numbers: Array, index: int, face: int) -> None:
    numbers[index] = face & RANK_MASK
    numbers[index + 1] = (face >> _SUIT_SHIFT) + (face != 0)
