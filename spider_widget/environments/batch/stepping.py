"""Steps many games, and writes their observations and masks."""

import numpy as np

from spider_widget.compiled import state as game
from spider_widget.compiled.compiler import Array, Struct, jit_entry, jit_inline, plain_int
from spider_widget.compiled.state import FACE_DOWN, FLOOR
from spider_widget.engine.rules.cards import RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS
from spider_widget.environments import actions, episodes
from spider_widget.environments import observations as layout

from . import records
from .endings import is_over
from .masks import write_mask

# What a game may be told to do in place of an action.
BEGIN = -1
OBSERVE = -2

# The rows of `flags`.
TERMINATED, TRUNCATED, WON, ILLEGAL = range(4)

# What an order changed, from least to most. The most is a new game, a deal or a completed run.
_NOTHING, _REVERSIBLE_MOVE, _OTHER_MOVE, _TURN_UP, _CARDS_ON_TABLE = range(5)

_SCALES = np.ascontiguousarray(layout.SCALES)
_column_move = jit_inline(actions.column_move)


@jit_entry
def step_games(
    rows: Array,
    orders: Array,
    games: tuple[Array, Array, Array],
    limits: tuple[int, int],
    needs: Array,
    results: tuple[Array, Array, Array, Array, Array],
) -> None:
    """Carries out the order of each game in `rows`, and leaves OBSERVE in its place.

    `needs` is room for `write_mask` to work in. The other arrays have a row for every game.
    """
    states, all_faces, all_episodes = games
    patience, max_steps = limits
    observations, masks, rewards, flags, progress = results
    for row in rows:
        state, faces, episode, order = states[row], all_faces[row], all_episodes[row], orders[row]
        orders[row] = OBSERVE
        points = episode.points
        change = _carry_out(state, faces, episode, order)
        if change == _CARDS_ON_TABLE:
            records.survey(state, faces, episode)
        # With stock left, only too few cards can end a game. Without it, the tables within reach
        # decide, and a move that can be taken back leaves those as they were.
        if change == _CARDS_ON_TABLE or (change > _REVERSIBLE_MOVE and not state.deals_left):
            episode.over = is_over(state, faces)
        _write_observation(episode, observations[row])
        write_mask(state, episode.numbers, needs, masks[row])

        stepped, over = order >= 0, episode.over
        illegal = stepped and change == _NOTHING
        earned = (episode.points - points - episodes.MOVE_COST) / episodes.POINTS_PER_REWARD
        rewards[row] = episodes.ILLEGAL_REWARD if illegal else earned if stepped else 0.0
        episode.steps += stepped
        episode.idle_steps = 0 if change >= _TURN_UP else episode.idle_steps + stepped
        stalled = episode.idle_steps >= patience and not over
        flags[TERMINATED, row] = stepped and over
        # As with Gymnasium's TimeLimit, the last step allowed is truncated even if it terminates.
        flags[TRUNCATED, row] = stepped and (stalled or episode.steps >= max_steps)
        flags[WON, row] = over and game.is_won(state)
        flags[ILLEGAL, row] = illegal
        hidden = plain_int(0)
        for column in range(COLUMNS):
            hidden += episode.numbers[column * layout.COLUMN_SIZE + layout.DOWN]
        if order == BEGIN:
            episode.first_hidden = hidden
        progress[0, row] = episode.runs - episode.first_runs
        progress[1, row] = episode.first_hidden - hidden


@jit_inline
def _carry_out(state: Struct, faces: Array, episode: Struct, order: int) -> int:
    """Returns what changed, which is nothing for an illegal action."""
    if order == OBSERVE:
        return _NOTHING
    if order == BEGIN:
        records.begin(state, faces, episode)
        return _CARDS_ON_TABLE
    if order == actions.DEAL_ACTION:
        return _deal(state, faces, episode)
    return _move(state, faces, episode, order)


@jit_inline
def _deal(state: Struct, faces: Array, episode: Struct) -> int:
    if not game.can_deal(state):
        return _NOTHING
    first = game.next_card(state, plain_int(0))
    game.deal(state, faces)
    for column in range(COLUMNS):
        if state.top[column] != first + column:
            records.note_run(episode, faces[first + column])
    return _CARDS_ON_TABLE


@jit_inline
def _move(state: Struct, faces: Array, episode: Struct, action: int) -> int:
    source, target, count = _column_move(action)
    if source == target or count > episode.numbers[source * layout.COLUMN_SIZE + layout.GROUP]:
        return _NOTHING
    card = plain_int(state.top[source])
    for _ in range(count - 1):
        card = plain_int(state.under[card])
    if not _may_lie_on(faces, card, plain_int(state.top[target])):
        return _NOTHING
    below, move = plain_int(state.under[card]), game.pack_move(card, source, target)
    if game.move_cards(state, faces, move):
        records.note_run(episode, faces[card])
        return _CARDS_ON_TABLE
    records.note_move(state, faces, episode, move, count, below)
    if below & FACE_DOWN:
        records.note_turn_up(state, faces, episode, source)
        return _TURN_UP
    return _REVERSIBLE_MOVE if _may_lie_on(faces, card, below) else _OTHER_MOVE


@jit_inline
def _may_lie_on(faces: Array, card: int, place: int) -> bool:
    fits: bool = (faces[card] & RANK_MASK) + 1 == faces[place] & RANK_MASK
    return fits | (place == FLOOR)


@jit_inline
def _write_observation(episode: Struct, observation: Array) -> None:
    for index in range(layout.SIZE):
        observation[index] = episode.numbers[index] * _SCALES[index]
