"""Steps many games, and writes their observations and masks.

Beside its state and its faces, each game has an EPISODE:

    numbers      its observation, as whole numbers
    in_play      how many of each card number have not left in a run
    depth        for a card that began face down, how many were face down up to and including it
    moves        the legal moves between columns, of which there are `move_count`
    points       what the position is worth
    stage        a count that falls at each turn-up, deal and completed run
"""

import numpy as np

from spider_widget.bots.envs import actions, episodes
from spider_widget.bots.envs import observations as layout
from spider_widget.compiled import state as game
from spider_widget.compiled.compiler import (
    Array,
    Struct,
    jit_entry,
    jit_inline,
    plain_bool,
    plain_int,
)
from spider_widget.compiled.state import CARD_MASK, FACE_DOWN, FLOOR
from spider_widget.engine.core.cards import CARDS, KING, RANK_MASK, SUITS
from spider_widget.engine.core.rules import COLUMNS, DECK_SIZE

from .endings import is_over

# What a game may be told to do in place of an action.
BEGIN = -1
"""Start an episode from the state, the faces and the completed runs that have been stored."""
OBSERVE = -2

_KINDS, _SUITS = len(CARDS), len(SUITS)
_SUIT_SHIFT = RANK_MASK.bit_length()
_CARD_NUMBERS = np.frombuffer(layout.CARD_NUMBERS, np.uint8)
_SCALES = np.ascontiguousarray(layout.SCALES)
_column_action = jit_inline(actions.column_action)

EPISODE = np.dtype(
    [
        ("steps", np.int64),
        ("idle_steps", np.int64),
        ("points", np.int32),
        ("stage", np.int32),
        ("runs", np.int32),
        ("move_count", np.int32),
        ("numbers", np.uint8, layout.SIZE),
        ("in_play", np.uint8, _KINDS),
        ("depth", np.uint8, FLOOR + 1),
        ("moves", np.uint16, game.MAX_LEGAL_MOVES),
    ],
    align=True,
)
# The rows of `flags`.
TERMINATED, TRUNCATED, WON, ILLEGAL = range(4)


@jit_entry
def step_games(
    rows: Array,
    orders: Array,
    games: tuple[Array, Array, Array],
    limits: tuple[int, int],
    results: tuple[Array, Array, Array, Array],
) -> None:
    """Carries out the order of each game in `rows`. The other arrays have a row for every game."""
    states, all_faces, all_episodes = games
    patience, max_steps = limits
    observations, masks, rewards, flags = results
    for row in rows:
        state, faces, episode, order = states[row], all_faces[row], all_episodes[row], orders[row]
        if order == BEGIN:
            _begin(state, faces, episode)
        stepped = order >= 0
        illegal = stepped and not _play(state, faces, episode, order)
        points, stage = episode.points, episode.stage
        _survey(state, faces, episode)
        _write_observation(episode, observations[row])
        _write_mask(state, faces, episode, masks[row])

        earned = (episode.points - points - episodes.MOVE_COST) / episodes.POINTS_PER_REWARD
        rewards[row] = episodes.ILLEGAL_REWARD if illegal else earned if stepped else 0.0
        episode.steps += stepped
        episode.idle_steps = episode.idle_steps + stepped if episode.stage == stage else 0
        over, stalled = is_over(state, faces), episode.idle_steps >= patience
        flags[TERMINATED, row] = stepped and over
        # As with Gymnasium's TimeLimit, the last step allowed is truncated even if it terminates.
        flags[TRUNCATED, row] = stepped and ((stalled and not over) or episode.steps >= max_steps)
        flags[WON, row] = over and game.is_won(state)
        flags[ILLEGAL, row] = illegal


@jit_inline
def _begin(state: Struct, faces: Array, episode: Struct) -> None:
    episode.steps = episode.idle_steps = 0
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
def _play(state: Struct, faces: Array, episode: Struct, action: int) -> bool:
    """Plays `action` if it is legal, and returns whether it was."""
    if action == actions.DEAL_ACTION:
        if not game.can_deal(state):
            return False
        first = game.next_card(state, plain_int(0))
        game.deal(state, faces)
        for column in range(COLUMNS):
            if state.top[column] != first + column:
                _note_run(episode, faces[first + column])
        return True
    for index in range(episode.move_count):
        move = plain_int(episode.moves[index])
        if _action_of(state, faces, move) == action:
            if game.move_cards(state, faces, move):
                _note_run(episode, faces[game.move_parts(move)[0]])
            return True
    return False


@jit_inline
def _action_of(state: Struct, faces: Array, move: int) -> int:
    card, source, target = game.move_parts(move)
    count = plain_int(faces[card]) - plain_int(faces[state.top[source]]) + 1
    return _column_action(source, target, count)


@jit_inline
def _note_run(episode: Struct, face: int) -> None:
    """`face` is that of any card of the run."""
    suit = face >> _SUIT_SHIFT
    episode.numbers[layout.COMPLETED + episode.runs] = suit + 1
    episode.runs += 1
    for rank in range(KING):
        episode.in_play[_SUITS * rank + suit] -= 1


@jit_inline
def _survey(state: Struct, faces: Array, episode: Struct) -> None:
    """Brings `numbers`, `points` and `stage` up to date, in one walk over the face-up cards."""
    numbers = episode.numbers
    for index in range(DECK_SIZE):
        numbers[layout.FACE_UP + index] = 0
    for kind in range(_KINDS):
        numbers[layout.UNSEEN + kind] = episode.in_play[kind]
    numbers[layout.DEALS_LEFT] = state.deals_left
    links = face_down = seen = plain_int(0)
    for column in range(COLUMNS):
        card = plain_int(state.top[column])
        height = group = plain_int(0)
        below_group, in_group = card, True
        while card < FLOOR:
            number = _CARD_NUMBERS[faces[card]]
            joined = game.is_joined(state, faces, card)
            card = plain_int(state.under[card])
            numbers[np.uint64(layout.FACE_UP + seen + height)] = number  # unsigned is faster
            numbers[layout.UNSEEN - 1 + number] -= 1
            height += 1
            links += joined
            group += in_group
            below_group = card if in_group else below_group
            in_group &= joined
        next_face = plain_int(faces[below_group]) * (below_group < FACE_DOWN)
        down = episode.depth[card & CARD_MASK]
        start = column * layout.COLUMN_SIZE
        numbers[start + layout.DOWN] = down
        numbers[start + layout.UP] = height
        numbers[start + layout.GROUP] = group
        _write_card(numbers, start + layout.RANK, plain_int(faces[state.top[column]]))
        _write_card(numbers, start + layout.NEXT_RANK, next_face)
        face_down += down
        seen += height
    episode.stage = face_down + state.deals_left - episode.runs
    episode.points = (
        episodes.LINK_POINTS * links
        - episodes.TURN_UP_POINTS * face_down
        + episodes.RUN_POINTS * episode.runs
        + episodes.WIN_POINTS * (seen == 0 and state.deals_left == 0)
    )


@jit_inline
def _write_card(numbers: Array, index: int, face: int) -> None:
    numbers[index] = face & RANK_MASK
    numbers[index + 1] = (face >> _SUIT_SHIFT) + (face != 0)


@jit_inline
def _write_observation(episode: Struct, observation: Array) -> None:
    for index in range(layout.SIZE):
        observation[index] = episode.numbers[index] * _SCALES[index]


@jit_inline
def _write_mask(state: Struct, faces: Array, episode: Struct, mask: Array) -> None:
    for action in range(actions.DEAL_ACTION):
        mask[action] = 0
    episode.move_count = game.list_column_moves(state, faces, episode.moves, plain_bool(True))
    for index in range(episode.move_count):
        mask[_action_of(state, faces, plain_int(episode.moves[index]))] = 1
    mask[actions.DEAL_ACTION] = game.can_deal(state)
